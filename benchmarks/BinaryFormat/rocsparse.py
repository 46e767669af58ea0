"""Real kernel metadata at scale: the code objects in Debian's librocsparse0."""

import mmap
import struct
import tempfile
from pathlib import Path

from harness import generated, run

BUNDLE = b"__CLANG_OFFLOAD_BUNDLE__"
NOTE = struct.pack("<I", 32) + b"AMDGPU\0\0"


def _code_objects(library):
    """Yields the GPU and the bytes of each object in the offload bundles."""
    start = library.find(BUNDLE)
    while start >= 0:
        place = start + len(BUNDLE) + 8
        for _ in range(struct.unpack_from("<Q", library, place - 8)[0]):
            offset, size, length = struct.unpack_from("<QQQ", library, place)
            triple = library[place + 24 : place + 24 + length].decode()
            place += 24 + length
            if size:
                yield triple.split("--")[-1], library[start + offset : start + offset + size]
        start = library.find(BUNDLE, place)


def _unpack(folder):
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        run("apt-get", "download", "librocsparse0", cwd=scratch)
        run("dpkg-deb", "-x", next(Path(scratch).glob("*.deb")), scratch)
        path = next(Path(scratch).rglob("librocsparse.so*")).resolve()
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as library:
            for index, (gpu, data) in enumerate(_code_objects(library)):
                (folder / f"{gpu}-{index:03}.hsaco").write_bytes(data)


def objects():
    """The paths of the code objects, each named for its GPU."""
    return sorted(generated("rocsparse-objects", _unpack).iterdir())


def _note(path):
    data = path.read_bytes()
    place = data.index(NOTE)
    (size,) = struct.unpack_from("<I", data, place - 4)
    return data[place + len(NOTE) :][:size]


def notes():
    """The path of a MessagePack array of all their notes."""

    def write(path):
        found = [_note(each) for each in objects()]
        path.write_bytes(struct.pack(">BI", 0xDD, len(found)) + b"".join(found))

    return generated("rocsparse.msgpack", write)
