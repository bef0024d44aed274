"""The middle of the table: the stock, the pile, the burned cards and what must be played."""

from functools import cache, lru_cache

from PIL import Image

from danish.engine import RANKS, STALEMATE, Card, Demand, PublicView
from danish.i18n import Catalog

from . import cards, shapes
from .layout import WIDTH, Layout
from .lettering import size_to_fit, width_of, write
from .palette import BLACK, CHALK, DIM, FELT, FIRE, GOLD, RED, ROOM, SHADE, WHITE, Colour
from .sketch import Sketch, Sprite

_COUNTDOWN = 20
_CARD = (80, 108)
_SIDE_CARD = (58, 80)
_FANNED = 3  # enough for any run, since four burn
_BANNER = (372, 50)


def draw_middle(picture: Image.Image, plan: Layout, view: PublicView, words: Catalog) -> None:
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
    _banner(*_request(view, words)).put(picture, x, y + 120)


def _caption(picture: Image.Image, x: int, y: int, text: str, ink: Colour = CHALK) -> None:
    write(picture, x, y + 75, text, size_to_fit(text, 24, 128), ink, FELT)


def _stock(picture: Image.Image, x: int, y: int, count: int, words: Catalog) -> None:
    (_deck(min(1 + count // 6, 4)) if count else _space(_SIDE_CARD)).put(picture, x, y + 12)
    _caption(picture, x, y, words("picture.stock", n=count))


def _burned(picture: Image.Image, x: int, y: int, count: int, words: Catalog) -> None:
    _ashes(bool(count)).put(picture, x, y + 12)
    _caption(picture, x, y, words("picture.burned", n=count))


def _countdown(picture: Image.Image, x: int, y: int, moves: int, words: Catalog) -> None:
    _alarm().put(picture, x, y + 16)
    write(picture, x, y + 16, str(moves), 42, WHITE, RED)
    _caption(picture, x, y, words("picture.countdown"), WHITE)


def _pile(picture: Image.Image, x: int, y: int, view: PublicView, words: Catalog) -> None:
    """The top of the pile: the last play bright, and older cards dim."""
    top = view.pile[-_FANNED:]
    fresh = next((len(event.cards) for event in reversed(view.history) if event.cards), view.run)
    for index, card in enumerate(top):
        lean, paper = index - (len(top) - 1) / 2, WHITE if index >= len(top) - fresh else DIM
        _top_card(card, -7 * lean, paper).put(picture, x + lean * 46, y + lean * lean * 5 - 3)
    _caption(picture, x, y, words("picture.pile", n=len(view.pile)), WHITE)


def _no_pile(picture: Image.Image, x: int, y: int, view: PublicView, words: Catalog) -> None:
    """Where the pile was, and what became of it."""
    last = view.history[-1] if view.history else None
    if last and last.burned:
        _top_card(last.cards[-1], 7).put(picture, x - 24, y - 2)
        _blaze().put(picture, x + 28, y + 2)
        _caption(picture, x, y, words("picture.burn"), GOLD)
    elif last and last.taken:
        if last.cards:
            _top_card(last.cards[0], 0).put(picture, x, y)
        else:
            _space(_CARD).put(picture, x, y)
            text = f"+{len(last.taken)}"
            write(picture, x, y, text, size_to_fit(text, 44, _CARD[0] - 12), GOLD, SHADE)
        _caption(picture, x, y, words("picture.missed" if last.cards else "picture.taken"), GOLD)
    else:
        _space(_CARD).put(picture, x, y)
        _caption(picture, x, y, words("picture.pile", n=0), WHITE)


def _request(view: PublicView, words: Catalog) -> tuple[str, Demand | None]:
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
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), height / 2, ROOM)
    x = 18 + width_of(before, size)
    sketch.text(x, height / 2, before, size, WHITE, "r")
    sketch.text(x + gap, height / 2, after, size, WHITE, "l")
    if demand:
        for left in range(x, x + gap, step):
            sketch.box((left + 1, 5, left + step - 1, height - 5), 5, GOLD)
            rank_size = size_to_fit(demand.rank, 34, step - 5)
            sketch.text(left + step / 2, height / 2, demand.rank, rank_size, BLACK)
    return sketch.sprite(FELT)


@cache
def _top_card(card: Card, tilt: float, paper: Colour = WHITE) -> Sprite:
    sketch = Sketch(100, 122)
    sketch.add(cards.corner_face(card, *_CARD, paper), 50, 61, tilt)
    return sketch.sprite(SHADE)


@cache
def _deck(layers: int) -> Sprite:
    sketch = Sketch(72, 96)
    for layer in range(layers):
        shift = (layers - 1) / 2 - layer
        sketch.add(cards.back(*_SIDE_CARD), 36 + shift * 2, 48 + shift * 3)
    return sketch.sprite(FELT)


def _hollow(size: tuple[int, int]) -> Sketch:
    sketch = Sketch(*size)
    sketch.box((0, 0, *size), size[0] * 0.14, SHADE)
    return sketch


@cache
def _space(size: tuple[int, int]) -> Sprite:
    return _hollow(size).sprite(FELT)


@cache
def _ashes(lit: bool) -> Sprite:
    sketch = _hollow(_SIDE_CARD)
    shapes.flame(sketch, _SIDE_CARD[0] / 2, _SIDE_CARD[1] / 2, 44, None if lit else FELT)
    return sketch.sprite(FELT)


@cache
def _blaze() -> Sprite:
    sketch = Sketch(92, 116)
    shapes.flame(sketch, 46, 59, 108)
    return sketch.sprite(FIRE)


@cache
def _alarm() -> Sprite:
    sketch = Sketch(76, 76)
    sketch.disc(38, 38, 37, WHITE)
    sketch.disc(38, 38, 34, RED)
    return sketch.sprite(FELT)
