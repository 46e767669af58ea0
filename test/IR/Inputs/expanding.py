"""Usage: expanding.py KIND. Prints a small text that stands for something huge."""

import sys


def op(value):
    return f'"t.op"() {{a = {value}}} : () -> ()\n'


def chain(first, step, count):
    steps = (f"#a{i + 1} = {step(f'#a{i}', i)}\n" for i in range(count))
    return f"#a0 = {first}\n" + "".join(steps) + op(f"#a{count}")


KINDS = {
    "nested": lambda: op("[" * 1000000),
    "doubling": lambda: chain("1", lambda last, i: f"[{last}, {last}]", 60),
    "fused": lambda: chain("loc(unknown)", lambda last, i: f'loc(fused[{last}, "{i}"])', 20000),
    "results": lambda: "!f = () -> (i1" + ",i1" * 30000 + ")\n" + '"a.b"():!f\n' * 10000,
    "integers": lambda: "".join(op(f"{i} : i16777215") for i in range(2000)),
}

print(KINDS[sys.argv[1]]())
