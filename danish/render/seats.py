"""Each seat: the name, the cards on the table and the size of the hand, or else the place."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from danish.engine import Card, PublicView, Seat
from danish.i18n import Words

from . import cards, shapes
from .layout import Layout, Plate
from .lettering import size_to_fit, width_of, write
from .names import Label, short_names
from .palette import BLACK, FIRE, GOLD, GREY, PLATE, WHITE, Colour
from .sketch import Sketch, Sprite

PLATE_RADIUS = 14
_SMALLEST_NAME = 22  # a long name shrinks this far before it is cut
_PEEK = 7  # how much of a face-down card shows under a face-up one


def draw_seats(
    picture: Image.Image, plan: Layout, view: PublicView, labels: Sequence[Label], words: Words
) -> None:
    plate = plan.plate
    rooms = [_name_room(plate, label) for label in labels]
    names = short_names(labels, _SMALLEST_NAME, rooms)
    last = view.history[-1] if view.history else None
    for number, (x, y) in enumerate(plan.corners):
        seat, ground = view.seats[number], GOLD if number == view.turn else PLATE
        if ground == GOLD:
            _spotlight(plate).put(picture, x + plate.width / 2, y + plate.height / 2)
        _name(picture, x, y, plate, names[number], labels[number], ground)
        if number in view.places:
            _place(picture, x, y, plate, view, number, words, ground)
        else:
            _table_cards(picture, x, y, plate, seat, ground)
            took = bool(last and last.taken and last.seat == number)
            _hand(picture, x + plate.hand[0], y + plate.hand[1], plate, seat.hand, ground, took)


def _name_room(plate: Plate, label: Label) -> int:
    return plate.name_room - (plate.name_size if label.computer or label.away else 0)


def _name(
    picture: Image.Image, x: int, y: int, plate: Plate, name: str, label: Label, ground: Colour
) -> None:
    x, y = x + plate.name[0], y + plate.name[1]
    size = size_to_fit(name, plate.name_size, _name_room(plate, label))
    ink = BLACK if ground == GOLD else GREY if label.away else WHITE
    if label.computer or label.away:
        _mark(label.away, plate.name_size, ground).put(picture, x - width_of(name, size) / 2, y)
        x += plate.name_size // 2
    write(picture, x, y, name, size, ink, ground)


def _table_cards(
    picture: Image.Image, x: int, y: int, plate: Plate, seat: Seat, ground: Colour
) -> None:
    x, y = x + plate.first_card[0], y + plate.first_card[1]
    for slot in seat.down:
        _card(None, plate.card, ground).put(picture, x + slot * plate.card_step, y + _PEEK)
    for slot, card in enumerate(seat.up):
        _card(card, plate.card, ground).put(picture, x + slot * plate.card_step, y)


def _hand(
    picture: Image.Image, x: int, y: int, plate: Plate, count: int, ground: Colour, took: bool
) -> None:
    width, height = plate.card
    if count:
        _fan(width, min(count, 3), ground).put(picture, x, y - height * 0.25)
        text, ink = str(count), BLACK if ground == GOLD else FIRE if took else WHITE
        size = size_to_fit(text, round(height * 0.56), width)
        write(picture, x, y + height * 0.3, text, size, ink, ground)


def _place(
    picture: Image.Image,
    x: int,
    y: int,
    plate: Plate,
    view: PublicView,
    seat: int,
    words: Words,
    ground: Colour,
) -> None:
    place = view.places.index(seat) + 1
    tied = view.stalled and view.seats[seat].cards
    text = words("picture.tied") if tied else words("picture.place", n=place)
    x += (plate.first_card[0] + plate.hand[0]) // 2
    y += plate.hand[1]
    size = size_to_fit(text, round(plate.card[1] * 0.7), plate.card_step * 3.5)
    ink = BLACK if ground == GOLD else GREY
    if place == 1 and not tied:
        ink = BLACK if ground == GOLD else GOLD
        _crown(size, ink, ground).put(picture, x - size * 0.8, y)
        x += size // 2
    write(picture, x, y, text, size, ink, ground)


@cache
def _spotlight(plate: Plate) -> Sprite:
    sketch = Sketch(plate.width, plate.height)
    sketch.box((0, 0, plate.width, plate.height), PLATE_RADIUS, GOLD)
    return sketch.sprite(BLACK)


@cache
def _card(card: Card | None, size: tuple[int, int], ground: Colour) -> Sprite:
    return (cards.face(card, *size) if card else cards.back(*size)).sprite(ground)


@cache
def _fan(width: int, count: int, ground: Colour) -> Sprite:
    sketch, card = Sketch(width + 8, width), cards.back(width // 2, width * 2 // 3)
    for index in range(count):
        lean = index - (count - 1) / 2
        x, y = width / 2 + 4 + lean * width * 0.15, width / 2 + abs(lean) * width * 0.04
        sketch.add(card, x, y, -18 * lean if count > 1 else -12)
    return sketch.sprite(ground)


@cache
def _mark(away: bool, size: int, ground: Colour) -> Sprite:
    sketch, shape = Sketch(size, size), shapes.moon if away else shapes.robot
    shape(sketch, size * 0.42, size * 0.46, size * 0.78, BLACK if ground == GOLD else GREY, ground)
    return sketch.sprite(ground)


@cache
def _crown(size: int, ink: Colour, ground: Colour) -> Sprite:
    sketch = Sketch(size, size)
    shapes.crown(sketch, size / 2, size / 2, size * 0.9, ink)
    return sketch.sprite(ground)
