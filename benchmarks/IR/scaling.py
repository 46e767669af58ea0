"""quoin-ir on each kind of input at two sizes, awkward shapes included."""

import inputs
from harness import Scaling, build, generated, measure, measure_growth, run, selected, tool
from inputs import DECIMAL, constant, listed


def awkward(name, make_text):
    return lambda size: inputs.text_file(f"{name}-{size}", lambda _: make_text(size))


def dictionary(indices):
    return constant("{" + ", ".join(f"key{i:08} = {i}" for i in indices) + "}")


def blocks(count):
    chain = "".join(f'^b{i}:\n"t.br"()[^b{i + 1}, ^b{i // 2 + 1}] : () -> ()\n' for i in range(count))
    return f'"t.region"() ({{\n{chain}^b{count}:\n"t.end"() : () -> ()\n}}) : () -> ()\n'


def aliases(count):
    maps = "".join(f"#m{i} = affine_map<(d0) -> (d0 + {i})>\n" for i in range(count))
    return maps + "".join(constant(f"#m{i}") for i in range(count))


def distincts(count):
    return "".join(constant(f"distinct[{i * 7919 % count}]<{i}>") for i in range(count))


one_line = awkward("line", lambda n: "".join(constant(f"dense<{i}> : tensor<{i}xi32>")[:-1] for i in range(n)))


def printing(make_input, *flags):
    return lambda size: ["print", *flags, make_input(size)]


def replacing(rows):
    path = inputs.weights_in_hex("f32", rows)
    array = generated(f"weights-{rows}.npy", lambda npy: run(tool("quoin-ir"), "extract", path, 0, "-o", npy))
    return ["replace", path, 0, array]


JOBS = [
    ("Decimal f32", 200, printing(lambda rows: inputs.weights_in_decimal("f32", rows), DECIMAL)),
    ("Hex constants", 2, printing(lambda layers: inputs.model("hex", layers))),
    ("Resources", 2, printing(lambda layers: inputs.model("resource", layers))),
    ("A sparse constant", 50000, printing(inputs.sparse)),
    ("A constant of strings", 50000, printing(inputs.strings)),
    ("Operations", 20000, printing(inputs.operations)),
    ("Operations with locations", 20000, printing(inputs.operations_with_locations, "--mlir-print-debuginfo")),
    ("One dictionary", 100000, printing(awkward("sorted", lambda n: dictionary(range(n))))),
    ("One reversed dictionary", 100000, printing(awkward("reversed", lambda n: dictionary(range(n, 0, -1))))),
    ("One array", 100000, printing(awkward("array", lambda n: constant(f"[{listed(n, str)}]")))),
    ("One region of many blocks", 20000, printing(awkward("blocks", blocks))),
    ("Many aliases of affine maps", 20000, printing(awkward("aliases", aliases))),
    ("Many distinct attributes", 20000, printing(awkward("distincts", distincts))),
    ("One long line", 20000, printing(one_line)),
    ("`constants`, one long line", 20000, lambda size: ["constants", one_line(size)]),
    ("`extract`", 200, lambda rows: ["extract", inputs.weights_in_decimal("f32", rows), 0]),
    ("`replace`", 200, replacing),
]

build("quoin-ir")
table = Scaling("`quoin-ir`")
for name, size, make_command in JOBS:
    if selected(name):
        cost_at = lambda scale: measure(tool("quoin-ir"), *make_command(size * scale), budget=0.04 * scale)
        table.add(name, *measure_growth(cost_at))
