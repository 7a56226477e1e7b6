#!/usr/bin/env python3
"""pack.py FROM TO writes a file in the .lzma format, with its size in the header as unpack.ts needs."""
import lzma
import sys
from pathlib import Path

SIZE_IN_HEADER = slice(5, 13)


def pack(plain: bytes) -> bytes:
    # Code is not aligned, so a byte's place says nothing about it.
    settings = {"id": lzma.FILTER_LZMA1, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 1 << 22,
                "lc": 4, "lp": 0, "pb": 0, "nice_len": 273}
    packed = bytearray(lzma.compress(plain, lzma.FORMAT_ALONE, filters=[settings]))
    packed[SIZE_IN_HEADER] = len(plain).to_bytes(8, "little")
    return bytes(packed)


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(pack(Path(sys.argv[1]).read_bytes()))
