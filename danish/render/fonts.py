"""The bundled fonts, and which of them draws each character."""

from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

MAIN = "RobotoCondensed-Bold"
EMOJI = "Twemoji"
# Arabic, Hebrew and the Indic scripts are left out: Pillow's basic layout would garble them.
_FONTS = (
    MAIN,
    EMOJI,
    "DroidSansFallback",
    "NotoSansThai-Bold",
    "NotoSansGeorgian-Bold",
    "NotoSansArmenian-Bold",
)
_NOT_A_CHARACTER = "\uffff"

#: The height of a capital letter, as a share of the font's size.
CAP_HEIGHT = 0.711


@lru_cache(maxsize=128)
def font(size: int, name: str = MAIN) -> ImageFont.FreeTypeFont:
    path = files(__package__) / "font" / f"{name}.ttf"
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def font_for(character: str) -> str | None:
    """The name of the first font that has this character."""
    for name in _FONTS:
        mask = font(16, name).getmask
        if bytes(mask(character)) != bytes(mask(_NOT_A_CHARACTER)):
            return name
    return None
