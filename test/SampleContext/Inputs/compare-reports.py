"""Usage: compare-reports.py PROFILE...
       compare-reports.py --random COUNT FOLDER

Requires show and overlap to print what llvm-profdata prints: for the profiles
given, each compared with the next, or for seeded random pairs.
"""

import itertools
import random
import subprocess
import sys
from pathlib import Path

TABLE_HEADINGS = (b" Total sample (%)", b"Base weight")
NAMES = ["main", "f", "g", "h.part.1", "_Z1fv", 'quote"d', "back\\slash", "caf\u00e9"]


def settle_ties(report):
    """Sorts each run of rows that LLVM leaves in the order of a hash table."""
    lines = report.splitlines(keepends=True)
    for index, line in enumerate(lines):
        if line.startswith(TABLE_HEADINGS):
            column = 6 if line.startswith(b"Base") else 0
            runs = itertools.groupby(lines[index + 1 :], lambda row: row.split()[column])
            return lines[: index + 1] + [row for _, run in runs for row in sorted(run)]
    return lines


def compare(action, *arguments):
    ours, theirs = (
        subprocess.run([tool, action, "--sample", *arguments], capture_output=True)
        for tool in ("quoin-profdata", "llvm-profdata")
    )
    if ours.returncode != theirs.returncode:
        sys.exit(f"{action} {arguments}: {ours.stderr} against {theirs.stderr}")
    for mine, wanted in itertools.zip_longest(*(settle_ties(r.stdout) for r in (ours, theirs))):
        if mine != wanted:
            sys.exit(f"{action} {arguments}: printed\n{mine}\nin place of\n{wanted}")


def compare_reports(base, test):
    compare("show", "--detailed-summary", "--hot-func-list", base)
    compare("show", "--show-format=json", base)
    compare("overlap", "--value-cutoff=0", base, test)
    compare("overlap", "--similarity-cutoff=400000", "--function=ai", test, base)


def random_body(rng, depth, probes):
    def location():
        return rng.choice(["1", "2", "2.1", "3", "10"])

    def counts():
        return "".join(f" {name}:{rng.randrange(4)}" for name in rng.sample(NAMES, rng.randrange(3)))

    indent = " " * depth
    for _ in range(rng.randrange(5)):
        yield f"{indent}{location()}: {rng.choice([0, 1, 5, 25, rng.randrange(2000)])}"
        yield counts() + "\n"
    if rng.random() < 0.2:
        yield f"{indent}{location()}: vtables _ZTV1B:{rng.randrange(9)} _ZTV1A:3\n"
    for _ in range(rng.randrange(4) if depth < 4 else 0):
        yield f"{indent}{location()}: {rng.choice(NAMES[:3])}:{rng.randrange(99)}\n"
        yield from random_body(rng, depth + 1, probes)
    if probes:
        yield f"{indent}!CFGChecksum: 7\n"


def random_profile(rng, contexts, probes):
    for _ in range(12):
        name = rng.choice(NAMES)
        if contexts:
            callers = [f"{rng.choice(NAMES[:2])}:1 @ " for _ in range(rng.randrange(3))]
            name = f"[{''.join(callers)}{name}]"
        yield f"{name}:{rng.choice([0, 50, rng.randrange(9999)])}:{rng.randrange(3)}\n"
        yield from random_body(rng, 1, probes)


def make_pair(seed, folder):
    """Writes two profiles of one kind. Merging leaves no target repeated, which LLVM misreads."""
    rng = random.Random(seed)
    for role in "base", "test":
        path = Path(folder) / f"{role}{seed}.txt"
        path.write_text("".join(random_profile(rng, seed % 2, seed % 3 == 0)), encoding="utf-8")
        subprocess.run(["quoin-profdata", "merge", "--text", path, "-o", path], check=True)
        yield path


if sys.argv[1] == "--random":
    for seed in range(int(sys.argv[2])):
        compare_reports(*make_pair(seed, sys.argv[3]))
else:
    paths = sys.argv[1:]
    for base, test in zip(paths, paths[1:] + paths[:1]):
        compare_reports(base, test)
        compare("show", "--show-sec-info-only", base)
