"""What Dutch players type, read with the real catalogue."""

import pytest

from danish.engine import FACE, PRESETS
from danish.i18n import LANGUAGES
from danish.text.typed import read_swap

from .positions import aiming, facing, outcome

DUTCH = LANGUAGES["nl"]
LEADING = facing(hand="3C 3D 9D 9H 9S 10C JC JD QC QH KC KS KH AH AS JK")
STUCK = facing("KD", hand="4S 5C", stock="6C", rules=PRESETS["vandtia"])
BLIND = facing(hand="", down="4S 5C 6D")


@pytest.mark.parametrize(
    ("text", "view", "move"),
    [
        ("twee heren", LEADING, "2xK"),
        ("ik speel de heer", LEADING, "1xK"),
        ("al mijn koningen", LEADING, "3xK"),
        ("twee heren opleggen", LEADING, "2xK"),
        ("HH", LEADING, "2xK"),
        ("B", LEADING, "1xJ"),
        ("V V", LEADING, "2xQ"),
        ("allebei de boeren", LEADING, "2xJ"),
        ("harten vrouw", LEADING, "1xQ"),
        ("schoppenaas", LEADING, "1xA"),
        ("een aas", LEADING, "1xA"),
        ("aas", facing(hand="4C AH"), "1xA"),
        ("een paar azen", LEADING, "2xA"),
        ("drie negens", LEADING, "3x9"),
        ("twee drieën", LEADING, "2x3"),
        ("twee drieen", LEADING, "2x3"),
        ("twee 9’s", LEADING, "2x9"),
        ("2 keer negen", LEADING, "2x9"),
        ("klaveren 10", LEADING, "1x10"),
        ("ik leg een tien op!", LEADING, "1x10"),
        ("één boer", LEADING, "1xJ"),
        ("9 9", LEADING, "2x9"),
        ("2x9", LEADING, "2x9"),
        ("9h", LEADING, "1x9"),
        ("a 9", LEADING, "1x9"),
        ("heer", LEADING, "1xK"),
        ("joker", LEADING, "1xJK"),
        ("ik pak de stapel", STUCK, "take"),
        ("stapel pakken", STUCK, "take"),
        ("raap op", STUCK, "take"),
        ("ik gok op de pot", STUCK, "chance"),
        ("pak de pot", STUCK, "take or chance?"),
        ("draai de middelste om", BLIND, "flip 2"),
        ("de 3e", BLIND, "flip 3"),
        ("ik kies Marco", aiming(), "aim #2"),
        ("geef aan Marco", aiming(), "aim #2"),
    ],
)
def test_dutch_moves(text, view, move):
    assert outcome(text, view, DUTCH) == move


@pytest.mark.parametrize("text", ["oké", "ik ben klaar", DUTCH("hand.suggest_ready")])
def test_dutch_for_ready(text):
    assert read_swap(text, LEADING, DUTCH) is None


@pytest.mark.parametrize(
    "text",
    ["A K 2", "A H 2", "ruil de 6 voor de heer", DUTCH("hand.suggest_up", cards="2 K A")],
)
def test_dutch_swaps(text):
    cards = read_swap(text, facing(hand="QC KD 5C", up="AH 2C 6S"), DUTCH)
    assert sorted(FACE[card] for card in cards) == ["2", "A", "K"]


@pytest.mark.parametrize("text", ["wijs Marco aan", "Marco aanwijzen"])
def test_words_may_follow_a_name(text):
    assert outcome(text, aiming(), LANGUAGES["nl"]) == "aim #2"
