"""The middle of the table: the stock, the pile, the burned cards and what must be played."""

from functools import cache, lru_cache

from PIL import Image

from danish.engine import RANKS, STALEMATE, Card, Demand, PublicView
from danish.i18n import Catalog

from . import cards, shapes
from .canvas import Canvas, Sprite
from .layout import WIDTH, Layout
from .palette import BLACK, CHALK, DIM, FELT, FIRE, GOLD, NIGHT, RED, SHADE, WHITE, Colour
from .text import size_to_fit, width_of, write

_COUNTDOWN = 20
_CARD = (80, 108)
_SIDE_CARD = (58, 80)
_FANNED = 3  # enough for any run, since four burn
_BANNER = (372, 50)


def draw_piles(picture: Image.Image, plan: Layout, view: PublicView, words: Catalog) -> None:
    x, y, apart = WIDTH // 2, plan.height // 2 - 43, 142 if plan.crowded else 170
    _stock(picture, x - apart, y, view.stock, words)
    if view.turn is not None and STALEMATE - view.idle <= _COUNTDOWN:
        _countdown(picture, x + apart, y, STALEMATE - view.idle, words)
    else:
        _burned(picture, x + apart, y, sum(len(event.burned) for event in view.history), words)
    if view.pile:
        _pile(picture, x, y, view, words)
    else:
        _no_pile(picture, x, y, view, words)
    _banner(*_banner_text(view, words)).paste_onto(picture, x, y + 120)


def _caption(picture: Image.Image, x: int, y: int, text: str, ink: Colour = CHALK) -> None:
    write(picture, x, y + 75, text, size_to_fit(text, 24, 128), ink, FELT)


def _stock(picture: Image.Image, x: int, y: int, count: int, words: Catalog) -> None:
    (_deck(min(1 + count // 6, 4)) if count else _empty_slot(_SIDE_CARD)).paste_onto(
        picture, x, y + 12
    )
    _caption(picture, x, y, words("picture.stock", n=count))


def _burned(picture: Image.Image, x: int, y: int, count: int, words: Catalog) -> None:
    _burned_pile(bool(count)).paste_onto(picture, x, y + 12)
    _caption(picture, x, y, words("picture.burned", n=count))


def _countdown(picture: Image.Image, x: int, y: int, moves: int, words: Catalog) -> None:
    _countdown_disc().paste_onto(picture, x, y + 16)
    write(picture, x, y + 16, str(moves), 42, WHITE, RED)
    _caption(picture, x, y, words("picture.countdown"), WHITE)


def _pile(picture: Image.Image, x: int, y: int, view: PublicView, words: Catalog) -> None:
    """The top of the pile: the last play bright, and older cards dim."""
    top = view.pile[-_FANNED:]
    fresh = next((len(event.cards) for event in reversed(view.history) if event.cards), view.run)
    for index, card in enumerate(top):
        lean, paper = index - (len(top) - 1) / 2, WHITE if index >= len(top) - fresh else DIM
        _top_card(card, -7 * lean, paper).paste_onto(
            picture, x + lean * 46, y + lean * lean * 5 - 3
        )
    _caption(picture, x, y, words("picture.pile", n=len(view.pile)), WHITE)


def _no_pile(picture: Image.Image, x: int, y: int, view: PublicView, words: Catalog) -> None:
    """Where the pile was, and what became of it."""
    last = view.history[-1] if view.history else None
    if last and last.burned:
        _top_card(last.cards[-1], 7).paste_onto(picture, x - 24, y - 2)
        _flame().paste_onto(picture, x + 28, y + 2)
        _caption(picture, x, y, words("picture.burn"), GOLD)
    elif last and last.taken:
        if last.cards:
            _top_card(last.cards[0], 0).paste_onto(picture, x, y)
        else:
            _empty_slot(_CARD).paste_onto(picture, x, y)
            text = f"+{len(last.taken)}"
            write(picture, x, y, text, size_to_fit(text, 44, _CARD[0] - 12), GOLD, SHADE)
        _caption(picture, x, y, words("picture.missed" if last.cards else "picture.taken"), GOLD)
    else:
        _empty_slot(_CARD).paste_onto(picture, x, y)
        _caption(picture, x, y, words("picture.pile", n=0), WHITE)


def _banner_text(view: PublicView, words: Catalog) -> tuple[str, Demand | None]:
    """What the table is waiting for. The demand's cards go where the text has a "|"."""
    if view.turn is None:
        key = "stalemate" if view.stalled else "over" if view.history else "swap"
        return words(f"picture.{key}"), None
    if view.aiming:
        return words("picture.aim"), None
    verb, demand = "flip" if view.seats[view.turn].source == "down" else "play", view.demand
    if demand is None:
        return words(f"picture.{verb}.anything"), None
    at_the_end = demand.rank == RANKS[0 if demand.lower else -1]
    way = "exactly" if at_the_end else "lower" if demand.lower else "higher"
    return words(f"picture.{verb}.{way}", cards="|"), demand


@lru_cache(maxsize=512)
def _banner(text: str, demand: Demand | None) -> Sprite:
    (room, height), step = _BANNER, 34
    before, _, after = text.partition("|")
    gap = demand.count * step if demand else 0
    size = size_to_fit(before + after, 30, room - gap - 36)
    width = width_of(before + after, size) + gap + 36
    canvas = Canvas(width, height)
    canvas.box((0, 0, width, height), height / 2, NIGHT)
    x = 18 + width_of(before, size)
    canvas.text(x, height / 2, before, size, WHITE, "r")
    canvas.text(x + gap, height / 2, after, size, WHITE, "l")
    if demand:
        for left in range(x, x + gap, step):
            canvas.box((left + 1, 5, left + step - 1, height - 5), 5, GOLD)
            rank_size = size_to_fit(demand.rank, 34, step - 5)
            canvas.text(left + step / 2, height / 2, demand.rank, rank_size, BLACK)
    return canvas.sprite(FELT)


@cache
def _top_card(card: Card, tilt: float, paper: Colour = WHITE) -> Sprite:
    canvas = Canvas(100, 122)
    canvas.add(cards.corner_face(card, *_CARD, paper), 50, 61, tilt)
    return canvas.sprite(SHADE)


@cache
def _deck(layers: int) -> Sprite:
    canvas = Canvas(72, 96)
    for layer in range(layers):
        shift = (layers - 1) / 2 - layer
        canvas.add(cards.back(*_SIDE_CARD), 36 + shift * 2, 48 + shift * 3)
    return canvas.sprite(FELT)


def _empty_slot_canvas(size: tuple[int, int]) -> Canvas:
    canvas = Canvas(*size)
    canvas.box((0, 0, *size), size[0] * 0.14, SHADE)
    return canvas


@cache
def _empty_slot(size: tuple[int, int]) -> Sprite:
    return _empty_slot_canvas(size).sprite(FELT)


@cache
def _burned_pile(highlighted: bool) -> Sprite:
    canvas = _empty_slot_canvas(_SIDE_CARD)
    shapes.flame(canvas, _SIDE_CARD[0] / 2, _SIDE_CARD[1] / 2, 44, None if highlighted else FELT)
    return canvas.sprite(FELT)


@cache
def _flame() -> Sprite:
    canvas = Canvas(92, 116)
    shapes.flame(canvas, 46, 59, 108)
    return canvas.sprite(FIRE)


@cache
def _countdown_disc() -> Sprite:
    canvas = Canvas(76, 76)
    canvas.circle(38, 38, 37, WHITE)
    canvas.circle(38, 38, 34, RED)
    return canvas.sprite(FELT)
