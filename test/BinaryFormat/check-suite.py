"""Checks quoin-msgpack against the files of kawanet/msgpack-test-suite.

Each entry there has a value and every encoding of it, the shortest first.
"""

import json
import subprocess
import sys


def convert(data, source, target):
    command = ["quoin-msgpack", "convert", "-", f"--from={source}", f"--to={target}"]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


checked = 0
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        entries = json.loads(convert(file.read(), "yaml", "json"))
    for entry in entries:
        encodings = [bytes.fromhex(text.replace("-", "")) for text in entry.pop("msgpack")]
        ((kind, value),) = entry.items()
        for encoding in encodings:
            if kind in ("binary", "ext", "timestamp"):
                assert convert(encoding, "msgpack", "msgpack") == encodings[0], entry
            else:
                assert json.loads(convert(encoding, "msgpack", "json")) == value, entry
            checked += 1
assert checked > 100
