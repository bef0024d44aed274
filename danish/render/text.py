"""Draws text on the table. Each string is rasterised once, and recoloured when it is used."""

from functools import lru_cache

from PIL import Image, ImageDraw

from .canvas import CAP_HEIGHT, font
from .palette import STEPS, Colour, indexed, mix


def write(
    picture: Image.Image, x: float, y: float, text: str, size: int, ink: Colour, background: Colour
) -> None:
    """Draw text on a plain background, centred on this point."""
    coverage, width, height, top = _coverage(text, size)
    indices = Image.frombuffer("L", (width, height), coverage.translate(_shades(ink, background)))
    picture.paste(indices, (int(x - width / 2), round(y + size * CAP_HEIGHT / 2) + top))


def width_of(text: str, size: int) -> int:
    return sum(_advance(letter, size) for letter in text)


@lru_cache(maxsize=5000)
def size_to_fit(text: str, size: int, room: float) -> int:
    """The largest size, up to this one, at which the text is no wider than the room."""
    while size > 1 and width_of(text, size) > room:
        size -= 1
    return size


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> int:
    return round(font(size).getlength(letter))


# Room for the names at a thousand tables of four, at about 3 kB each.
@lru_cache(maxsize=5000)
def _coverage(text: str, size: int) -> tuple[bytes, int, int, int]:
    """The ink in each pixel, the width, the height, and the top as counted from the baseline."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor="ls"))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), text, 255, font(size), "ls")
    return coverage.tobytes(), coverage.width, coverage.height, top


@lru_cache(maxsize=64)
def _shades(ink: Colour, background: Colour) -> bytes:
    """The palette index for each amount of ink."""
    blends = (mix(background, ink, round(amount / 255 * STEPS) / STEPS) for amount in range(256))
    return indexed(Image.frombytes("RGB", (256, 1), b"".join(map(bytes, blends)))).tobytes()
