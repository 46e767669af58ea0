#!/usr/bin/env python3
"""Usage: compare-tools.py NATIVE_BIN EMULATOR FOREIGN_BIN

Runs two builds of the tools on every sample, good and bad, and fails unless
they print the same bytes and exit with the same code.
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1] / "test"
NATIVE, EMULATOR, FOREIGN = Path(sys.argv[1]).resolve(), sys.argv[2], Path(sys.argv[3]).resolve()

# For each library: its samples, and the commands to run on each as "{}".
JOBS = [
    (
        "BinaryFormat",
        {".msgpack", ".yaml", ".json", ".o", ".hsaco"},
        [
            "quoin-msgpack convert {} --to=msgpack",
            "quoin-msgpack convert {} --to=yaml",
            "quoin-msgpack convert {} --to=json",
            "quoin-msgpack merge {} {} --policy=append",
        ],
    ),
    (
        "IR",
        {".mlir", ".out"},
        [
            "quoin-ir print {} --split-input-file --mlir-print-debuginfo",
            "quoin-ir print {} --mlir-print-elementsattrs-with-hex-if-larger=1",
            "quoin-ir constants {}",
            "quoin-ir extract {} 0 -o out.npy && quoin-ir replace {} 0 out.npy",
        ],
    ),
    (
        "SampleContext",
        {".txt", ".afdo"},
        [
            "quoin-profdata merge {} {} --text",
            "quoin-profdata merge {} --extbinary",
            "quoin-profdata merge {} --extbinary --use-md5 --compress-all-sections",
            "quoin-profdata merge {} --binary --convert-sample-profile-layout=flat",
            "quoin-profdata show {} --hot-func-list --detailed-summary",
            "quoin-profdata overlap {} {}",
            "quoin-profdata flamegraph {} -o out.svg",
        ],
    ),
    (
        "ExecutionEngine",
        {".mtx", ".tns", ".gz"},
        [
            "quoin-sparse convert {} -o out.mtx",
            "quoin-sparse convert {} -o out.tns",
            "quoin-sparse convert {} -o out.tns.gz",
            "quoin-sparse info {} --json",
            "quoin-sparse spy {} -o out.svg",
        ],
    ),
]


def observe(runner, folder, command, sample):
    """Returns all that `command` prints and writes, with the tools in `folder`."""
    with tempfile.TemporaryDirectory() as scratch:
        seen = []
        for step in command.split(" && "):
            tool, *arguments = [sample if word == "{}" else word for word in step.split()]
            result = subprocess.run(
                [*runner, folder / tool, *arguments], cwd=scratch, capture_output=True, timeout=600
            )
            seen.append((result.returncode, result.stdout, result.stderr))
        return seen, {path.name: path.read_bytes() for path in Path(scratch).iterdir()}


def compare(job):
    """Returns whether the builds agree, and whether the command succeeded."""
    native = observe([], NATIVE, *job)
    same = native == observe([EMULATOR], FOREIGN, *job)
    if not same:
        print("differs:", job[0].replace("{}", str(job[1])))
    return same, native[0][-1][0] == 0


jobs = [
    (command, sample)
    for library, suffixes, commands in JOBS
    for sample in sorted((TESTS / library / "Inputs").rglob("*"))
    if sample.suffix in suffixes and sample.is_file()
    for command in commands
]
with ThreadPoolExecutor(cpu_count()) as pool:
    results = list(pool.map(compare, jobs))
never_worked = {job[0] for job in jobs} - {job[0] for job, (_, ok) in zip(jobs, results) if ok}
for command in never_worked:
    print("fails on every sample:", command)
agreed = sum(same for same, _ in results)
print(f"{agreed} passed, {len(jobs) - agreed} failed")
sys.exit(agreed != len(jobs) or bool(never_worked))
