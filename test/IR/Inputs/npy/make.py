"""Writes the files of this folder with NumPy, which the tests do not need."""

import numpy as np

VALUES = np.array([[1, 0, 3], [-4, 5, 100]])

for dtype in "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64".split():
    np.save(f"{dtype}.npy", VALUES.astype(dtype))
for dtype in ("complex64", "complex128"):
    np.save(f"{dtype}.npy", np.array([1 + 2j, -3.5j], dtype))
np.save("big-endian.npy", np.array([1 + 2j, -3.5j], ">c8"))
np.save("fortran.npy", np.asfortranarray(np.arange(18 * 3 * 2 * 2, dtype=">i2").reshape(18, 3, 1, 2, 2)))
np.save("scalar.npy", np.float32(1.1))
np.save("empty.npy", np.zeros((2, 0), np.int32))
np.save("bytes.npy", np.array([b"a", b"", b"x\0z"]))
np.save("bf16.npy", np.array([0x3F80, 0xC000], np.uint16))
np.save("bf16-void.npy", np.array([0x3F80, 0xC000], "<u2").view("V2"))
np.save("i24.npy", np.frombuffer(bytes.fromhex("010000feffff"), "V3"))
np.save("unicode.npy", np.array(["a"]))
np.savez("archive.npz", VALUES)
for major in (2, 3):
    with open(f"version{major}.npy", "wb") as file:
        np.lib.format.write_array(file, VALUES.astype("int32"), (major, 0))
