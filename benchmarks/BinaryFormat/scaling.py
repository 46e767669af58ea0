"""quoin-msgpack at two sizes, on ordinary and awkward shapes."""

import json
import random
import struct

from harness import DATA, ROOT, Scaling, build, generated, measure, measure_growth, run, selected, tool

TOOL = tool("quoin-msgpack")
NOTE = ROOT / "test/BinaryFormat/Inputs/amdgpu/plain.msgpack"


def string_map(numbers):
    entries = [b"\xb4a_long_prefix%07d\x01" % number for number in numbers]
    return struct.pack(">BI", 0xDF, len(entries)) + b"".join(entries)


def shuffled(count):
    return random.Random(1).sample(range(count), count)


#: For each shape, its size at 1x and its bytes at a size.
SHAPES = {
    "notes": (2000, lambda n: struct.pack(">BI", 0xDD, n) + NOTE.read_bytes() * n),
    "shuffled-map": (100000, lambda n: string_map(shuffled(n))),
    "reversed-map": (100000, lambda n: string_map(reversed(range(n)))),
    "wide-array": (500000, lambda n: struct.pack(">BI", 0xDD, n) + b"\xcd\x12\x34" * n),
    "deep": (20000, lambda n: b"\x81\xa1k\x91" * (n // 2) + b"\x01"),
    "long-string": (4000000, lambda n: struct.pack(">BI", 0xDB, n) + b"word" * (n // 4)),
}


def sample(shape, scale, extension="msgpack"):
    size, make = SHAPES[shape]
    name = f"msgpack-{shape}-{scale}x.{extension}"
    if extension == "msgpack":
        return generated(name, lambda path: path.write_bytes(make(size * scale)))
    return generated(name, lambda path: run(TOOL, "convert", sample(shape, scale), "-o", path))


def one_line(scale):
    numbers = json.dumps(list(range(1000000, 1000000 + 50000 * scale)))
    return generated(f"msgpack-line-{scale}x.yaml", lambda path: path.write_text(numbers))


def add(name, arguments):
    if selected(name):
        table.add(name, *measure_growth(lambda s: measure(TOOL, *arguments(s), budget=0.02 * s)))


build("quoin-msgpack")
table = Scaling("BinaryFormat")
for shape in SHAPES:
    for form in ("msgpack", "yaml", "json"):
        add(f"{shape}, {form}", lambda s: ["convert", sample(shape, s, form), f"--to={form}"])
add("one line of YAML", lambda s: ["convert", one_line(s), "--to=msgpack"])
add("merge many notes", lambda s: ["merge", "--policy=amdhsa", "--to=msgpack", *[NOTE] * 1000 * s])

seed = DATA / "msgpack-seed.msgpack"
seed.write_bytes(string_map([0]))
for shape in ("shuffled-map", "reversed-map"):
    add(f"merge {shape}", lambda s: ["merge", seed, sample(shape, s), "--to=msgpack"])
    add(f"merge {shape} with itself", lambda s: ["merge", *[sample(shape, s)] * 2, "--to=msgpack"])
