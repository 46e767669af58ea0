"""Usage: generate.py SEED COUNT

Writes COUNT pieces of valid MLIR for --split-input-file, with random types,
attributes and operations, spelled in all the ways that the grammar allows. It
stays clear of what docs/migrating.md lists as differences from mlir-opt.
"""

import math
import random
import sys

FLOATS = {
    "f4E2M1FN": 4, "f6E2M3FN": 6, "f6E3M2FN": 6, "f8E3M4": 8, "f8E4M3": 8, "f8E4M3B11FNUZ": 8,
    "f8E4M3FN": 8, "f8E4M3FNUZ": 8, "f8E5M2": 8, "f8E5M2FNUZ": 8, "f8E8M0FNU": 8, "bf16": 16,
    "f16": 16, "tf32": 19, "f32": 32, "f64": 64, "f80": 80, "f128": 128,
}  # fmt: skip
WIDTHS = [1, 2, 4, 7, 8, 8, 16, 24, 32, 32, 33, 63, 64, 64, 65, 96, 128, 200]
NAMES = ["a", "b", "ab", "_c", "x.y", "Z9", "a$", '"a b"', '"9"', '"\\22q"', '"\\C3\\A9"', '"k"']

rng = random.Random()
choice, between = rng.choice, rng.randint


def chance(probability):
    return rng.random() < probability


def maybe(text, probability=0.5):
    return text if chance(probability) else ""


def several(make, least=0, most=3):
    return ", ".join(make() for _ in range(between(least, most)))


def one_of(*makers):
    return choice(makers)()


# Numbers


def integer_type():
    return choice(["i", "i", "si", "ui"]) + str(choice(WIDTHS))


def number_type():
    return one_of(integer_type, lambda: choice(list(FLOATS)))


def scalar_type():
    return "index" if chance(0.1) else number_type()


def width(scalar):
    return 64 if scalar == "index" else FLOATS.get(scalar) or int(scalar.lstrip("sui"))


def integer(scalar):
    bits = width(scalar)
    least = 0 if scalar[0] == "u" else -(1 << bits - 1)
    most = (1 << bits - (scalar[0] == "s" or scalar == "index")) - 1
    value = choice([least, most, 0, between(least, most), between(least, most) >> between(0, bits)])
    return ("-" if value < 0 else "") + choice(["{}", "{}", "{}", "00{}", "0x{:x}"]).format(abs(value))


def floating(scalar):
    sign = "" if scalar == "f8E8M0FNU" else maybe("-")
    if width(scalar) > 64:
        # Exact in a double, through which mlir-opt reads it.
        return f"{sign}{between(0, 1 << 30) / 1024:.10f}"
    if chance(0.2):
        return f"0x{rng.getrandbits(width(scalar)):X}"
    digits = f"{between(0, 10 ** between(0, 9))}.{maybe(str(between(0, 10 ** between(0, 22))), 0.8)}"
    return sign + digits + maybe(choice("eE") + f"{between(-9, 5) * choice([1, 1, 5, 36]):+d}")


def number(scalar, allow_bool=False):
    if scalar in FLOATS:
        return floating(scalar)
    return choice(["true", "false"]) if allow_bool and width(scalar) == 1 else integer(scalar)


def string():
    pieces = ["a", "Z", " ", "0x", "\\n", "\\t", '\\"', "\\\\", "\\00", "\\7f", "é", "//", ">", "%"]
    return '"' + "".join(choice(pieces) for _ in range(between(0, 4))) + '"'


# Elements


def dimensions(shape):
    return "".join(f"{size}x" for size in shape)


def nested(shape, element):
    if not shape:
        return element()
    comma = choice([", ", ", ", ",", " ,\n", ", // a > b\n" if chance(0.2) else ",\t"])
    return "[" + comma.join(nested(shape[1:], element) for _ in range(shape[0])) + "]"


def elements(shape):
    """Returns a literal of this shape and its element type."""
    scalar, count = scalar_type(), math.prod(shape)
    use_bool = chance(0.5)
    name, parts, element = scalar, 1, lambda: number(scalar, use_bool)
    if chance(0.1):
        name, parts, element = "!q.text", 0, string
    elif chance(0.15) and scalar != "index" and width(scalar) > 1:
        name, parts = f"complex<{scalar}>", 2
        element = lambda: f"({number(scalar)}, {number(scalar)})"
    if count == 0:
        return "", name
    if chance(0.1):
        same = element()
        return nested(choice([shape, []]), lambda: same), name
    if parts and width(scalar) % 8 == 0 and scalar != "f80" and chance(0.25):
        return f'"0x{rng.randbytes(count * parts * width(scalar) // 8).hex()}"', name
    return nested(shape, element), name


def dense():
    shape = [choice([0, 1, 1, 2, 2, 3, 3, 4, 11]) for _ in range(between(0, 3))]
    literal, element = elements(shape)
    is_vector = 0 not in shape and element[0] not in "!c" and chance(0.2)
    return f"dense<{literal}> : {'vector' if is_vector else 'tensor'}<{dimensions(shape)}{element}>"


def sparse():
    shape, count = [between(1, 9) for _ in range(between(1, 3))], between(0, 4)
    values, element = elements([count])
    indices = [[rng.randrange(size) for size in shape] for _ in range(count)]
    if len(shape) == 1 and chance(0.5):
        indices = [row[0] for row in indices]
    body = f"{indices}, {values}" if count else ""
    return f"sparse<{body}> : tensor<{dimensions(shape)}{element}>"


def array():
    scalar = number_type()
    if width(scalar) % 8 and width(scalar) != 1:
        scalar = "i64"
    values = several(lambda: number(scalar, allow_bool=True), most=5)
    return f"array<{scalar}{': ' * bool(values)}{values}>"


# Affine maps and sets


def affine(dims, symbols, depth):
    if depth == 0 or chance(0.2):
        return choice(dims + dims + symbols + [str(between(0, 9)), str(between(-9, 64))])
    inner = lambda: affine(dims, symbols, depth - 1)
    factor = lambda: choice(symbols + [str(choice([1, 2, 3, 4, 8, -1, -2]))] * 3)
    return one_of(
        lambda: f"{inner()} {choice('++-')} {inner()}",
        lambda: f"({inner()} + {inner()})",
        lambda: f"({inner()}) {choice(['*', '*', 'floordiv', 'ceildiv', 'mod'])} {factor()}",
        lambda: f"{factor()} * ({inner()})",
        lambda: f"-({inner()})",
    )


def affine_space(rank):
    dims, symbols = ["i", "j", "d0", "k"][:rank], ["N", "s0"][: between(0, 2)]
    head = f"({', '.join(dims)})" + (f"[{', '.join(symbols)}]" if symbols else "")
    return head, lambda: affine(dims, symbols, between(0, 3))


def affine_map(rank=None):
    head, expression = affine_space(between(0, 3) if rank is None else rank)
    return f"affine_map<{head} -> ({several(expression)})>"


def affine_set():
    head, expression = affine_space(between(0, 3))
    constraint = lambda: f"{expression()} {choice(['>=', '==', '<='])} {one_of(lambda: '0', expression)}"
    return f"affine_set<{head} : ({several(constraint)})>"


def strided(rank):
    value = lambda: choice(["?", "1", "-4", str(between(1, 1 << 40))])
    return f"strided<[{several(value, rank, rank)}]{maybe(', offset: ' + choice(['0', value()]))}>"


# Types and attributes


def opaque(sigil):
    return sigil + choice(
        ["q.plain", "q.a.b", "q.box<1,  [x] -> y>", 'q<"a > b">', "q<name>", "q<a<b>c>", "q<1>", "q.f<{(<>)}>"]
    )


def shaped(depth):
    shape = [choice(["?", 0, 1, 7, 1 << 33]) for _ in range(between(0, 3))]
    element = one_of(scalar_type, scalar_type, vector, lambda: f"complex<{number_type()}>")
    space = maybe(", " + choice(["0", "3", "1 : i32", '"gpu"', "{a = 1}"]), 0.3)
    encoding = lambda: one_of(affine_map, typed_number, lambda: f"[{attribute(depth - 1)}]", lambda: opaque("#"))
    layout = maybe(", " + choice([affine_map, strided])(len(shape)), 0.4)
    return one_of(
        lambda: f"tensor<{dimensions(shape)}{choice([element, opaque('!')])}>",
        lambda: f"tensor<{dimensions(shape)}{element}, {encoding()}>",
        lambda: f"memref<{dimensions(shape)}{element}{layout}{space}>",
        lambda: f"tensor<*x{element}>",
        lambda: f"memref<*x{element}{space}>",
    )


def vector():
    shape = [choice(["{}", "{}", "[{}]"]).format(between(1, 16)) for _ in range(between(0, 3))]
    return f"vector<{dimensions(shape)}{scalar_type()}>"


def any_type(depth=2):
    if depth <= 0 or chance(0.3):
        return one_of(scalar_type, scalar_type, vector, lambda: choice(["none", "!alias", opaque("!")]))
    types = lambda: several(lambda: any_type(depth - 1))
    return one_of(
        lambda: shaped(depth),
        lambda: shaped(depth),
        lambda: f"tuple<{types()}>",
        lambda: f"({types()}) -> ({types()})",
    )


def location(depth=2):
    inner = lambda: location(depth - 1)
    place = lambda: f'"f.c":{between(1, 3)}' + choice(["", ":4", ":4", ":4 to :9", ":4 to 5:1"])
    if depth <= 0 or chance(0.4):
        return one_of(place, place, string, lambda: choice(["unknown", "#place"]))
    metadata = lambda: maybe(f"<{attribute(0)}>", 0.3)
    return one_of(
        lambda: f"{string()}({inner()})",
        lambda: f"callsite({inner()} at {inner()})",
        lambda: f"fused{metadata()}[{several(inner)}]",
    )


def typed_number():
    scalar = scalar_type()
    return f"{number(scalar)} : {scalar}"


def dictionary(depth):
    names = rng.sample(NAMES, between(0, 4))
    return "{" + ", ".join(name + maybe(f" = {attribute(depth)}", 0.9) for name in names) + "}"


def attribute(depth=2):
    if depth <= 0 or chance(0.6):
        return one_of(
            typed_number, typed_number, dense, dense, sparse, array, string, affine_map, affine_set,
            lambda: number(choice(["i64", "f64"])),
            lambda: choice(["unit", "true", "false", "#alias", opaque("#"), strided(2)]),
            lambda: "::".join("@" + choice(NAMES) for _ in range(between(1, 3))),
            lambda: f"dense_resource<{choice(['one', 'two', 'absent'])}> : tensor<2xi8>",
        )  # fmt: skip
    identity = between(0, 3)
    return one_of(
        lambda: any_type(depth),
        lambda: f"[{several(lambda: attribute(depth - 1))}]",
        lambda: dictionary(depth - 1),
        lambda: f"{choice([string(), opaque('#')])} : {any_type(depth - 1)}",
        lambda: f"distinct[{identity}]<{['', '1 : i8', '[@a]', 'affine_map<(i) -> (i)>'][identity]}>",
        lambda: f"loc({location(depth)})",
    )


# Operations


class Body:
    """Makes operations whose operands are values in scope."""

    def __init__(self):
        self.names = 0

    def fresh(self):
        self.names += 1
        return f"%{choice(['', 'v', 'arg'])}{self.names}"

    def operation(self, scope, depth, successors=()):
        operands = [choice(scope) for _ in range(between(0, 3) if scope else 0)]
        text = f'"t.{choice(["op", "x.y"])}"({", ".join(name for name, _ in operands)})'
        if successors:
            text += f"[{', '.join(successors)}]"
        text += maybe(f" <{one_of(lambda: dictionary(1), lambda: attribute(1))}>", 0.2)
        if depth > 0 and chance(0.3):
            text += f" ({several(lambda: self.region(scope, depth - 1), 1, 2)})"
        text += maybe(" " + dictionary(2), 0.8)
        results = [any_type() for _ in range(choice([0, 0, 1, 1, 2, 3]))]
        text += f" : ({', '.join(ty for _, ty in operands)}) -> ({', '.join(results)})"
        if results and chance(0.5):
            name = self.fresh()
            text = f"{name}:{len(results)} = {text}"
            scope += [(f"{name}#{index}", ty) for index, ty in enumerate(results)]
        elif results:
            scope += [(self.fresh(), ty) for ty in results]
            text = f"{', '.join(name for name, _ in scope[-len(results):])} = {text}"
        return text + maybe(f" loc({location()})", 0.4) + "\n"

    def region(self, outer, depth):
        labels = [f"^{choice(['bb', 'x', ''])}{index}" for index in range(choice([0, 1, 1, 2, 4]))]
        text, entry = "{\n", outer
        for index, label in enumerate(labels):
            arguments = [(self.fresh(), any_type(1)) for _ in range(between(0, 2))]
            spelled = ", ".join(f"{n}: {ty}{maybe(f' loc({location(1)})', 0.3)}" for n, ty in arguments)
            text += f"{label}({spelled}):\n" if arguments else f"{label}:\n"
            scope = entry + arguments
            for _ in range(between(0, 2)):
                text += self.operation(scope, depth)
            successors = [choice(labels[1:]) for _ in range(between(0, 2) if labels[1:] else 0)]
            text += self.operation(scope, depth, successors)
            if index == 0:
                entry = scope
        return text + "}"


def piece():
    body, scope = Body(), []
    operations = "".join(body.operation(scope, 2) for _ in range(between(1, 3)))
    return (
        f"!alias = {vector()}\n#alias = {one_of(affine_map, dense)}\n#place = loc({string()})\n"
        + choice(["{}", "{}", "module {{\n{}}}\n", "module @m attributes {{t.a}} {{\n{}}}\n"]).format(operations)
        + maybe('{-# dialect_resources: {builtin: {two: "0x020000000aFF", one: "0x010000000102"}} #-}\n')
    )


if __name__ == "__main__":
    seed, count = map(int, sys.argv[1:])
    rng.seed(seed)
    sys.stdout.buffer.write("\n// -----\n".join(piece() for _ in range(count)).encode())
