"""Measures quoin-profdata and the library beside LLVM 22."""

import shlex

import generate
import harness
from harness import DATA, ORACLE

QUOIN = harness.tool("quoin-profdata")
LLVM = ORACLE / "llvm-profdata"
CORPUS = harness.ROOT.parent / "shared" / "corpus" / "profile" / "android"
SHARDS = " ".join(f"shard{number}.afdo" for number in range(generate.SHARDS))
LAYOUT = "merge --extbinary --convert-sample-profile-layout"

LARGE = {
    "Contexts, text to extbinary": "merge --extbinary context.txt",
    "Contexts, extbinary to text": "merge --text context.afdo",
    "Nested, text to extbinary": "merge --extbinary nested.txt",
    "Nested, extbinary to text": "merge --text nested.afdo",
    "Merge 8 shards": f"merge --extbinary {SHARDS}",
    "Merge and trim cold contexts": "merge --extbinary --sample-merge-cold-context"
    " --sample-trim-cold-context --profile-summary-cutoff-cold=990000 context.afdo",
    "Nest contexts": f"{LAYOUT}=nest context.afdo",
    "Flatten contexts": f"{LAYOUT}=flat context.afdo",
    "Flatten nested": f"{LAYOUT}=flat nested.afdo",
    "Show contexts": "show --hot-func-list context.afdo",
    "Show nested": "show nested.afdo",
    "Show nested as JSON": "show --show-format=json nested.afdo",
    "Overlap of contexts": "overlap context.afdo context-other.afdo",
    "Overlap of nested": "overlap nested.afdo nested-other.afdo",
}


def make_inputs(folder):
    generate.generate(folder)
    for text in sorted(folder.glob("*.txt")):
        harness.run(LLVM, "merge", "--sample", "--extbinary", text, "-o", text.with_suffix(".afdo"))


def read_result(command, path):
    """What two tools must agree on: the output, less any hash table's order."""
    if "--extbinary" in command:
        return harness.run(QUOIN, "merge", "--text", path)
    output = path.read_bytes()
    return sorted(output.splitlines()) if "--hot-func-list" in command else output


def compare_tools(table, name, command, folder):
    if not harness.selected(name):
        return
    action, *options = shlex.split(command)
    costs, results = [], []
    for tool in QUOIN, LLVM:
        output = DATA / f"{tool.name}.out"
        line = [tool, action, "--sample", *options, "-o", output]
        costs.append(harness.measure(*line, output=output, cwd=folder))
        results.append(read_result(command, output))
        output.unlink()
    harness.require_same(name, *results)
    table.add(name, *costs)


def compare_libraries(folder):
    table = harness.Comparison("The library, on one thread", "LLVM 22")
    for group, profile, rows in [
        ("read", "context.txt", {"Quoin": "Read text and build the trie"}),
        ("read", "context.afdo", {"Quoin": "Read extbinary and build the trie"}),
        (
            "lookup",
            "context.afdo",
            {"Quoin": "Look up a context by names", "ids": "Look up a context by name ids"},
        ),
        ("base", "context.afdo", {"Quoin": "Base samples of every function"}),
    ]:
        if any(map(harness.selected, rows.values())):
            measured = harness.measure_in_process(
                "quoin-bench-tracker", f"--benchmark_filter=^{group}/", folder / profile
            )
            costs = {name.split("/")[1]: cost for name, cost in measured.items()}
            for side, name in rows.items():
                table.add(name, costs[side], costs["LLVM"])


def main():
    harness.build("quoin-profdata", "quoin-bench-tracker")
    folder = harness.generated("profiles", make_inputs)
    rows = dict(LARGE)
    if CORPUS.is_dir():
        corpus = shlex.join(map(str, sorted(CORPUS.glob("*.afdo"))))
        rows["Merge the Android corpus"] = f"merge --extbinary {corpus}"
    rows["1 KB, text to extbinary"] = "merge --extbinary tiny.txt"
    table = harness.Comparison("quoin-profdata, whole process", "llvm-profdata 22")
    for name, command in rows.items():
        compare_tools(table, name, command, folder)
    table.add_mean()
    compare_libraries(folder)


if __name__ == "__main__":
    main()
