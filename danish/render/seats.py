"""Each seat: the name, the cards on the table and the size of the hand, or else the place."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest

from PIL import Image

from danish.engine import HAND_SIZE, Card, PublicView, Seat
from danish.i18n import Catalog

from . import cards, shapes
from .canvas import Canvas, Sprite
from .layout import Layout, SeatLayout
from .names import Label, short_names
from .palette import BLACK, FIRE, GOLD, GREY, PLATE, WHITE, Colour
from .text import size_to_fit, width_of, write

PLATE_RADIUS = 14
_SMALLEST_NAME = 22  # a long name shrinks this far before it is cut
_FACE_DOWN_OFFSET = 7  # how much of a face-down card shows under a face-up one


def draw_seats(
    picture: Image.Image, plan: Layout, view: PublicView, labels: Sequence[Label], words: Catalog
) -> None:
    names = short_names(labels, _SMALLEST_NAME, [_name_room(plan.plate, who) for who in labels])
    taker = view.history[-1].seat if view.history and view.history[-1].taken else None
    for number, (corner, seat) in enumerate(zip(plan.corners, view.seats, strict=True)):
        painter = _SeatPainter(picture, plan.plate, *corner, highlighted=number == view.turn)
        painter.name(names[number], labels[number])
        if number not in view.places:
            painter.table_cards(seat)
            painter.hand(seat.hand, FIRE if number == taker else WHITE)
        elif view.stalled and seat.cards:
            painter.place(words("picture.tied"), won=False)
        else:
            place = view.places.index(number) + 1
            painter.place(words("picture.place", n=place), won=place == 1)


def _name_room(plate: SeatLayout, label: Label) -> int:
    return plate.name_room - (plate.name_size if label.computer or label.away else 0)


class _SeatPainter:
    """Paints one seat. The mover's is highlighted: gold, with all its writing in black."""

    def __init__(
        self, picture: Image.Image, plate: SeatLayout, x: int, y: int, highlighted: bool
    ) -> None:
        self._picture, self._plate, self._x, self._y, self._highlighted = (
            picture,
            plate,
            x,
            y,
            highlighted,
        )
        self._background = GOLD if highlighted else PLATE
        if highlighted:
            self._paste(_highlight(plate), plate.width / 2, plate.height / 2)

    def name(self, name: str, label: Label) -> None:
        plate, (x, y) = self._plate, self._plate.name
        size = size_to_fit(name, plate.name_size, _name_room(plate, label))
        if label.computer or label.away:
            mark = _mark(label.away, plate.name_size, self._ink(GREY), self._background)
            self._paste(mark, x - width_of(name, size) / 2, y)
            x += plate.name_size // 2
        self._write(name, x, y, size, GREY if label.away else WHITE)

    def table_cards(self, seat: Seat) -> None:
        size, step, (x, y) = self._plate.card, self._plate.card_step, self._plate.first_card
        for slot, card in zip_longest(range(HAND_SIZE), seat.up[:HAND_SIZE]):
            if card or slot in seat.down:
                stack = _stack(card, slot in seat.down, size, self._background)
                self._paste(stack, x + slot * step, y + _FACE_DOWN_OFFSET / 2)

    def hand(self, count: int, ink: Colour) -> None:
        (width, height), (x, y) = self._plate.card, self._plate.hand
        if count:
            self._paste(_fan(width, min(count, 3), self._background), x, y - height * 0.25)
            size = size_to_fit(str(count), round(height * 0.56), width)
            self._write(str(count), x, y + height * 0.3, size, ink)

    def place(self, text: str, won: bool) -> None:
        plate = self._plate
        x, y = (plate.first_card[0] + plate.hand[0]) // 2, plate.hand[1]
        size = size_to_fit(text, round(plate.card[1] * 0.7), plate.card_step * 3)
        if won:
            self._paste(
                _crown(size, self._ink(GOLD), self._background), x - width_of(text, size) / 2, y
            )
            x += size * 2 // 3
        self._write(text, x, y, size, GOLD if won else GREY)

    def _ink(self, colour: Colour) -> Colour:
        return BLACK if self._highlighted else colour

    def _paste(self, sprite: Sprite, x: float, y: float) -> None:
        sprite.paste_onto(self._picture, self._x + x, self._y + y)

    def _write(self, text: str, x: float, y: float, size: int, ink: Colour) -> None:
        write(self._picture, self._x + x, self._y + y, text, size, self._ink(ink), self._background)


@cache
def _highlight(plate: SeatLayout) -> Sprite:
    canvas = Canvas(plate.width, plate.height)
    canvas.box((0, 0, plate.width, plate.height), PLATE_RADIUS, GOLD)
    return canvas.sprite(BLACK)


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


@cache
def _mark(away: bool, size: int, ink: Colour, background: Colour) -> Sprite:
    canvas, shape = Canvas(size, size), shapes.moon if away else shapes.robot
    shape(canvas, size * 0.42, size * 0.46, size * 0.78, ink, background)
    return canvas.sprite(background)


@cache
def _crown(size: int, ink: Colour, background: Colour) -> Sprite:
    canvas = Canvas(size, size)
    shapes.crown(canvas, size / 2, size / 2, size * 0.9, ink)
    return canvas.sprite(background)
