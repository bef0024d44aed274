"""The deck. A card is drawn at any size, for an emoji or for the table."""

from collections.abc import Iterator

from danish.engine import FACE, JOKER, Card

from . import shapes
from .palette import BACK, BACK_LIGHT, BLACK, PURPLE, SUIT_COLOURS, WHITE, png
from .sketch import Sketch

# Uploaded emojis are found again by name: raise this whenever the cards look different.
_DESIGN = 1
_EMOJI = 128


def emoji_name(card: Card | None) -> str:
    """The name of a card's emoji. None is the back."""
    return f"card{_DESIGN}_{card or 'back'}"


def card_emojis() -> Iterator[tuple[str, bytes]]:
    """The name and the PNG of every face and of the back, each drawn when it is asked for."""
    for card in (*FACE, None):
        sheet = Sketch(_EMOJI, _EMOJI)
        drawn = face(card, 108, _EMOJI, edge=4) if card else back(108, _EMOJI, edge=4)
        sheet.add(drawn, _EMOJI / 2, _EMOJI / 2)
        yield emoji_name(card), png(sheet.image())


def blank(width: int, height: int, edge: float = 1) -> Sketch:
    """A white card. Its dark edge parts it from other cards and from a light page."""
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), width * 0.14, BLACK)
    sketch.box((0, 0, width, height), width * 0.14, WHITE, inset=edge)
    return sketch


def face(card: Card, width: int, height: int, edge: float = 1) -> Sketch:
    """A card to be read when tiny: the rank as large as will go, over the suit."""
    sketch, middle = blank(width, height, edge), width / 2
    if card == JOKER:
        shapes.jester_cap(sketch, middle, height * 0.5, width * 0.8, PURPLE)
        return sketch
    colour = SUIT_COLOURS[card[-1]]
    size = min(height * 0.64, width * 0.84)
    sketch.text(middle, height * 0.32, FACE[card], size, colour)
    shapes.suit(sketch, card[-1], middle, height * 0.765, height * 0.33, colour)
    return sketch


def corner_face(card: Card, width: int, height: int) -> Sketch:
    """A card to be read when another covers its right half."""
    sketch = blank(width, height)
    if card == JOKER:
        shapes.jester_cap(sketch, width * 0.28, height * 0.2, width * 0.38, PURPLE)
        shapes.jester_cap(sketch, width * 0.56, height * 0.66, width * 0.68, PURPLE)
        return sketch
    colour, rank = SUIT_COLOURS[card[-1]], FACE[card]
    sketch.text(width * 0.08, height * 0.235, rank, height * 0.46, colour, "l")
    shapes.suit(sketch, card[-1], width * 0.58, height * 0.71, width * 0.6, colour)
    return sketch


def back(width: int, height: int, edge: float = 1, plain: bool = False) -> Sketch:
    """A card face down. A plain one leaves room for a number."""
    sketch, box, radius = blank(width, height, edge), (0, 0, width, height), width * 0.14
    sketch.box(box, radius * 1.2, BACK, inset=edge + width * 0.05)
    if not plain:
        for size, colour in ((0.8, BACK_LIGHT), (0.58, BACK), (0.32, WHITE)):
            shapes.suit(sketch, "D", width / 2, height / 2, width * size, colour)
    return sketch
