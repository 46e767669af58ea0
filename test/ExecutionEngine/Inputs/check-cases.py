"""Usage: check-cases.py SCRATCH

Holds quoin-sparse to expected.json: the shape and entries of each good file, in
both output formats, and the line that each bad file's error names.
"""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

INPUTS = Path(__file__).parent
SCRATCH = Path(sys.argv[1])
SCRATCH.mkdir(exist_ok=True)


def sparse(*arguments, **options):
    return subprocess.run(["quoin-sparse", *map(str, arguments)], capture_output=True, **options)


def exactly(token):
    """Integers compare as integers, and other values by their bits."""
    if re.fullmatch(r"-?\d+(\.0)?", token) and not re.fullmatch(r"-0(\.0)?", token):
        return str(int(token.split(".")[0]))
    return float(token).hex()


def entries(lines):
    return sorted([exactly(token) for token in line.split()] for line in lines)


def check_good(path, shape, expected):
    assert sparse("shape", path).stdout.decode() == " ".join(map(str, shape)) + "\n"
    assert sparse("verify", path).returncode == 0
    is_pattern = b"pattern" in path.read_bytes()
    for name in ["out.tns", "out.tns.gz"] + ["out.mtx"] * (len(shape) == 2):
        piped = name.endswith(".gz")
        output = SCRATCH / name
        sparse("convert", "-" if piped else path, "-o", output, input=path.read_bytes(), check=True)
        lines = (gzip.decompress if piped else bytes)(output.read_bytes()).decode().splitlines()
        if name == "out.mtx":
            text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes())
            field = text.split()[3].decode().lower() if path.suffix != ".tns" else "real"
            assert lines[0] == f"%%MatrixMarket matrix coordinate {field} general"
            assert lines[1].split() == [*map(str, shape), str(len(expected))]
            body = [line + " 1" * is_pattern for line in lines[2:]]
        else:
            assert lines[1:3] == [f"{len(shape)} {len(expected)}", " ".join(map(str, shape))]
            body = lines[3:]
        assert entries(body) == entries(expected), body


def check_bad(path, line):
    place = {None: "", 0: r"\d+:\d+:"}.get(line, rf"{line}:\d+:")
    for command, output in (("verify", "x.txt"), ("convert", "x.tns"), ("info", "x.txt"), ("spy", "x.svg")):
        result = sparse(command, path, "-o", SCRATCH / output)
        assert result.returncode == 1 and not (SCRATCH / output).exists()
        assert re.match(rf"{re.escape(str(path))}:{place} error: ", result.stderr.decode()), result


for name, case in json.loads((INPUTS / "expected.json").read_text()).items():
    print(name, flush=True)
    if name.startswith("good/"):
        check_good(INPUTS / name, case["shape"], case["entries"])
    else:
        check_bad(INPUTS / name, case["line"])
