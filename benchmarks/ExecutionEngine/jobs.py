"""The inputs and the in-process jobs that bench.py and scaling.py share."""

import gzip
import json
import sys

from harness import BUILD, ORACLE, Cost, build, generated, program, run

OURS = BUILD / "lib" / "libquoin_sparse_runtime.so"
MLIR = ORACLE.parent / "lib" / "libmlir_c_runner_utils.so"

build("quoin-sparse", "quoin_sparse_runtime", "quoin-sparse-bench", "quoin-sparse-generate")


def tensor(values, order, count=5_000_000, shape=(1_000_000, 1_000_000)):
    extension = "mtx" if len(shape) == 2 else "tns"
    return generated(
        f"{values}-{order}-{count}-{'x'.join(map(str, shape))}.{extension}",
        lambda path: run(program("quoin-sparse-generate"), path, values, order, count, *shape),
    )


def gzipped(source):
    return generated(
        f"{source.name}.gz", lambda path: path.write_bytes(gzip.compress(source.read_bytes(), 6))
    )


def repeats_for(path):
    return 3 if path.stat().st_size > 1e6 else 200


def job(work, path, *arguments, repeats=None):
    """Runs quoin-sparse-bench, and returns its best Cost and its first row. The
    peak memory is that of the first repetition, as a user would see it."""
    output = run(
        program("quoin-sparse-bench"),
        "--benchmark_format=json",
        f"--benchmark_repetitions={repeats or repeats_for(path)}",
        work,
        path,
        *arguments,
    )
    rows = [row for row in json.loads(output)["benchmarks"] if row["run_type"] == "iteration"]
    if rows[0].get("error_occurred"):
        sys.exit(f"{work}: {rows[0]['error_message']}")
    return Cost(min(row["real_time"] for row in rows) / 1e9, rows[0]["peak_bytes"]), rows[0]
