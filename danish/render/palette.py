"""The colours, and the one palette that every table is drawn in.

A table is put together from palette indices, because finding a palette for a finished picture, or
encoding it without one, costs several times more than all the drawing.
"""

from io import BytesIO

from PIL import Image

Colour = tuple[int, int, int]

# Multiples of 4, which Pillow maps to a palette exactly.
NIGHT = (20, 24, 32)
PLATE = (40, 48, 64)
RAIL = (124, 80, 48)
RAIL_LIGHT = (168, 116, 72)
FELT = (20, 104, 80)
SHADE = (12, 72, 56)
CHALK = (168, 220, 196)
WHITE = (252, 252, 248)
DIM = (172, 196, 188)
GREY = (152, 164, 184)
GOLD = (252, 204, 72)
FIRE = (252, 124, 40)
BACK = (148, 36, 60)
BACK_LIGHT = (196, 88, 104)
BLACK = (20, 24, 32)
RED = (232, 60, 16)
BLUE = (40, 56, 220)
GREEN = (0, 148, 112)
PURPLE = (148, 40, 164)

# They differ in lightness as well as hue, for colour-blind players.
SUIT_COLOURS = {"S": BLACK, "H": RED, "D": BLUE, "C": GREEN}

# Colours that meet at an edge. The palette holds the shades between them.
_BLENDED_PAIRS = {
    WHITE: (BLACK, RED, BLUE, GREEN, PURPLE, BACK, GOLD, PLATE, FELT, SHADE),
    DIM: (BLACK, RED, BLUE, GREEN, PURPLE),
    GOLD: (BLACK, PLATE, FELT, SHADE, FIRE, BACK, PURPLE),
    FELT: (CHALK, SHADE, FIRE, NIGHT, RED),
    PLATE: (GREY, NIGHT, FIRE, BACK),
    RAIL: (NIGHT, RAIL_LIGHT, SHADE),
    BACK: (BACK_LIGHT,),
}
STEPS = 7


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _palette() -> bytes:
    shades = dict.fromkeys(
        bytes(channel & ~3 for channel in mix(colour, other, step / STEPS))
        for colour, others in _BLENDED_PAIRS.items()
        for other in others
        for step in range(STEPS + 1)
    )
    return b"".join(shades)


_PALETTE = _palette()


def indexed(image: Image.Image) -> Image.Image:
    """The nearest palette index of each pixel, as a greyscale image."""
    reference = Image.new("P", (1, 1))
    reference.putpalette(_PALETTE)
    nearest = image.convert("RGB").quantize(palette=reference, dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, nearest.tobytes())


def coloured(indices: Image.Image) -> Image.Image:
    """Attach the palette to an image of indices, in place."""
    indices.putpalette(_PALETTE)
    return indices


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()
