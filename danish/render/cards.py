"""The deck. A card is drawn at any size, for an emoji or for the table."""

from collections.abc import Iterator

from danish.engine import FACE, JOKER, Card

from . import shapes
from .palette import BACK, BACK_LIGHT, BLACK, GOLD, SUIT_COLOURS, WHITE, Colour, png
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


def blank(width: int, height: int, edge: float = 1, paper: Colour = WHITE) -> Sketch:
    """A white card. Its dark edge parts it from other cards and from a light page."""
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), width * 0.14, BLACK)
    sketch.box((0, 0, width, height), width * 0.14, paper, inset=edge)
    return sketch


def face(card: Card, width: int, height: int, edge: float = 1) -> Sketch:
    """A card to be read when tiny: the rank as large as will go, over the suit."""
    sketch, middle = blank(width, height, edge), width / 2
    if card == JOKER:
        shapes.jester(sketch, middle, height * 0.5, width * 0.84)
        return sketch
    colour = SUIT_COLOURS[card[-1]]
    size = min(height * 0.64, width * 0.84)
    sketch.text(middle, height * 0.32, FACE[card], size, colour)
    shapes.suit(sketch, card[-1], middle, height * 0.765, height * 0.33, colour)
    return sketch


def corner_face(card: Card, width: int, height: int, paper: Colour) -> Sketch:
    """A card to be read when another covers its right half."""
    sketch = blank(width, height, paper=paper)
    if card == JOKER:
        shapes.jester(sketch, width * 0.5, height * 0.5, width * 0.86)
        return sketch
    colour, rank = SUIT_COLOURS[card[-1]], FACE[card]
    size = height * (0.46 if len(rank) == 1 else 0.38)
    sketch.text(width * 0.3, height * 0.235, rank, size, colour)
    shapes.suit(sketch, card[-1], width * 0.54, height * 0.7, width * 0.6, colour)
    return sketch


def back(width: int, height: int, edge: float = 1) -> Sketch:
    sketch, box, radius = blank(width, height, edge), (0, 0, width, height), width * 0.18
    for inset, colour in ((0.045, BACK), (0.12, BACK_LIGHT), (0.15, BACK)):
        sketch.box(box, radius + width * inset / 2, colour, inset=edge + width * inset)
    shapes.star(sketch, width / 2, height / 2, width * 0.6, GOLD)
    return sketch
