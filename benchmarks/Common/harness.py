"""Measures Quoin beside a peer, and prints the results as Markdown tables.

utils/bench.sh runs each area's bench.py and scaling.py with this folder on the
module path. Their one optional argument is a regular expression that selects
rows by name.
"""

import json
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
ORACLE = Path("/usr/lib/llvm-22/bin")
#: Generated inputs and outputs go here, and inputs are kept between runs.
DATA = BUILD / "benchmarks" / "data"
DATA.mkdir(parents=True, exist_ok=True)
FILTER = sys.argv[1] if len(sys.argv) > 1 else ""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: Optional[float] = None


def selected(name):
    """Whether the command line asks for the row called `name`."""
    return re.search(FILTER, name) is not None


def tool(name):
    return BUILD / "bin" / name


def program(name):
    """The path of a program made by quoin_add_benchmark."""
    return BUILD / "benchmarks" / "bin" / name


def run(*command, **options):
    """Runs a command that must succeed, and returns its output as bytes."""
    return subprocess.run(
        [str(word) for word in command], check=True, stdout=subprocess.PIPE, **options
    ).stdout


def build(*targets):
    run("ninja", "-C", BUILD, "quoin-measure", *targets)


def generated(name, generate):
    """Returns DATA/name, first calling generate(path) if it is not there."""
    path = DATA / name
    if not path.exists():
        partial = DATA / f"partial-{name}"
        generate(partial)
        os.replace(partial, path)
    return path


def measure(*command, budget=0.5, output=None, **options):
    """The best time of a whole process, repeated for `budget` seconds and at
    least twice, and its peak memory. The file `output` is removed before each
    run, since replacing a file makes ext4 wait for the disk."""
    costs = []
    while len(costs) < 2 or (sum(c.seconds for c in costs) < budget and len(costs) < 100):
        if output:
            output.unlink(missing_ok=True)
        costs.append(Cost(*map(float, run(program("quoin-measure"), *command, **options).split())))
    return min(costs)


def measure_growth(cost_at):
    """The costs at 1x and 10x, where cost_at(scale) measures one size. The sizes
    take turns, so that a busy spell cannot fall on just one of them."""
    rounds = [[cost_at(scale) for scale in (1, 10)] for _ in range(3)]
    return [min(costs) for costs in zip(*rounds)]


def measure_in_process(name, *arguments, min_time=0.2):
    """Runs a Google Benchmark program, and returns {benchmark name: Cost}.

    A counter called peak_bytes gives the memory. A benchmark that reports an
    error, as one must when the two sides disagree, ends the run.
    """
    output = run(
        program(name), "--benchmark_format=json", f"--benchmark_min_time={min_time}", *arguments
    )
    costs = {}
    for row in json.loads(output)["benchmarks"] if output else []:
        if row.get("error_occurred"):
            sys.exit(f"{row['name']}: {row['error_message']}")
        unit = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}[row["time_unit"]]
        costs[row["name"]] = Cost(row["real_time"] * unit, row.get("peak_bytes"))
    return costs


def require_same(name, ours, theirs):
    """Ends the run unless both sides gave the same result."""
    if ours != theirs:
        sys.exit(f"{name}: the results differ")


def _time(seconds):
    for unit, scale in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def _size(size):
    if size is None:
        return ""
    return f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{size / 1e3:.1f} KB"


def _row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


class _Table:
    """Prints its title and headings before the first row, if there is one."""

    def __init__(self, title, *headings):
        self.title, self.headings, self.ratios = title, headings, []

    def _add(self, name, first, second, time_ratio, memory_ratio):
        if not self.ratios:
            print(f"\n{self.title}\n")
            _row(*self.headings)
            _row(*["---"] * len(self.headings))
        self.ratios.append(time_ratio)
        _row(
            name,
            _time(first.seconds),
            _time(second.seconds),
            f"{time_ratio:.1f}x",
            _size(first.peak_bytes),
            _size(second.peak_bytes),
            "" if memory_ratio is None else f"{memory_ratio:.2f}",
        )


def _memory_ratio(a, b):
    return a.peak_bytes / b.peak_bytes if a.peak_bytes and b.peak_bytes else None


class Comparison(_Table):
    """A table of Quoin against one peer."""

    def __init__(self, title, peer):
        super().__init__(
            title, "Work", "Quoin", peer, "Speed-up", "Quoin peak", f"{peer} peak", "Memory ratio"
        )

    def add(self, name, ours, theirs):
        self._add(name, ours, theirs, theirs.seconds / ours.seconds, _memory_ratio(ours, theirs))

    def add_mean(self):
        if len(self.ratios) > 1:
            mean = statistics.geometric_mean(self.ratios)
            _row("Geometric mean", "", "", f"{mean:.1f}x", "", "", "")


class Scaling(_Table):
    """A table of one job at two sizes, the second ten times the first."""

    def __init__(self, title):
        super().__init__(
            title, "Work", "1x", "10x", "Time growth", "1x peak", "10x peak", "Memory growth"
        )

    def add(self, name, small, large):
        self._add(name, small, large, large.seconds / small.seconds, _memory_ratio(large, small))
