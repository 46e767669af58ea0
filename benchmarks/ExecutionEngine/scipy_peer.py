"""Usage: scipy_peer.py FILE THREADS REPEATS [OUT]

Times scipy.io.mmread, and mmwrite if there is an OUT. Prints the best seconds,
the peak memory beyond what importing took, and the digest of SparseBench.cpp.
"""

import pathlib
import re
import sys
import time
import warnings

import numpy
import scipy.io
import scipy.io._fast_matrix_market


def peak_bytes():
    status = pathlib.Path("/proc/self/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


warnings.simplefilter("ignore", DeprecationWarning)
path, threads, repeats, *output = sys.argv[1:]
scipy.io._fast_matrix_market.PARALLELISM = int(threads)
field = scipy.io.mminfo(path)[4]
before, times = peak_bytes(), []
for _ in range(int(repeats)):
    matrix = None
    if output:
        pathlib.Path(output[0]).unlink(missing_ok=True)
    start = time.perf_counter()
    matrix = scipy.io.mmread(path)
    if output:
        scipy.io.mmwrite(output[0], matrix, field=field, symmetry="general")
    times.append(time.perf_counter() - start)
peak = peak_bytes() - before

places = matrix.row.astype(numpy.uint64) << numpy.uint64(32) | matrix.col.astype(numpy.uint64)
print(min(times), peak, (places ^ matrix.data.view(numpy.uint64)).sum())
