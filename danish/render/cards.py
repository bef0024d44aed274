"""The deck. A card is drawn at any size, for an emoji or for the table."""

from collections.abc import Iterator

from danish.engine import FACE, JOKER, Card

from . import shapes
from .canvas import Canvas
from .palette import BACK, BACK_LIGHT, BLACK, GOLD, SUIT_COLOURS, WHITE, Colour
from .png import png

# Uploaded emojis are found again by name: raise this whenever the cards look different.
_DESIGN = 1
_EMOJI = 128


def emoji_name(card: Card | None) -> str:
    """The name of a card's emoji. None is the back."""
    return f"card{_DESIGN}_{card or 'back'}"


def card_emojis() -> Iterator[tuple[str, bytes]]:
    """The name and the PNG of every face and of the back, each drawn when it is asked for."""
    for card in (*FACE, None):
        canvas = Canvas(_EMOJI, _EMOJI)
        drawn = face(card, 108, _EMOJI, edge=4) if card else back(108, _EMOJI, edge=4)
        canvas.add(drawn, _EMOJI / 2, _EMOJI / 2)
        yield emoji_name(card), png(canvas.image())


def blank(width: int, height: int, edge: float = 1, paper: Colour = WHITE) -> Canvas:
    """Draw a blank card, with a dark edge so that it shows against cards and light themes."""
    canvas = Canvas(width, height)
    canvas.box((0, 0, width, height), width * 0.14, BLACK)
    canvas.box((0, 0, width, height), width * 0.14, paper, inset=edge)
    return canvas


def face(card: Card, width: int, height: int, edge: float = 1) -> Canvas:
    """Draw a card that is legible when small: a large rank above the suit."""
    canvas, middle = blank(width, height, edge), width / 2
    if card == JOKER:
        shapes.jester(canvas, middle, height * 0.5, width * 0.84)
        return canvas
    colour = SUIT_COLOURS[card[-1]]
    size = min(height * 0.64, width * 0.84)
    canvas.text(middle, height * 0.32, FACE[card], size, colour)
    shapes.suit(canvas, card[-1], middle, height * 0.765, height * 0.33, colour)
    return canvas


def corner_face(card: Card, width: int, height: int, paper: Colour) -> Canvas:
    """Draw a card with its rank in the corner, so that the next card of a fan can overlap it."""
    canvas = blank(width, height, paper=paper)
    if card == JOKER:
        shapes.jester(canvas, width * 0.5, height * 0.5, width * 0.86)
        return canvas
    colour, rank = SUIT_COLOURS[card[-1]], FACE[card]
    size = height * (0.46 if len(rank) == 1 else 0.38)
    canvas.text(width * 0.3, height * 0.235, rank, size, colour)
    shapes.suit(canvas, card[-1], width * 0.54, height * 0.7, width * 0.6, colour)
    return canvas


def back(width: int, height: int, edge: float = 1) -> Canvas:
    canvas, box, radius = blank(width, height, edge), (0, 0, width, height), width * 0.18
    for inset, colour in ((0.045, BACK), (0.12, BACK_LIGHT), (0.15, BACK)):
        canvas.box(box, radius + width * inset / 2, colour, inset=edge + width * inset)
    shapes.star(canvas, width / 2, height / 2, width * 0.6, GOLD)
    return canvas
