"""The centre of the table: the stock, and the pile or what became of it."""

from functools import cache, lru_cache

from PIL import Image

from danish.engine import Card, Event, PublicView
from danish.i18n import Catalog

from . import cards, shapes
from .canvas import Canvas, Sprite
from .palette import CHALK, DIM, FELT, FIRE, GOLD, RED, SHADE, WHITE, Colour
from .text import size_to_fit, write

_CARD = (84, 114)
_STOCK_CARD = (50, 70)
_DISCARD = (56, 76)
_FANNED = 3  # Three cards show any run, since four burn.


def draw_piles(picture: Image.Image, x: int, y: int, view: PublicView, words: Catalog) -> None:
    """Draw the pile's cards centred on this point, or to its right if there is a stock."""
    if view.stock:
        _deck(min(1 + view.stock // 6, 4)).paste_onto(picture, x - 90, y + 18)
        _caption(picture, x - 82, y, words("picture.stock", n=view.stock), CHALK, room=92)
        x += 36
    last = view.history[-1] if view.history else None
    if view.pile:
        _pile(picture, x, y, view)
        _caption(picture, x, y, words("picture.pile", n=len(view.pile)), WHITE)
    elif last and last.burned:
        _top_card(last.cards[-1], 7).paste_onto(picture, x - 24, y - 2)
        _flame().paste_onto(picture, x + 30, y + 2)
        _caption(picture, x, y, words("picture.burn"), GOLD)
    elif last and (last.picked_up or last.given):
        _pick_up(picture, x, y, last, words)
    else:
        _empty_slot().paste_onto(picture, x, y)
        _caption(picture, x, y, words("picture.no_pile"), CHALK)


def _caption(picture: Image.Image, x: int, y: int, text: str, ink: Colour, room: int = 132) -> None:
    write(picture, x, y + 77, text, size_to_fit(text, 25, room), ink, FELT)


def _pile(picture: Image.Image, x: int, y: int, view: PublicView) -> None:
    """The top of the pile: the last play bright, and older cards dim."""
    top = view.pile[-_FANNED:]
    # Cards that give the pile away never join it.
    plays = (event.cards for event in reversed(view.history) if event.cards and not event.gives)
    fresh = len(next(plays, top))
    for index, card in enumerate(top):
        lean, paper = index - (len(top) - 1) / 2, WHITE if index >= len(top) - fresh else DIM
        sprite = _top_card(card, -5 * lean, paper)
        sprite.paste_onto(picture, x + lean * 43, y + lean * lean * 4 - 2)


def _pick_up(picture: Image.Image, x: int, y: int, event: Event, words: Catalog) -> None:
    """The card that failed, or else how many were picked up, beside what overtime discarded."""
    missed = bool(event.cards and event.taken)
    key = "picture.missed" if missed else "picture.given" if event.given else "picture.taken"
    _caption(picture, x, y, words(key), GOLD)
    if event.discarded:
        _struck_out(event.discarded[-1]).paste_onto(picture, x + 46, y)
        x -= 28
    if missed:
        _top_card(event.cards[0], 0).paste_onto(picture, x, y)
    else:
        _empty_slot().paste_onto(picture, x, y)
        text = f"+{len(event.taken or event.given)}"
        write(picture, x, y, text, size_to_fit(text, 44, _CARD[0] - 12), GOLD, SHADE)


@lru_cache(maxsize=64)
def _struck_out(card: Card) -> Sprite:
    width, height = _DISCARD
    canvas = Canvas(width + 8, height + 8)
    canvas.add(cards.corner_face(card, width, height, DIM), width / 2 + 4, height / 2 + 4)
    canvas.polygon(((width + 1, 0), (width + 8, 5), (7, height + 8), (0, height + 3)), RED)
    return canvas.sprite(FELT)


@lru_cache(maxsize=1024)
def _top_card(card: Card, tilt: float, paper: Colour = WHITE) -> Sprite:
    canvas = Canvas(100, 126)
    canvas.add(cards.corner_face(card, *_CARD, paper), 50, 63, tilt)
    return canvas.sprite(SHADE)


@cache
def _deck(layers: int) -> Sprite:
    canvas = Canvas(60, 84)
    for layer in range(layers):
        shift = (layers - 1) / 2 - layer
        canvas.add(cards.back(*_STOCK_CARD), 30 + shift * 1.5, 42 + shift * 3)
    return canvas.sprite(FELT)


@cache
def _empty_slot() -> Sprite:
    canvas = Canvas(*_CARD)
    canvas.box((0, 0, *_CARD), _CARD[0] * 0.14, SHADE)
    return canvas.sprite(FELT)


@cache
def _flame() -> Sprite:
    canvas = Canvas(92, 116)
    shapes.flame(canvas, 46, 59, 108)
    return canvas.sprite(FIRE)
