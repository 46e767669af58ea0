"""quoin-ir beside mlir-opt 22, and the library beside MLIR's."""

import filecmp
import json

import harness
import inputs
from harness import DATA, ORACLE, Comparison, Cost, build, program, require_same, run, selected, tool
from inputs import DECIMAL, HEX

MLIR_OPT = [ORACLE / "mlir-opt", "--allow-unregistered-dialect", "--mlir-print-op-generic"]
OURS, THEIRS = DATA / "ours.out", DATA / "theirs.out"


def jobs():
    """Yields a name, a function that makes the input, and flags."""
    for element, rows in (("f32", 1000), ("f64", 1000), ("f16", 1000), ("bf16", 1000), ("i8", 4000)):
        what = f"{rows // 1000}M decimal {element}"
        yield f"Read {what}", lambda: inputs.weights_in_decimal(element, rows), [HEX]
        yield f"Print {what}", lambda: inputs.weights_in_hex(element, rows), [DECIMAL]
    yield "Read and print 1M decimal f32", lambda: inputs.weights_in_decimal("f32", 1000), [DECIMAL]
    yield "Read and print 50,000 decimal f128", lambda: inputs.quads(50000), [DECIMAL]
    yield "500,000 strings", lambda: inputs.strings(500000), []
    yield "200,000 sparse f32", lambda: inputs.sparse(200000), []
    yield "134 MB of hex constants", lambda: inputs.model("hex", 16), []
    yield "134 MB of resources", lambda: inputs.model("resource", 16), []
    yield "200,000 ops with dictionaries", lambda: inputs.operations(200000), []
    yield "50,000 ops with locations", lambda: inputs.operations_with_locations(50000), ["--mlir-print-debuginfo"]


def measure(*command):
    """The first runs that touch much new memory are slow, so take the best of many."""
    output = command[-1] if command[-2] == "-o" else None
    return harness.measure(*command, budget=1.0, output=output)


def compare(name, path, flags, threads):
    """Returns the costs of printing `path` to a file: ours with each of `threads`, then theirs."""
    theirs = measure(*MLIR_OPT, *flags, path, "-o", THEIRS)
    ours = []
    for count in threads:
        ours.append(measure(tool("quoin-ir"), "print", f"--threads={count}", *flags, path, "-o", OURS))
        require_same(name, True, filecmp.cmp(OURS, THEIRS, shallow=False))
    return *ours, theirs


def compare_tools():
    start_up = measure(*MLIR_OPT, inputs.text_file("empty", lambda _: ""), "-o", THEIRS).seconds
    table = Comparison(f"`quoin-ir print`, and mlir-opt less its start-up of {start_up * 1e3:.0f} ms", "mlir-opt")
    for name, make_input, flags in jobs():
        if selected(name):
            threads = (0, 1) if "M decimal" in name else (0,)
            *ours, theirs = compare(name, make_input(), flags, threads)
            for suffix, cost in zip(("", ", one thread"), ours):
                table.add(name + suffix, cost, Cost(theirs.seconds - start_up, theirs.peak_bytes))
    if selected(name := "A 20-line file, with start-up"):
        table.add(name, *compare(name, inputs.operations(20), [], threads=(0,)))


def compare_weight_commands():
    """mlir-opt has no such commands, so the measure is its time to read the file."""
    table = Comparison("One of 16 constants in 134 MB, and mlir-opt only reading the file", "mlir-opt")
    array = DATA / "layer.npy"
    for form in ("hex", "resource"):
        if not selected(f"constants, extract, replace {form}"):
            continue
        path = inputs.model(form, 16)
        elide = ["--mlir-elide-elementsattrs-if-larger=1", "--mlir-elide-resource-strings-if-larger=1"]
        theirs = measure(*MLIR_OPT, *elide, path)
        table.add(f"`constants`, {form}", measure(tool("quoin-ir"), "constants", path), theirs)
        table.add(f"`extract`, {form}", measure(tool("quoin-ir"), "extract", path, 9, "-o", array), theirs)
        table.add(f"`replace`, {form}", measure(tool("quoin-ir"), "replace", path, 9, array, "-o", OURS), theirs)
        require_same(form, True, filecmp.cmp(OURS, path, shallow=False))


def compare_libraries():
    table = Comparison("The library, on one thread", "MLIR")
    listed = run(program("ir-api"), "--benchmark_list_tests").decode().splitlines()
    for name in (line.split("/")[0] for line in listed if "/quoin" in line):
        if not selected(f"API {name}"):
            continue
        options = ["--benchmark_format=json", "--benchmark_min_time=0.05", "--benchmark_repetitions=3"]
        rows = json.loads(run(program("ir-api"), f"--benchmark_filter=^{name}/", *options))["benchmarks"]
        ours, theirs = (
            min((row["real_time"], row["label"]) for row in rows if side in row["name"] and "repetition_index" in row)
            for side in ("/quoin", "/mlir")
        )
        require_same(name, ours[1], theirs[1])
        table.add(f"`{name}`", Cost(ours[0] * 1e-9), Cost(theirs[0] * 1e-9))


build("quoin-ir", "ir-api")
compare_tools()
compare_weight_commands()
compare_libraries()
