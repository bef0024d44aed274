import zlib
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise, product
from math import atan2, tau

import pytest
from PIL import Image, ImageChops

from danish.engine import (
    DANISH,
    MAX_SEATS,
    MIN_SEATS,
    OVERTIME,
    STALEMATE,
    Chance,
    Demand,
    Effect,
    Event,
    Flip,
    Play,
    PublicView,
    Seat,
    Take,
)
from danish.i18n import LANGUAGES, Catalog, catalog_for
from danish.render.banner import banner_for
from danish.render.fonts import MAIN, font_for
from danish.render.layout import CENTRE_HEIGHT, CENTRE_WIDTH, WIDTH, layout
from danish.render.names import Label
from danish.render.palette import CHALK, GOLD, PLATE
from danish.render.table import draw_table
from tests.positions import positions

ENGLISH = catalog_for("en")
SEAT = Seat(3, ("4H", "10S", "JK"), (0, 1, 2))
OUT, BLIND = Seat(0, (), ()), Seat(0, (), (0, 2))
PAIR = Event(0, Play(("9H", "9S")), "hand", None, 1, ("9H", "9S"))
TABLE = PublicView(
    DANISH,
    (SEAT,) * 4,
    12,
    1,
    pile=("5C", "9H", "9S"),
    demand=Demand("9", 2, False),
    history=(PAIR,),
)


def labels(seats):
    return [Label(f"Player {seat}", "user") for seat in range(seats)]


def drawn(view, names=None, words=ENGLISH):
    picture = draw_table(view, names or labels(len(view.seats)), words)
    return Image.open(BytesIO(picture)).convert("RGB")


def boxes(seats):
    plan = layout(seats)
    return [(x, y, x + plan.plate.width, y + plan.plate.height) for x, y in plan.corners]


def written(view, names=None):
    """The words that the picture takes from the catalogue."""
    said = []

    class Recording(Catalog):
        def __call__(self, key, /, **values):
            said.append(ENGLISH(key, **values))
            return said[-1]

        def ordinal(self, n):
            said.append(ENGLISH.ordinal(n))
            return said[-1]

    drawn(view, names, words=Recording("en", {}))
    return said


def with_first_seat(seat, **changes):
    return TABLE._replace(seats=(seat, SEAT, SEAT, SEAT), **changes)


@pytest.mark.parametrize("seats", range(MIN_SEATS, MAX_SEATS + 1))
def test_seats_go_once_round_anticlockwise_and_never_overlap(seats):
    height, plates = layout(seats).height, boxes(seats)
    assert len(plates) == seats and height < WIDTH * (0.5 if seats <= 6 else 0.7)
    assert all(x0 > 0 and y0 > 0 and x1 < WIDTH and y1 < height for x0, y0, x1, y1 in plates)
    x, y, across, down = WIDTH / 2, layout(seats).centre_y, CENTRE_WIDTH / 2, CENTRE_HEIGHT / 2
    for a, b in combinations([*plates, (x - across, y - down, x + across, y + down)], 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
    angles = [atan2(height - y0 - y1, x0 + x1 - WIDTH) for x0, y0, x1, y1 in plates]
    turned = sum((b - a) % tau for a, b in pairwise([*angles, angles[0]]))
    assert turned == pytest.approx(tau)


@pytest.mark.parametrize(("seed", "seats"), list(enumerate([2, 3, 5, 8, 16])))
def test_through_a_game_pictures_are_small_and_only_the_mover_is_lit(seed, seats):
    states = list(positions(seed, players=seats))
    for step, state in enumerate(states[:: -len(states) // 12]):
        words = catalog_for("it" if step % 2 else "en")
        picture = draw_table(state.public, labels(seats), words)
        assert len(picture) <= 50_000
        image = Image.open(BytesIO(picture)).convert("RGB")
        grounds = [image.getpixel((x + 2, y + 16)) for x, y, _, _ in boxes(seats)]
        assert grounds == [GOLD if seat == state.public.turn else PLATE for seat in range(seats)]


@pytest.mark.parametrize("seats", [2, 5, 8, 16])
def test_the_widest_name_and_hand_stay_on_their_own_plate(seats):
    view = TABLE._replace(seats=(SEAT,) * seats)
    wide = view._replace(seats=(SEAT._replace(hand=188), *view.seats[1:]))
    names = [
        Label("Ẳ" + "W" * 31 + " (2)", "user", computer=True, last_loser=True),
        *labels(seats)[1:],
    ]
    left, top, right, bottom = ImageChops.difference(drawn(view), drawn(wide, names)).getbbox()
    x0, y0, x1, y1 = boxes(seats)[0]
    assert x0 < left and y0 < top and right < x1 and bottom < y1


def test_every_public_fact_changes_the_picture():
    views = [
        TABLE,
        TABLE._replace(turn=2),
        TABLE._replace(stock=11),
        TABLE._replace(direction=-1),
        TABLE._replace(pile=("6C", "9H", "9S")),
        TABLE._replace(pile=("4D", *TABLE.pile)),
        TABLE._replace(history=(PAIR._replace(cards=("9S",)),)),
        TABLE._replace(demand=Demand("9", 1, False)),
        TABLE._replace(demand=Demand("9", 2, True)),
        TABLE._replace(demand=Demand("Q", 2, False)),
        TABLE._replace(idle=90),
        TABLE._replace(idle=91),
        with_first_seat(SEAT._replace(hand=4)),
        with_first_seat(SEAT._replace(up=("4D", "10S", "JK"))),
        with_first_seat(SEAT._replace(down=(0, 1))),
        with_first_seat(OUT, places=(0,)),
    ]
    pictures = [draw_table(view, labels(4), ENGLISH) for view in views]
    marks = {"computer": True, "away": True, "left": True, "last_loser": True, "place": 1}
    for mark, value in [*marks.items(), *product(("face", "reaction"), "🦊😂")]:
        first = Label("Player 0", "user", **{mark: value})
        pictures.append(draw_table(TABLE, [first, *labels(4)[1:]], ENGLISH))
    assert len(set(pictures)) == len(pictures)
    assert draw_table(TABLE, labels(4), ENGLISH) == pictures[0]


@pytest.mark.parametrize("direction", [1, -1])
def test_anticlockwise_points_left_along_the_top(direction):
    image = drawn(TABLE._replace(direction=direction))

    def arrow(left):
        return sum(
            image.getpixel((x, y)) == CHALK for x in range(left, left + 14) for y in range(32)
        )

    # An arrowhead is thin at its point.
    assert (arrow(WIDTH // 2 - 14) < arrow(WIDTH // 2)) == (direction == 1)


def test_an_emoji_in_a_name_is_drawn_in_colour():
    def pinks(name):
        plate = drawn(TABLE, [Label(name), *labels(4)[1:]]).crop(boxes(4)[0])
        return {colour: n for n, colour in plate.getcolors()}.get((0xF4, 0xAB, 0xBA), 0)

    assert pinks("Giulia 🌸") > 100 > pinks("Giulia")


def test_the_picture_is_the_same_without_isal(monkeypatch):
    fast = drawn(TABLE)
    monkeypatch.setattr("danish.render.png.compress", zlib.compress)
    assert drawn(TABLE) == fast


def emptied(event):
    return TABLE._replace(pile=(), demand=None, history=(event,))


@pytest.mark.parametrize(
    ("view", "text"),
    [
        (TABLE, "| or higher"),
        (TABLE._replace(demand=Demand("7", 1, True)), "| or lower"),
        (TABLE._replace(demand=Demand("A", 1, False)), "Needs |"),
        (TABLE._replace(demand=Demand("A", 1, True)), "| or lower"),
        (TABLE._replace(demand=None), "Anything goes"),
        (with_first_seat(OUT, turn=0, places=(0,), aiming=True), "Picking who’s next"),
        (TABLE._replace(turn=None, places=(2, 0, 1, 3)), "Game over"),
        (TABLE._replace(turn=None, places=(2, 0, 1, 3), stalled=True), "Stalemate"),
        (emptied(PAIR._replace(burned=TABLE.pile)), "Burned!"),
        (TABLE._replace(aiming=True, effect=Effect(aims=True, gives=True)), "Who gets the pile?"),
        (emptied(PAIR._replace(gives=True, receiver=1, given=TABLE.pile)), "Given away"),
        (emptied(Event(0, Chance(), "stock", None, 1, ("4C",), TABLE.pile)), "Missed!"),
        (emptied(Event(0, Take("4C"), "up", None, 1, taken=("9H", "4C"))), "Picked up"),
        (emptied(Event(0, Take(), "hand", None, 1, taken=TABLE.pile)), "Picked up"),
        (emptied(Event(0, Flip(0), "down", None, 1, ("4C",), TABLE.pile)), "Missed!"),
    ],
)
def test_the_picture_says_what_is_going_on(view, text):
    assert text in written(view)


@pytest.mark.parametrize(
    ("pile", "count", "powers", "banner"),
    [
        ("9H", 1, DANISH.powers, ("Flip: | or higher", ("9",))),
        ("9H 9S", 2, DANISH.powers, ("Flip: needs a wild", ())),
        ("9D 9H 9S", 2, DANISH.powers, ("Flip: | or a wild", ("9",))),
        ("9D 9H 9S", 3, (), ("Flip: needs |", ("9",))),
        ("9H 9S", 2, (), ("No flip can answer", ())),
    ],
)
def test_a_flip_is_asked_only_for_what_one_card_can_do(pile, count, powers, banner):
    rules, demand = replace(DANISH, powers=powers), Demand("9", count, False)
    view = with_first_seat(BLIND, turn=0, pile=tuple(pile.split()), demand=demand, rules=rules)
    assert banner_for(view, ENGLISH) == banner


@pytest.mark.parametrize(
    ("label", "text"),
    [
        (Label("Bo", place=1), "1st"),
        (Label("Bo", left=True, place=1), "1st"),
        (Label("Bo", left=True), "Left"),
        (Label("Bo", away=True), "No cards"),
    ],
)
def test_going_out_shows_only_a_place_that_stands(label, text):
    said = written(with_first_seat(OUT, places=(0,)), [label, *labels(4)[1:]])
    assert {"1st", "Left", "No cards"}.intersection(said) == {text}


def test_recorded_places_end_the_game_wherever_the_cards_stand():
    names = [Label(name, place=place) for name, place in zip("abcd", (4, 1, 1, 3), strict=True)]
    said = written(TABLE._replace(history=()), names)
    assert said[-5:] == ["Game over", "4th", "Tied", "Tied", "3rd"]
    assert GOLD not in [drawn(TABLE, names).getpixel((x + 2, y + 16)) for x, y, *_ in boxes(4)]


def test_the_countdown_shows_for_the_last_twenty_moves():
    older = TABLE._replace(keeps_stalemate=True)
    assert written(older._replace(idle=STALEMATE - 21)) == written(TABLE)
    assert "Stalemate in 20" in written(older._replace(idle=STALEMATE - 20))
    assert written(older._replace(idle=OVERTIME - 1)) == written(TABLE)


def test_overtime_is_counted_down_and_then_shown():
    assert written(TABLE._replace(idle=OVERTIME - 11)) == written(TABLE)
    assert "Overtime in 10" in written(TABLE._replace(idle=OVERTIME - 10))
    assert "Overtime" in written(TABLE._replace(overtime=True))
    assert "Overtime" not in written(TABLE._replace(overtime=True, turn=None))


def test_a_pick_up_in_overtime_shows_the_card_that_left_the_game():
    def after(discarded):
        take = Event(1, Take(), "hand", None, 0, discarded=discarded)
        return TABLE._replace(pile=(), demand=None, overtime=True, history=(PAIR, take))

    assert "Picked up" in written(after(("9S",)))
    assert drawn(after(("9S",))) != drawn(after(("KS",)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_letter_that_a_language_puts_in_pictures(language):
    for key, entry in LANGUAGES[language].entries.items():
        if key.startswith("picture."):
            text = entry if isinstance(entry, str) else " ".join(entry.values())
            assert {font_for(character) for character in text} == {MAIN}, key
