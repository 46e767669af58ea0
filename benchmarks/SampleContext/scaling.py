"""Runs quoin-profdata at two sizes, on ordinary profiles and on awkward ones."""

import generate
import harness
from bench import LAYOUT, QUOIN, SHARDS


def million_children(size):
    for child in reversed(range(size)):
        yield f"[main:{child % 1000} @ f{child:07}]:{child % 997}:1\n 1: {child % 997}\n"


def million_inlinees(size):
    yield f"main:{size}:1\n"
    for child in reversed(range(size)):
        yield f" {child % 1000}: f{child:07}:1\n  1: 1\n"


def reversed_lines(size):
    yield f"main:{size}:1\n"
    for line in reversed(range(size)):
        yield f" {line // 100}.{line % 100}: {line % 997}\n"


def long_line(size):
    yield f"main:{size}:1\n 1: {size}"
    yield from (f" f{target:07}:{target % 997}" for target in reversed(range(size)))
    yield "\n"


def deep_context(size):
    yield "["
    yield from (f"f{frame % 5000}:1 @ " for frame in range(size // 5))
    yield "leaf]:1:1\n 1: 1\n"


def repeated_function(size):
    for line in reversed(range(size)):
        yield f"main:1:0\n {line // 100}.{line % 100}: 1\n"


AWKWARD = {
    "One context with a million callees": million_children,
    "One function with a million inlinees": million_inlinees,
    "A million lines in reverse order": reversed_lines,
    "A million call targets on one line": long_line,
    "A context of 200,000 frames": deep_context,
    "One function listed a million times": repeated_function,
}
# Each command reads {0}. The awkward shapes go through those that are marked.
COMMANDS = {
    "to extbinary": ("merge --extbinary {0}", True),
    "merge to text": ("merge --text {0} {0}", True),
    "nest": (f"{LAYOUT}=nest {{0}}", False),
    "flatten": (f"{LAYOUT}=flat {{0}}", False),
    "trim": ("merge --extbinary --sample-merge-cold-context --sample-trim-cold-context {0}", False),
    "show": ("show --hot-func-list {0}", True),
    "overlap": ("overlap {0} {0}", True),
    "flame graph": ("flamegraph {0}", True),
}


def add_row(table, name, command, folders):
    def cost_at(scale):
        words = [*command.split(), "-o", "/dev/null"]
        return harness.measure(QUOIN, *words, cwd=folders[scale > 1], budget=0.02 * scale)

    table.add(name, *harness.measure_growth(cost_at))


def write_awkward(folder, size):
    folder.mkdir()
    for shape in AWKWARD.values():
        (folder / f"{shape.__name__}.txt").write_text("".join(shape(size)))


def main():
    harness.build("quoin-profdata")
    table = harness.Scaling("quoin-profdata")
    ordinary = [
        harness.generated(f"profiles-{scale}", lambda folder: generate.generate(folder, scale))
        for scale in (0.1, 1)
    ]
    awkward = [
        harness.generated(f"awkward-profiles-{size}", lambda folder: write_awkward(folder, size))
        for size in (100_000, 1_000_000)
    ]
    rows = [("Merge 8 shards", f"merge --extbinary {SHARDS.replace('.afdo', '.txt')}", ordinary)]
    for action, (command, _) in COMMANDS.items():
        rows.append((f"Contexts: {action}", command.format("context.txt"), ordinary))
        if action not in ("nest", "trim"):
            rows.append((f"Nested: {action}", command.format("nested.txt"), ordinary))
    for title, shape in AWKWARD.items():
        for action, (command, marked) in COMMANDS.items():
            if marked or (action == "nest" and shape in (million_children, deep_context)):
                rows.append((f"{title}: {action}", command.format(f"{shape.__name__}.txt"), awkward))
    for name, command, folders in rows:
        if harness.selected(name):
            add_row(table, name, command, folders)


if __name__ == "__main__":
    main()
