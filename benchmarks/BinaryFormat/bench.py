"""BinaryFormat against LLVM and msgpack-cxx, in process and as a tool.

The rows of real input download 94 MB and unpack over a gigabyte, so they run
only when asked for: utils/bench.sh msgpack rocsparse
"""

import re

import rocsparse
from harness import (
    FILTER,
    ORACLE,
    ROOT,
    Comparison,
    build,
    measure,
    measure_in_process,
    require_same,
    run,
    selected,
    tool,
)

WORK = {
    "read": "Read",
    "visit": "Read, visit and look up",
    "write": "Write",
    "merge": "Read, then merge and append",
    "overlay": "Read, then merge by position",
    "build": "Build by hand",
    "to-yaml": "To YAML",
    "from-yaml": "From YAML",
    "stream": "Reader to Writer",
}
SAMPLES = ["kernel", "kernels", "tuning", "numbers", "strings"]
PEERS = {"llvm": "LLVM", "msgpack-cxx": "msgpack-cxx"}


def compare_libraries(works, samples, *files):
    for work in works:
        rows = [f"{work}/{sample}" for sample in samples if selected(f"{work}/{sample}")]
        if not rows:
            continue
        costs = measure_in_process(
            "msgpack-bench", f"--benchmark_filter=^({'|'.join(rows)})/", *files, min_time=0.1
        )
        for peer, name in PEERS.items():
            table = Comparison(f"{WORK[work]}, against {name}", name)
            for row in rows:
                # msgpack-cxx neither sorts the one big map nor checks its keys.
                if f"{row}/{peer}" in costs and not (peer == "msgpack-cxx" and "strings" in row):
                    table.add(row, costs[f"{row}/quoin"], costs[f"{row}/{peer}"])
            table.add_mean()


def compare_tools(name, paths):
    """Both tools show the notes of `paths`; ours also merges them."""
    if not selected(name):
        return
    theirs = [ORACLE / "llvm-readelf", "--notes", *paths]
    ours = [tool("quoin-msgpack"), "merge", "--policy=amdhsa", *paths]
    kernels = re.compile(rb"^  - \.a.*\n(?:    .*\n)*", re.M)
    require_same(name, kernels.findall(run(*ours)), kernels.findall(run(*theirs)))
    Comparison("Code objects to YAML, whole process", "llvm-readelf").add(
        name, measure(*ours), measure(*theirs)
    )


build("msgpack-bench", "quoin-msgpack")
if "rocsparse" in FILTER:
    compare_libraries(["read", "visit", "write", "to-yaml"], ["rocsparse"], rocsparse.notes())
    compare_tools("tool/rocsparse", [p for p in rocsparse.objects() if "gfx1030" in p.name])
else:
    compare_libraries(WORK, SAMPLES)
    compare_tools("tool/plain.o", [ROOT / "test/BinaryFormat/Inputs/amdgpu/plain.o"])
