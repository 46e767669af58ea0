"""How ExecutionEngine's time and memory grow from 1x to 10x, on awkward shapes too."""

from harness import DATA, Scaling, generated, measure, measure_growth, selected, tool
from jobs import OURS, gzipped, job, tensor

BANNER = b"%%MatrixMarket matrix coordinate real general\n"


def square(order):
    return lambda n: tensor("digits17", order, n, (n // 5, n // 5))


def text(name, make):
    return lambda n: generated(f"{name}-{n}.mtx", lambda path: path.write_bytes(make(n)))


def command(*arguments):
    return lambda path: measure(tool("quoin-sparse"), *arguments, "--threads=1", path, budget=0.3)


def levels(path):
    return job("levels", path, OURS)[0]


long_line = text("long-line", lambda n: BANNER + b"1 1 1\n1 1 0." + b"3" * (10 * n) + b"\n")
comments = text("comments", lambda n: BANNER + b"% a comment\n" * n + b"1 1 0\n")
repeated = text("repeated", lambda n: BANNER + b"2 2 %d\n" % n + b"2 1 1\n1 2 1\n" * (n // 2))
JOBS = [
    ("verify", square("rows"), command("verify")),
    ("verify, gzip", lambda n: gzipped(square("rows")(n)), command("verify")),
    ("verify, one very long line", long_line, command("verify")),
    ("shape, a header of comments", comments, command("shape")),
    ("convert", square("rows"), command("convert", "-o", DATA / "converted.mtx")),
    ("convert, to gzip", square("rows"), command("convert", "-o", DATA / "converted.mtx.gz")),
    ("info, shuffled", square("shuffled"), command("info")),
    ("info, two places repeated", repeated, command("info")),
    ("spy", square("shuffled"), command("spy", "-o", DATA / "spy.svg")),
    ("CSR, sorted", square("rows"), levels),
    ("CSR, reverse-sorted", square("reversed"), levels),
    ("CSR, shuffled", square("shuffled"), levels),
    ("CSR, one row", lambda n: tensor("short", "shuffled", n, (1, 10 * n)), levels),
    ("CSR, two places repeated", repeated, levels),
    ("CSF, rank 4", lambda n: tensor("short", "shuffled", n, (n, n, n, n)), levels),
]

table = Scaling("ExecutionEngine, from 500,000 entries")
for name, make, cost in JOBS:
    if selected(name):
        table.add(name, *measure_growth(lambda scale: cost(make(500_000 * scale))))
