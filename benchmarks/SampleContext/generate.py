#!/usr/bin/env python3
"""Seeded sample profiles, in text, for benchmarks and tests.

Every profile is a run of one imaginary program. Its functions have long mangled
names, a fixed number of blocks and fixed call sites, so two profiles of the same
program overlap as real ones do: the same checksums, many of the same contexts,
and other counts.

    generate.py FOLDER [--scale X] [--seed N]
"""

import argparse
import itertools
import random
from pathlib import Path
from typing import NamedTuple

WORDS = """Arena Batch Buffer Cache Channel Chunk Codec Column Cursor Decoder Entry
Filter Frame Graph Handler Index Iterator Journal Layout Matcher Packet Parser
Planner Queue Reader Record Request Router Scanner Session Shard Socket Stream
Table Token Visitor Worker Writer""".split()
VERBS = """append build check decode emit find flush insert lookup merge parse
resolve scan update visit""".split()
SPACES = "query storage network runtime detail internal util".split()
PARAMETERS = [
    "i",
    "m",
    "b",
    "PKc",
    "RKSt6vectorImSaImEE",
    "St17basic_string_viewIcSt11char_traitsIcEE",
]
SHARDS = 8


class Function(NamedTuple):
    name: str
    checksum: int
    # (line, how often it runs for each entry, the functions that it calls)
    blocks: list
    # (line, callee), once for each target of each call
    calls: list


def mangled_name(rng, number):
    """Returns a valid Itanium name of about 70 characters, unique to `number`."""
    parts = rng.sample(SPACES, 2)
    parts.append("".join(rng.sample(WORDS, 2)) + str(number))
    parts.append(rng.choice(VERBS) + rng.choice(WORDS))
    nested = "".join(f"{len(part)}{part}" for part in parts)
    return f"_ZN{nested}E" + "".join(rng.choices(PARAMETERS, k=rng.randint(1, 2)))


def make_program(size, seed):
    """Returns `size` functions. A few are called from nearly everywhere."""
    rng = random.Random(seed)
    names = [mangled_name(rng, number) for number in range(size)]
    popularity = list(itertools.accumulate(1 / (rank + 20) for rank in range(size)))
    program = []
    for name in names:
        blocks = []
        for line in range(1, rng.randint(4, 30)):
            targets = rng.choices((0, 1, 3), (77, 21, 2))[0]
            callees = rng.choices(range(size), cum_weights=popularity, k=targets)
            blocks.append((line, rng.choice((0.05, 0.3, 1, 1, 6)), sorted({*callees})))
        calls = [(line, callee) for line, _, callees in blocks for callee in callees]
        program.append(Function(name, rng.getrandbits(50) | 1, blocks, calls))
    return program


def zipf_count(rng):
    """Returns a count whose rank in a profile is inversely proportional to it."""
    return min(int(20 * rng.paretovariate(1)), 10**9)


def block_lines(rng, program, blocks, entries, indent, discriminators=False):
    """Returns the total of `blocks` in a function entered so often, and their text."""
    total, lines = 0, []
    for line, frequency, callees in blocks:
        count = int(entries * frequency * (0.5 + rng.random()))
        total += count
        where = f"{line}.{line % 3 + 1}" if discriminators and line % 4 == 0 else line
        targets = "".join(
            f" {program[callee].name}:{count // share + 1}"
            for share, callee in enumerate(callees, 1)
        )
        lines.append(f"{indent}{where}: {count}{targets}\n")
    return total, "".join(lines)


def make_contexts(program, count, seed):
    """Returns `count` contexts, six frames deep on average, as (text, leaf)."""
    rng = random.Random(seed)
    roots = rng.sample(program, max(1, count // 500))
    nodes = [(root.name, root, 1) for root in roots]
    seen = {text for text, _, _ in nodes}
    while len(nodes) < count:
        text, caller, depth = rng.choice(nodes)
        if caller.calls and rng.random() < min(1, 5 / depth) ** 3:
            line, number = rng.choice(caller.calls)
            callee = program[number]
            node = (f"{text}:{line} @ {callee.name}", callee, depth + 1)
        elif len(nodes) < 20:  # The first roots may call nothing.
            root = rng.choice(program)
            node = (root.name, root, 1)
        else:
            continue
        if node[0] not in seen:
            seen.add(node[0])
            nodes.append(node)
    return [(text, leaf) for text, leaf, _ in nodes]


def write_contexts(path, program, contexts, seed, share=1.0):
    """Writes a probe-based context profile of about `share` of `contexts`."""
    rng = random.Random(seed)
    chosen = [context for context in contexts if rng.random() < share]
    rng.shuffle(chosen)
    with open(path, "w") as out:
        for text, leaf in chosen:
            entries = zipf_count(rng)
            total, body = block_lines(rng, program, leaf.blocks, entries, " ")
            out.write(f"[{text}]:{total}:{entries}\n{body}")
            out.write(f" !CFGChecksum: {leaf.checksum}\n")
            if entries > 200:
                out.write(" !Attributes: 1\n")


def write_nested(path, program, functions, seed):
    """Writes a line-based profile of the first `functions`, with their inlinees.

    What is inlined depends on the program alone, and the counts on `seed`.
    """
    rng = random.Random(seed)

    def instance(inliner, function, entries, depth):
        indent = " " * depth
        inlined = {
            line: callees
            for line, _, callees in function.blocks
            if callees and depth < 8 and inliner.random() < 0.64 / depth**0.9
        }
        kept = [block for block in function.blocks if block[0] not in inlined]
        total, text = block_lines(rng, program, kept, entries, indent, True)
        for line, callees in inlined.items():
            for callee in map(program.__getitem__, callees):
                calls = int(entries * rng.random()) + 1
                inner_total, inner = instance(inliner, callee, calls, depth + 1)
                total += inner_total
                text += f"{indent}{line}: {callee.name}:{inner_total}\n{inner}"
        return total, text

    with open(path, "w") as out:
        for function in program[:functions]:
            entries = zipf_count(rng)
            total, text = instance(random.Random(function.name), function, entries, 1)
            out.write(f"{function.name}:{total}:{entries}\n{text}")


def generate(folder, scale=1.0, seed=1):
    """Writes every profile into `folder`. Their sizes are proportional to `scale`."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    program = make_program(max(50, int(8000 * scale)), seed)
    contexts = make_contexts(program, int(53_000 * scale), seed)
    write_contexts(folder / "context.txt", program, contexts, seed)
    write_contexts(folder / "context-other.txt", program, contexts, seed + 1, 0.9)
    for shard in range(SHARDS):
        path = folder / f"shard{shard}.txt"
        write_contexts(path, program, contexts, seed + 2 + shard, 0.22)
    functions = int(3630 * scale)
    write_nested(folder / "nested.txt", program, functions, seed)
    write_nested(folder / "nested-other.txt", program, functions * 9 // 10, seed + 1)
    write_contexts(folder / "tiny.txt", program, contexts[1:3], seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=1)
    generate(**vars(parser.parse_args()))
