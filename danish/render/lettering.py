"""Text on the table, from cached outlines that take any colour."""

from functools import lru_cache

from PIL import Image, ImageDraw

from .palette import STEPS, Colour, indexed, mix
from .sketch import CAPITAL, font


def write(
    picture: Image.Image, x: float, y: float, text: str, size: int, ink: Colour, ground: Colour
) -> None:
    """Write on plain ground, centred on this point."""
    coverage, top = _coverage(text, size)
    corner = int(x - coverage.width / 2), round(y + size * CAPITAL / 2) + top
    indices = coverage.tobytes().translate(_shades(ink, ground))
    picture.paste(Image.frombytes("L", coverage.size, indices), corner)


def width_of(text: str, size: int) -> int:
    return sum(_advance(letter, size) for letter in text)


@lru_cache(maxsize=4096)
def size_to_fit(text: str, size: int, room: float) -> int:
    """The largest size, up to this one, at which the text is no wider than the room."""
    while size > 1 and width_of(text, size) > room:
        size -= 1
    return size


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> int:
    return round(font(size).getlength(letter))


# Room for the names at a thousand tables, at about 2 kB each.
@lru_cache(maxsize=4096)
def _coverage(text: str, size: int) -> tuple[Image.Image, int]:
    """How much ink each pixel gets, and how far below the baseline the first row is."""
    left, top, right, bottom = map(int, font(size).getbbox(text, anchor="ls"))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), text, 255, font(size), "ls")
    return coverage, top


@lru_cache(maxsize=64)
def _shades(ink: Colour, ground: Colour) -> bytes:
    """The palette index for each amount of ink."""
    blends = (mix(ground, ink, round(amount / 255 * STEPS) / STEPS) for amount in range(256))
    return indexed(Image.frombytes("RGB", (256, 1), b"".join(map(bytes, blends)))).tobytes()
