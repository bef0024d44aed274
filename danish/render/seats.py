"""Each seat: the name, the cards on the table and the size of the hand, or else the place."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import zip_longest

from PIL import Image

from danish.engine import TABLE_CARDS, Card, PublicView, Seat
from danish.i18n import Catalog

from . import cards
from .canvas import Canvas, Sprite
from .layout import Layout, SeatLayout
from .names import Label, drawable, short_names
from .palette import BLACK, CHALK, FIRE, GOLD, PLATE, SHADE, WHITE, Colour
from .text import size_to_fit, width_of, write

PLATE_RADIUS = 16
_SMALLEST_NAME = 22  # A long name shrinks this far before it is cut.
_NAME_MARGIN = 7
_FACE_DOWN_OFFSET = 7  # This much of a face-down card shows under a face-up one.


def draw_seats(
    picture: Image.Image, plan: Layout, view: PublicView, labels: Sequence[Label], words: Catalog
) -> None:
    rooms = [
        _name_room(plan.plate, who) - width_of(_marked("", who), _SMALLEST_NAME) for who in labels
    ]
    names = short_names(labels, _SMALLEST_NAME, rooms)
    last = view.history[-1] if view.history else None
    taker = last and (last.seat if last.picked_up else last.receiver)
    places = [label.place for label in labels]
    for number, (seat, label) in enumerate(zip(view.seats, labels, strict=True)):
        painter = _SeatPainter(picture, plan.plate, *plan.corners[number], number == view.turn)
        painter.name(names[number], label)
        if label.place and places.count(label.place) > 1:
            painter.outcome(words("picture.tied"), CHALK)
        elif label.place == 1:
            painter.outcome("🏆 " + words.ordinal(1), GOLD)
        elif label.place:
            painter.outcome(words.ordinal(label.place), CHALK)
        elif not seat.cards:
            painter.outcome(words("picture.left" if label.left else "picture.out"), CHALK)
        else:
            painter.table_cards(seat)
            painter.hand(seat.hand, FIRE if number == taker else WHITE)
        if emoji := drawable(label.reaction)[:1]:
            painter.reaction(emoji)


def _name_room(plate: SeatLayout, label: Label) -> int:
    return (
        plate.width - 2 * _NAME_MARGIN - (plate.reaction_size - _NAME_MARGIN) * bool(label.reaction)
    )


def _marked(name: str, label: Label) -> str:
    """The name between its emojis: who plays the seat before it, and the last loser's after."""
    face = drawable(label.face) or "🤖" * (label.computer and "🤖" not in label.name)
    before = "🚪" if label.left else "💤" if label.away else face
    return f"{before} " * bool(before) + name + " 💩" * label.last_loser


class _SeatPainter:
    """Paints one seat. The mover's is highlighted: gold, with all its writing in black."""

    def __init__(
        self, picture: Image.Image, plate: SeatLayout, x: int, y: int, highlighted: bool
    ) -> None:
        self._picture, self._plate, self._x, self._y = picture, plate, x, y
        self._background = GOLD if highlighted else PLATE
        if highlighted:
            self._paste(_highlight(plate), plate.width / 2, plate.height / 2)

    def name(self, name: str, label: Label) -> None:
        plate, text = self._plate, _marked(name, label)
        room = _name_room(plate, label)
        size = size_to_fit(text, plate.name_size, room)
        # Centred, unless it must move aside for a reaction.
        x = min(plate.width / 2, _NAME_MARGIN + room - width_of(text, size) / 2)
        self._write(
            text, x, plate.name_y, size, CHALK if label.away or label.left else WHITE, label.name
        )

    def reaction(self, emoji: str) -> None:
        size = self._plate.reaction_size
        self._paste(_bubble(emoji, size), self._plate.width - size / 2 + 4, size / 2 - 4)

    def table_cards(self, seat: Seat) -> None:
        size, step, (x, y) = self._plate.card_size, self._plate.card_step, self._plate.first_card
        for slot, card in zip_longest(range(TABLE_CARDS), seat.up[:TABLE_CARDS]):
            if card or slot in seat.down:
                stack = _stack(card, slot in seat.down, size, self._background)
                self._paste(stack, x + slot * step, y + _FACE_DOWN_OFFSET / 2)

    def hand(self, count: int, ink: Colour) -> None:
        plate, (width, height) = self._plate, self._plate.card_size
        if count:
            self._paste(_fan(width, min(count, 3), self._background), *plate.hand_fan)
            size = size_to_fit(str(count), round(height * 0.54), width)
            self._write(str(count), *plate.hand_count, size, ink)

    def outcome(self, text: str, ink: Colour) -> None:
        """Write how the seat finished, where its cards were."""
        plate = self._plate
        size = size_to_fit(text, round(plate.card_size[1] * 0.66), plate.width - 4 * _NAME_MARGIN)
        self._write(text, plate.width / 2, plate.height / 2 + plate.name_y * 0.7, size, ink)

    def _paste(self, sprite: Sprite, x: float, y: float) -> None:
        sprite.paste_onto(self._picture, self._x + x, self._y + y)

    def _write(
        self, text: str, x: float, y: float, size: int, ink: Colour, owner: str = ""
    ) -> None:
        ink = BLACK if self._background == GOLD else ink
        write(self._picture, self._x + x, self._y + y, text, size, ink, self._background, owner)


@cache
def _highlight(plate: SeatLayout) -> Sprite:
    canvas = Canvas(plate.width, plate.height)
    canvas.box((0, 0, plate.width, plate.height), PLATE_RADIUS, GOLD)
    return canvas.sprite(SHADE)


@cache
def _stack(up: Card | None, down: bool, size: tuple[int, int], background: Colour) -> Sprite:
    """A face-up card over a face-down one, or either alone."""
    width, height = size
    canvas = Canvas(width, height + _FACE_DOWN_OFFSET)
    if down:
        canvas.add(cards.back(*size), width / 2, height / 2 + _FACE_DOWN_OFFSET)
    if up:
        canvas.add(cards.face(up, *size), width / 2, height / 2)
    return canvas.sprite(background)


@cache
def _fan(width: int, count: int, background: Colour) -> Sprite:
    canvas, card = Canvas(width + 8, width), cards.back(width // 2, width * 2 // 3)
    for index in range(count):
        lean = index - (count - 1) / 2
        x, y = width / 2 + 4 + lean * width * 0.15, width / 2 + abs(lean) * width * 0.04
        canvas.add(card, x, y, -18 * lean if count > 1 else -12)
    return canvas.sprite(background)


@lru_cache(maxsize=128)
def _bubble(emoji: str, size: int) -> Sprite:
    canvas, half = Canvas(size, size), size / 2
    for inset, colour in ((0, PLATE), (2, WHITE)):
        canvas.circle(half, half, half - inset - 0.5, colour)
        canvas.box((0, half, half, size), 6, colour, inset)
    canvas.emoji(half, half, emoji, size * 0.72)
    return canvas.sprite(PLATE)
