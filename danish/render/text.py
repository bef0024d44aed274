"""Draws text on the table. Each string is rasterised once for each colour that it has."""

from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageDraw

from .canvas import Canvas, Sprite
from .fonts import CAP_HEIGHT, EMOJI, MAIN, font, font_for
from .palette import STEPS, Colour, indexed, mix

#: One core can draw 700 tables of four, and the cache holds their names at about 8 kB each.
NAMES_CACHED = 3000


def write(
    picture: Image.Image,
    x: float,
    y: float,
    text: str,
    size: int,
    ink: Colour,
    background: Colour,
    owner: str = "",
) -> None:
    """Draw text on a plain background, centred on this point.

    A name is cached under its `owner`, until `forget_name`.
    """
    runs, width = _runs(text, size)
    for offset, font_name, run in runs:
        start = x - width / 2 + offset
        if font_name == EMOJI:
            _emoji(run, size, background).paste_onto(picture, start + size / 2, y)
            continue
        key, drawn = (run, size, font_name, ink, background), _drawn_for(owner)
        if owner and key not in drawn:
            drawn[key] = _draw(*key)
        indices, left, top = drawn.get(key) or _draw_common(*key)
        picture.paste(indices, (int(start + left), round(y + size * CAP_HEIGHT / 2) + top))


def forget_name(owner: str) -> None:
    """Free a name that is no longer in play. Left to age out, such images fragment the heap."""
    _drawn_for(owner).clear()


def width_of(text: str, size: int) -> int:
    return sum(_advance(character, size) for character in text)


@lru_cache(maxsize=NAMES_CACHED)
def size_to_fit(text: str, size: int, room: float) -> int:
    """The largest size, up to this one, at which the text is no wider than the room."""
    while size > 1 and width_of(text, size) > room:
        size -= 1
    return size


@lru_cache(maxsize=4096)
def _advance(character: str, size: int) -> int:
    return round(font(size, font_for(character) or MAIN).getlength(character))


@lru_cache(maxsize=NAMES_CACHED)
def _runs(text: str, size: int) -> tuple[tuple[tuple[int, str, str], ...], int]:
    """Split text by font and emoji. Gives each run's offset, font and text, and the width."""
    runs, offset = [], 0
    for font_name, characters in groupby(text, font_for):
        for run in characters if font_name == EMOJI else ["".join(characters)]:
            if not run.isspace():
                runs.append((offset, font_name or MAIN, run))
            offset += width_of(run, size)
    return tuple(runs), offset


@lru_cache(maxsize=NAMES_CACHED)
def _drawn_for(owner: str) -> dict[tuple[object, ...], tuple[Image.Image, int, int]]:
    return {}


def _draw(
    text: str, size: int, font_name: str, ink: Colour, background: Colour
) -> tuple[Image.Image, int, int]:
    """Palette indices, and their left and top from the text's origin."""
    face = font(size, font_name)
    left, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), text, 255, face, "ls")
    return coverage.point(_shades(ink, background)), left, top


_draw_common = lru_cache(maxsize=2048)(_draw)


@lru_cache(maxsize=1024)
def _emoji(character: str, size: int, background: Colour) -> Sprite:
    canvas = Canvas(size, size, zoom=2)
    canvas.emoji(size / 2, size / 2, character, size)
    return canvas.sprite(background)


@lru_cache(maxsize=64)
def _shades(ink: Colour, background: Colour) -> bytes:
    """The palette index for each amount of ink."""
    blends = (mix(background, ink, round(amount / 255 * STEPS) / STEPS) for amount in range(256))
    return indexed(Image.frombytes("RGB", (256, 1), b"".join(map(bytes, blends)))).tobytes()
