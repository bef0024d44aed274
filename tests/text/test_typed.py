from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from danish.engine import (
    DANISH,
    PRESETS,
    IllegalMove,
    Reason,
    apply,
    legal_moves,
    position,
    read_move,
    why_illegal,
)
from danish.i18n import LANGUAGES
from danish.text.choices import label, spell
from danish.text.suggestions import suggest
from danish.text.typed import Ambiguous, Unreadable, read, read_swap
from tests.games import positions

NAMES = ("Ann", "Marco", "María", "9")
HAND = "2C 3C 3D 3H 8C 9C 9H 9S 10D KC JK"


def facing(pile, hand=HAND, rules=DANISH):
    hands = [hand.split(), ["4C"], ["4D"], [*pile.split(), "4H"]]
    state = position(rules, hands, [[]] * 4, [[]] * 4, first=3 if pile else 0)
    return (apply(state, read_move(f"play {pile}")) if pile else state).view(0)


SPELLINGS = {
    "9C 9H": "9 9|2x9|99|9,9| 2 X 9 |2×9|two nines|due nove|nine nine|pair of 9s|coppia di nove",
    "9H 9S": "9h 9s|9H,9S|9h9s|9♥️ 9♠|play 9H 9S|9 cuori e 9 di picche",
    "9C": "9|nine|NOVE|９|9f",
    "KC": "K|k|re|Re|king|a king|gioco il re",
    "JK": "jolly|JOKER|jk|🃏",
    "10D": "10|T|t|ten|dieci|10d",
    "3C 3D": "3 3|2x3",
    "8C JK": "8 jolly|jk 8",
}


@pytest.mark.parametrize(
    ("text", "cards"),
    [(text, cards) for cards, texts in SPELLINGS.items() for text in texts.split("|")],
)
def test_spellings(text, cards):
    assert read(text, facing(""), NAMES) == read_move(f"play {cards}")


def test_a_bare_rank_plays_the_fewest_that_answer():
    assert read("9", facing("5C 5D"), NAMES) == read_move("play 9C 9H")
    assert read("3", facing("5C 5D"), NAMES) == read_move("play 3C")
    for exact in ("1x9", "9h"):
        with pytest.raises(IllegalMove, match=Reason.TOO_FEW):
            read(exact, facing("5C 5D"), NAMES)


@pytest.mark.parametrize("text", ["take", "pick up the pile", "Raccogli la pila"])
def test_taking(text):
    assert read(text, facing("AC", "4S"), NAMES) == read_move("take")


def test_a_count_written_backwards_is_not_a_bare_rank():
    with pytest.raises(IllegalMove):
        read("9x1", facing("5C 5D"), NAMES)


@pytest.mark.parametrize(
    ("pile", "text", "meant"),
    [
        ("", "2 9", ["2x9"]),
        ("", "9x2", ["2x9"]),
        ("", "tre tre", ["2x3", "3x3"]),
        ("", "3s", ["1x3", "2x3", "3x3"]),
        ("5C 5D", "8", ["1x8 1xJK"]),
    ],
)
def test_ambiguous_text_gets_a_question(pile, text, meant):
    with pytest.raises(Ambiguous) as question:
        read(text, facing(pile), NAMES)
    assert [spell(move) for move in question.value.moves] == meant


def test_aiming_by_name():
    start = position(
        PRESETS["ace_nine"], [["AC", "4C"], ["4D"], ["4H"], ["4S"]], [[]] * 4, [[]] * 4
    )
    view = apply(start, read_move("play AC")).view(0)
    for text, seat in [
        ("marco", 1),
        ("aim MARIA", 2),
        ("@Marco", 1),
        ("9", 3),
        ("aim #2", 1),
        ("pick marco", 1),
    ]:
        assert read(text, view, NAMES).seat == seat
    with pytest.raises(Ambiguous):
        read("mar", view, NAMES)
    with pytest.raises(IllegalMove, match=Reason.BAD_TARGET):
        read("aim ann", view, NAMES)
    with pytest.raises(IllegalMove, match=Reason.MUST_AIM):
        read("arc", view, NAMES)


def test_swapping():
    view = position(DANISH, [["4C", "5C", "AD"], ["6C"]], [["KC", "AC", "2C"], []], [[], []]).view(
        0
    )
    assert [read_swap(text, view) for text in ("ready", "Pronto!", "OK")] == [None] * 3
    for text in ("a a 2", "Face up: 2 A A", "Scoperte: 2 A A"):
        assert sorted(read_swap(text, view)) == ["2C", "AC", "AD"]
    for text in ("swap 4 K", "scambia re con 4"):
        assert sorted(read_swap(text, view)) == ["2C", "4C", "AC"]
    for text in ("9 9 9", "K", "swap 4 5", ""):
        with pytest.raises(Unreadable):
            read_swap(text, view)


@pytest.mark.parametrize("seed", range(8))
def test_every_suggestion_is_accepted_by_its_value_and_by_its_label(seed):
    for state in islice(positions(seed), 0, 600, 4):
        if state.public.turn is None:
            continue
        view, names = state.view(state.public.turn), [f"P {n}" for n in range(len(state.hands))]
        for move in legal_moves(view):
            assert read(spell(move), view, names) == move
            for words in LANGUAGES.values():
                assert read(label(view.public, move, names, words), view, names) == move


def test_any_text_gives_a_legal_move_or_a_clear_error():
    rng = Random(0)
    pieces = [*"2389jkqatxXhsc#@-²٣½\x00\ud800 ,·→♥🃏"]
    pieces += ["10", "flip ", "aim ", "take", "swap ", "up ", "jolly", "99999", " due "]
    views = [s.view(s.public.turn) for seed in range(6) for s in list(positions(seed))[:-1:7]]
    moves = 0
    for _ in range(4000):
        view, text = rng.choice(views), "".join(rng.choices(pieces, k=rng.choice([1, 2, 3, 5, 60])))
        names = [f"P{n}" for n in range(len(view.public.seats))]
        assert len(suggest(text, view, names, LANGUAGES["en"])) <= 25
        with suppress(Unreadable):
            read_swap(text, view)
        with suppress(Unreadable, Ambiguous, IllegalMove):
            assert why_illegal(view, read(text, view, names)) is None
            moves += 1
    assert moves > 25
