"""The colours, and the one palette that every table is drawn in.

A table is put together from palette indices, because finding a palette for a finished picture, or
encoding it without one, costs several times more than all the drawing.
"""

from PIL import Image

Colour = tuple[int, int, int]

# Multiples of 4, which Pillow maps to a palette exactly.
BLACK = (20, 24, 32)
PLATE = (8, 40, 36)
SHADE = (12, 76, 60)
FELT = (20, 112, 84)
CHALK = (168, 220, 196)
WHITE = (252, 252, 248)
DIM = (172, 196, 188)
GREY = (152, 164, 184)
GOLD = (252, 204, 72)
FIRE = (252, 124, 40)
BACK = (148, 36, 60)
BACK_LIGHT = (196, 88, 104)
RED = (232, 60, 16)
BLUE = (40, 56, 220)
GREEN = (0, 148, 112)
PURPLE = (148, 40, 164)

# They differ in lightness as well as hue, for colour-blind players.
SUIT_COLOURS = {"S": BLACK, "H": RED, "D": BLUE, "C": GREEN}

# Colours that meet at an edge. The palette holds the shades between them.
_BLENDED_PAIRS = {
    WHITE: (BLACK, RED, BLUE, GREEN, PURPLE, BACK, GOLD, PLATE, FELT),
    DIM: (BLACK, RED, BLUE, GREEN, PURPLE),
    GOLD: (BLACK, PLATE, FELT, SHADE, FIRE, BACK, PURPLE),
    FELT: (CHALK, SHADE, FIRE, PLATE, RED),
    PLATE: (CHALK, SHADE, FIRE, BACK),
    BACK: (BACK_LIGHT,),
}
STEPS = 7

# The colours that the emoji font uses most.
_EMOJI_COLOURS = bytes.fromhex(
    "292F33 CCD6DD FFAC33 DD2E44 66757F 99AAB5 C1694F E1E8ED 662113 3B88C3 F4900C FFDC5D 55ACEE "
    "77B255 BE1931 5C913B 226699 664500 FFD983 D99E82 EA596E FFE8B6 9266CC A0041E 8899A6 EF9645 "
    "FA743E 3E721D 88C9F9 F4ABBA A6D388 DD551F BBDDF5 744EAA AA8DD8 58595B 808285 553788 8A4B38"
)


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
    return b"".join(shades) + _EMOJI_COLOURS


#: Red, green and blue for each index.
PALETTE = _palette()


def indexed(image: Image.Image) -> Image.Image:
    """The nearest palette index of each pixel, as a greyscale image."""
    reference = Image.new("P", (1, 1))
    reference.putpalette(PALETTE)
    nearest = image.convert("RGB").quantize(palette=reference, dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, nearest.tobytes())
