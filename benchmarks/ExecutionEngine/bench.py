"""ExecutionEngine beside SciPy, which reads with fast_matrix_market, and MLIR 22.

SciPy comes from conda-forge, into the build folder. To use a Python that has
SciPy 1.12 or later already, name it in QUOIN_SCIPY_PYTHON.
"""

import os
import shutil
import sys
from pathlib import Path

from harness import BUILD, DATA, Comparison, Cost, require_same, run, selected
from jobs import MLIR, OURS, gzipped, job, repeats_for, tensor

RANK_3, RANK_4 = (20_000, 10_000, 30_000), (500_000, 2_000_000, 100_000, 1_500)
MATRICES = {
    "17 digits, by row": lambda: tensor("digits17", "rows"),
    "17 digits, by column": lambda: tensor("digits17", "columns"),
    "17 digits, shuffled": lambda: tensor("digits17", "shuffled"),
    "exponents, by row": lambda: tensor("shortest", "rows"),
    "short values, by row": lambda: tensor("short", "rows"),
    "integers, by column": lambda: tensor("integer", "columns", shape=(30_000, 10_000)),
    "pattern, by row": lambda: tensor("pattern", "rows"),
    "pattern, shuffled": lambda: tensor("pattern", "shuffled"),
    "100 entries": lambda: tensor("digits17", "shuffled", 100, (50, 50)),
}
GZIPPED = {"17 digits, gzip": lambda: gzipped(tensor("digits17", "rows"))}
TENSORS = {
    "rank 3, sorted": lambda: tensor("digits17", "rows", shape=RANK_3),
    "rank 3, shuffled": lambda: tensor("short", "shuffled", shape=RANK_3),
    "rank 4, shuffled": lambda: tensor("digits17", "shuffled", shape=RANK_4),
}
INPUTS = MATRICES | GZIPPED | TENSORS


def scipy_python():
    if "QUOIN_SCIPY_PYTHON" in os.environ:
        return os.environ["QUOIN_SCIPY_PYTHON"]
    prefix = BUILD / "benchmarks" / "scipy"
    if not prefix.exists():
        installer = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
        if not installer:
            print("Skipping SciPy: install micromamba or set QUOIN_SCIPY_PYTHON.", file=sys.stderr)
            return None
        print("Installing scipy from conda-forge", file=sys.stderr)
        run(installer, "create", "-qy", "-p", prefix, "-c", "conda-forge", "scipy>=1.12")
    return prefix / "bin" / "python"


def rows(work, names):
    return ((name, INPUTS[name]()) for name in names if selected(f"{work}: {name}"))


def against_scipy(title, work, threads, names):
    table = Comparison(f"{title}, {threads} thread{'s' * (threads > 1)}", "SciPy")
    for name, path in rows(f"{work}{threads}", names):
        if not (python := scipy_python()):
            return
        output = [DATA / "converted.mtx"] * (work == "convert")
        ours, row = job(work, path, threads, *output)
        if output:
            require_same(name, job("coo", *output, 1, repeats=1)[1]["label"], row["label"])
        peer = Path(__file__).with_name("scipy_peer.py")
        seconds, peak, digest = run(python, peer, path, threads, repeats_for(path), *output).split()
        require_same(name, row["label"], digest.decode())
        small = row["array_bytes"] < 1e6
        table.add(name, Cost(ours.seconds) if small else ours,
                  Cost(float(seconds), None if small else float(peak)))
    table.add_mean()


def against_mlir(title, work, names):
    table = Comparison(f"{title}, through the C interface on one core", "MLIR 22")
    for name, path in rows(work, names):
        output = [DATA / "written.tns"] * (work == "write")
        ours, our_row = job(work, path, OURS, *output)
        theirs, their_row = job(work, path, MLIR, *output, repeats=repeats_for(path) - 1)
        require_same(name, our_row["label"], their_row["label"])
        # These two jobs hold the entries in memory before they start.
        if work in ("write", "insert") or name == "100 entries":
            ours, theirs = Cost(ours.seconds), Cost(theirs.seconds)
        table.add(name, ours, theirs)


FEW = ["17 digits, by row", "integers, by column", "pattern, shuffled", "100 entries"]
for threads in (1, 2):
    against_scipy("File to COO", "coo", threads, MATRICES | GZIPPED)
for threads in (1, 2):
    against_scipy("Convert .mtx to .mtx", "convert", threads, FEW + ["short values, by row"])
against_mlir("File to CSR or CSF", "levels", MATRICES | TENSORS)
against_mlir(
    "ReadToBuffers", "buffers", FEW + ["17 digits, shuffled", "pattern, by row", "rank 3, sorted"]
)
against_mlir("Writing", "write", ["17 digits, by row", "integers, by column", "100 entries"])
against_mlir("lexInsert", "insert", ["17 digits, by row", "rank 3, sorted"])
