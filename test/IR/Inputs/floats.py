"""Usage: floats.py patterns | floats.py between PRINTED

`patterns` writes, in hex, every bit pattern of each float type of 19 bits or
fewer, and seeded ones of f32 and f64. `between` reads that file as printed in
decimal, and writes literals at and beside each tie of each small type.
"""

import math
import random
import re
import struct
import sys

from generate import FLOATS


def operation(literal, count, name):
    print(f'"t.op"() {{a = dense<{literal}> : tensor<{count}x{name}>}} : () -> ()')


def wide_patterns(bits, rng):
    code, fraction_bits, reach = ("<f", 23, 32) if bits == 32 else ("<d", 52, 300)
    yield from (rng.getrandbits(bits) for _ in range(20000))
    # Around each power of two, the gap between values changes.
    for exponent in range(1, 1 << bits - 1 - fraction_bits):
        yield from ((exponent << fraction_bits) + step for step in (-1, 0, 1))
    yield from (1 << bit for bit in range(fraction_bits))
    # Short decimals are the ones that may read back from six digits.
    for _ in range(10000):
        exponent = rng.choice([rng.randint(-reach - 15, reach), rng.randint(-9, 22)])
        value = float(f"{rng.randrange(10 ** rng.randint(1, 6))}e{exponent}")
        yield int.from_bytes(struct.pack(code, value), "little") + rng.choice([0, 0, 1])


def patterns():
    rng = random.Random(1)
    for name, bits in FLOATS.items():
        if bits <= 64:
            values = range(1 << bits) if bits <= 19 else list(wide_patterns(bits, rng))
            data = b"".join(value.to_bytes((bits + 7) // 8, "little") for value in values)
            operation(f'"0x{data.hex()}"', len(values), name)


def between(path):
    for literal, name in re.findall(r"dense<\[(.*)\]> : tensor<\d+x(\w+)>", open(path).read()):
        if FLOATS[name] > 16:
            continue
        # Six digits are enough to recover a value of eleven bits.
        parts = (math.frexp(abs(float(text))) for text in literal.split(", ") if "x" not in text)
        values = sorted({math.ldexp(round(fraction * 2048) / 2048, e) for fraction, e in parts} | {0})
        values += [2 * values[-1] - values[-2], 2 * values[-1], 1e300]
        ties = [(low + high) / 2 for low, high in zip(values, values[1:])]
        near = [x for tie in ties for x in (math.nextafter(tie, 0), tie, math.nextafter(tie, math.inf))]
        if name != "f8E8M0FNU":
            near += [-x for x in near[:800] + near[-20:]]
        operation("[" + ", ".join(f"{x:.17e}" for x in near) + "]", len(near), name)


if __name__ == "__main__":
    patterns() if sys.argv[1] == "patterns" else between(sys.argv[2])
