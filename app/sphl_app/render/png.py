"""Pixels as a PNG, to stand inside an SVG. The browser engine has no imaging library."""

import struct
import zlib

import numpy as np
from numpy.typing import ArrayLike


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode_png(pixels: ArrayLike) -> bytes:
    """`pixels` is (rows, columns, 3 or 4) bytes, with the first row at the top."""
    array = np.asarray(pixels, dtype=np.uint8)
    rows, columns, channels = array.shape
    header = struct.pack(">IIBBBBB", columns, rows, 8, 6 if channels == 4 else 2, 0, 0, 0)
    # Each line starts with its filter: 1 gives a pixel as its step from the one before, which packs well.
    steps = np.diff(array, axis=1, prepend=np.uint8(0)).reshape(rows, -1)
    lines = np.pad(steps, ((0, 0), (1, 0)), constant_values=1)
    chunks = _chunk(b"IHDR", header), _chunk(b"IDAT", zlib.compress(lines.tobytes())), _chunk(b"IEND", b"")
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks])
