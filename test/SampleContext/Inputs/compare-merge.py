"""Runs quoin-profdata merge beside llvm-profdata, and fails if they differ.

usage: compare-merge.py SCRATCH [--each] [--random=COUNT] [FILE...]

Each set of options is tried on the files together, or with --each on one at a
time. --random makes that many seeded sets of inputs of every kind.
"""

import argparse
import pathlib
import random
import re
import struct
import subprocess
import sys

METADATA_SECTION = 5
NEST = "--convert-sample-profile-layout=nest"
FLAT = "--convert-sample-profile-layout=flat"
MERGE_COLD = "--sample-merge-cold-context"
TRIM_COLD = "--sample-trim-cold-context"

ANY_PROFILE = [
    [FLAT],
    ["--use-md5", "--gen-partial-profile"],
    ["--compress-all-sections", "--profile-isfs"],
    ["--text", "--function=[a-f]$", "--no-function=c"],
]
WITHOUT_CONTEXTS = [
    ["--split-layout"],
    ["--text", "--split-layout"],
    [TRIM_COLD, "--profile-summary-cutoff-cold=500000"],
]
WITH_CONTEXTS = [
    [NEST, "--split-layout"],
    ["--text", NEST],
    [MERGE_COLD, "--profile-summary-cutoff-cold=600000"],
    [TRIM_COLD, "--profile-summary-cold-count=400"],
    [MERGE_COLD, TRIM_COLD, "--profile-summary-cold-count=900",
     "--sample-frame-depth-for-cold-context=2"],
]


def merge(tool, arguments, output):
    subprocess.run([tool, "merge", "--sample", *map(str, arguments), "-o", output],
                   check=True, stderr=subprocess.DEVNULL)
    return output.read_bytes()


def without_metadata(data):
    """Returns the sections of extbinary, less what follows a hash table's order."""
    (count,) = struct.unpack_from("<Q", data, 10)
    table = struct.iter_unpack("<4Q", data[18:18 + 32 * count])
    return [(kind, flags, offset, kind != METADATA_SECTION and data[offset:offset + size])
            for kind, flags, offset, size in table]


def compare(arguments, scratch):
    ours, theirs = scratch / "ours", scratch / "theirs"
    a = merge("quoin-profdata", arguments, ours)
    b = merge("llvm-profdata", arguments, theirs)
    if a != b and "--text" not in arguments and without_metadata(a) == without_metadata(b):
        a, b = (merge("llvm-profdata", ["--text", path], scratch / "text")
                for path in (ours, theirs))
    if a != b and (NEST in arguments or FLAT in arguments):
        # Which instance lends a function its attributes depends on a hash there.
        a, b = (re.sub(rb"\n !Attributes: \d+", b"", text) for text in (a, b))
    if a != b:
        sys.exit("outputs differ: merge " + " ".join(map(str, arguments)))
    return ours.read_bytes()


def compare_all(inputs, scratch):
    text = compare(["--text", *inputs], scratch)
    binary = compare(inputs, scratch)
    options = ANY_PROFILE + (WITH_CONTEXTS if text.startswith(b"[") else WITHOUT_CONTEXTS)
    if not text.startswith(b"[") and b"!CFGChecksum" not in text:
        options.append(["--binary"])
    if len(text) > 5000:
        options.append(["--text", f"--output-size-limit={len(text) * 9 // 10}"])
        options.append([f"--output-size-limit={len(binary) * 9 // 10}"])
    for option in options:
        compare([*option, *inputs], scratch)
    return len(options) + 2


class RandomProfile:
    """Few names and places, so that they repeat, recur and tie."""

    NAMES = ["a", "b", "ab", "c.__uniq.7", "d", "_ZN4long6prefix4name1e",
             "_ZN4long6prefix4name1f", "_ZN4long6prefix4name"]

    def __init__(self, seed, contexts, probes):
        self.random, self.contexts, self.probes = random.Random(seed), contexts, probes

    def name(self):
        return self.random.choice(self.NAMES)

    def place(self):
        return self.random.choice(["0", "1", "1.1", "2", "3", "3.70000", "65535"])

    def count(self):
        return self.random.choice([0, 1, 5, self.random.randrange(600), self.random.randrange(1 << 20)])

    def function(self, name, depth):
        """Returns the lines below a header, and a total that fits them."""
        lines, total, indent = [], 0, " " * depth
        for _ in range(self.random.randrange(6)):
            if not self.contexts and depth < 5 and self.random.random() < 0.3:
                callee = self.name()
                body, count = self.function(callee, depth + 1)
                # Inlinees may have more samples than their caller.
                lines += [f"{indent}{self.place()}: {callee}:{count + self.count()}", *body]
            else:
                count = self.count()
                targets = self.random.sample(self.NAMES, self.random.choice([0, 0, 1, 3]))
                lines.append(f"{indent}{self.place()}: {count}"
                             + "".join(f" {target}:{self.count()}" for target in targets))
            total += count
        if self.probes:
            lines.append(f"{indent}!CFGChecksum: {self.NAMES.index(name) + 1}")
        # LLVM keeps the attributes of whichever instance it meets first.
        if name < "b":
            lines.append(f"{indent}!Attributes: 2")
        return lines, total

    def text(self):
        lines, seen = [], set()
        for _ in range(60):
            name = header = self.name()
            if self.contexts:
                callers = [f"{self.random.choice('ab')}:{self.random.choice(['0', '1', '1.1'])} @ "
                           for _ in range(self.random.randrange(4))]
                header = "[" + "".join(callers) + name + "]"
            # LLVM miscounts the checksums of a repeated function.
            if header not in seen or not self.probes:
                seen.add(header)
                body, total = self.function(name, 1)
                lines += [f"{header}:{total}:{self.count()}", *body]
        return "\n".join(lines) + "\n"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("scratch", type=pathlib.Path)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--each", action="store_true")
    parser.add_argument("--random", type=int, default=0)
    options = parser.parse_intermixed_args()
    options.scratch.mkdir(parents=True, exist_ok=True)

    compared = 0
    groups = [[file] for file in options.files] if options.each else [options.files]
    for group in filter(None, groups):
        compared += compare_all(group, options.scratch)
    for seed in range(options.random):
        generator = RandomProfile(seed, contexts=seed & 1, probes=seed & 2)
        first, second = options.scratch / "first.txt", options.scratch / "second.txt"
        first.write_text(generator.text())
        second.write_text(generator.text())
        binary = options.scratch / "second.afdo"
        merge("llvm-profdata", [second], binary)
        compared += compare_all([first, f"--weighted-input=3,{binary}"], options.scratch)
    print(f"{compared} outputs agree")


main()
