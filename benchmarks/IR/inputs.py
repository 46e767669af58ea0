"""Seeded MLIR files for the benchmarks. Each function returns a path."""

import random
import struct

from harness import generated, run, tool

HEX = "--mlir-print-elementsattrs-with-hex-if-larger=0"
DECIMAL = "--mlir-print-elementsattrs-with-hex-if-larger=-1"


def text_file(name, make_text):
    return generated(f"{name}.mlir", lambda path: path.write_text(make_text(random.Random(name))))


def printed(name, source, *flags):
    """`source` as MLIR prints it, which is how real files come."""
    return generated(f"{name}.mlir", lambda path: run(tool("quoin-ir"), "print", *flags, source, "-o", path))


def constant(attribute):
    return f'"t.constant"() {{value = {attribute}}} : () -> ()\n'


def weights_in_hex(element, rows):
    """A matrix with 1,000 columns: normal floats, or uniform integers."""

    def make(rng):
        count = rows * 1000
        if element[0] == "i":
            data = rng.randbytes(count * int(element[1:]) // 8)
        else:
            code = {"f16": "e", "bf16": "f", "f32": "f", "f64": "d"}[element]
            data = struct.pack(f"<{count}{code}", *(rng.gauss(0, 0.05) for _ in range(count)))
            if element == "bf16":
                data = memoryview(data).cast("H")[1::2].tobytes()
        return constant(f'dense<"0x{data.hex()}"> : tensor<{rows}x1000x{element}>')

    return text_file(f"hex-{element}-{rows}", make)


def weights_in_decimal(element, rows):
    return printed(f"decimal-{element}-{rows}", weights_in_hex(element, rows), DECIMAL)


def model(form, layers):
    """Layers of 1024x1024 f32, each 8.4 MB of text, as "hex" or "resource"."""

    def make(rng):
        blobs = [rng.randbytes(4 << 20).hex().upper() for _ in range(layers)]
        if form == "hex":
            return "".join(constant(f'dense<"0x{blob}"> : tensor<1024x1024xf32>') for blob in blobs)
        uses = "".join(constant(f"dense_resource<w{i}> : tensor<1024x1024xf32>") for i in range(layers))
        entries = ",\n".join(f'w{i}: "0x40000000{blob}"' for i, blob in enumerate(blobs))
        return uses + "{-#\ndialect_resources: {builtin: {\n" + entries + "\n}}\n#-}\n"

    return text_file(f"model-{form}-{layers}", make)


def listed(count, element):
    return ", ".join(map(element, range(count)))


def sparse(count):
    def make(_):
        indices, values = listed(count, "[{}, 1]".format), listed(count, "{}.5".format)
        return constant(f"sparse<[{indices}], [{values}]> : tensor<{count}x2xf32>")

    return text_file(f"sparse-{count}", make)


def flat(name, count, element_type, element):
    def make(rng):
        return constant(f"dense<[{listed(count, lambda _: element(rng))}]> : tensor<{count}x{element_type}>")

    return text_file(f"{name}-{count}", make)


def strings(count):
    return flat("strings", count, "!t.s", lambda rng: f'"token{rng.getrandbits(30)}"')


def quads(count):
    """Values that a double holds, since mlir-opt reads them through one."""
    return flat("quads", count, "f128", lambda rng: f"{rng.getrandbits(30) / 1024:.10f}")


def operations(count):
    """A chain of operations, each with a dictionary."""

    def make(rng):
        lines = ['%0 = "t.input"() : () -> tensor<8x16xf32>\n']
        for i in range(1, count):
            entries = [
                f"axis = {rng.randrange(4)} : i32",
                f'name = "layer{i}"',
                f"scale = {rng.randrange(1000) / 8} : f32",
                f"strides = array<i64: {rng.randint(1, 3)}, {rng.randint(1, 3)}>",
                f"callee = @f{rng.randrange(100)}",
                f"padding = [{rng.randrange(3)}, {rng.randrange(3)}]",
                "fused",
            ]
            lines.append(
                f'%{i} = "t.{rng.choice(["add", "mul", "conv"])}"(%{i - 1}, %{rng.randrange(i)}) '
                f"{{{', '.join(rng.sample(entries, rng.randint(3, 7)))}}} : "
                "(tensor<8x16xf32>, tensor<8x16xf32>) -> tensor<8x16xf32>\n"
            )
        return "".join(lines)

    return text_file(f"operations-{count}", make)


def operations_with_locations(count):
    return printed(f"locations-{count}", operations(count), "--mlir-print-debuginfo")
