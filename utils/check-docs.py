#!/usr/bin/env python3
"""Usage: check-docs.py SCRATCH PAGE...

Keeps the manual true. In a `console` block each line after "$ " is run by bash,
and must print the lines below it, where "..." stands for any text and, alone on
a line, for any lines. A page's commands share one folder, in which test/ and
examples/ are at hand. A `cpp` or `cmake` block must be part of a file that the
tests compile.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def squeeze(text):
    return " ".join(text.split())


def check_code(block):
    sources = [
        path
        for folder in ("examples", "unittests", "test")
        for pattern in ("*.cpp", "CMakeLists.txt")
        for path in (ROOT / folder).rglob(pattern)
    ]
    if not any(squeeze(block) in squeeze(path.read_text()) for path in sources):
        yield f"this code is in no compiled file:\n{block}"


def check_session(block, folder):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        result = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        pattern = "".join(
            r"(?:.*\n)*?" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r" *\n"
            for line in expected.splitlines()
        )
        status = 1 if "error:" in expected else 0
        if result.returncode != status or not re.fullmatch(pattern, result.stdout):
            yield f"`{command}` exited with {result.returncode} and printed:\n{result.stdout}"


def check_page(page, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in ("test", "examples"):
        (folder / name).symlink_to(ROOT / name)
    text = page.read_text()
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S):
        if language == "console":
            yield from check_session(block, folder)
        elif language in ("cpp", "cmake"):
            yield from check_code(block)
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", text):
        if not (page.parent / target).exists():
            yield f"the link to {target} leads nowhere"


if __name__ == "__main__":
    scratch, *pages = map(Path, sys.argv[1:])
    faults = [f"{page}: {fault}" for page in pages for fault in check_page(page, scratch)]
    sys.exit("\n".join(faults) or 0)
