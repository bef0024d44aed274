"""Encodes pictures as PNG."""

import struct
from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import putchunk

from .palette import PALETTE

try:
    from isal.isal_zlib import compress
except ImportError:  # isal has no wheel for this machine
    from zlib import compress

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED_COLOUR = 8, 3


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def indexed_png(indices: Image.Image) -> bytes:
    """Encode an image of palette indices. Pillow's own encoder takes several times as long."""
    width, height = indices.size
    # Each row starts with its filter type. The column left of the image is 0, which means none.
    rows = indices.crop((-1, 0, width, height)).tobytes()
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">2I5B", width, height, _DEPTH, _INDEXED_COLOUR, 0, 0, 0))
    putchunk(file, b"PLTE", PALETTE)
    putchunk(file, b"IDAT", compress(rows, 1))
    putchunk(file, b"IEND")
    return file.getvalue()
