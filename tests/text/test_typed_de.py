"""What German speakers type, read with the real catalogue."""

import pytest

from danish.engine import FACE, PRESETS
from danish.i18n import LANGUAGES
from danish.text.typed import read_swap

from .positions import aiming, facing, outcome
from .test_typed_languages import HAND

GERMAN = LANGUAGES["de"]
LEADING = facing(hand=f"{HAND} JK")
STUCK = facing("KD", hand="4C 5D", stock="6C", rules=PRESETS["vandtia"])
BLIND = facing(hand="", down="4C 5D 6H")


@pytest.mark.parametrize(
    ("text", "view", "move"),
    [
        ("B", LEADING, "1xJ"),
        ("D D", LEADING, "2xQ"),
        ("2x9", LEADING, "2x9"),
        ("Joker", LEADING, "1xJK"),
        ("ich lege den Buben", LEADING, "1xJ"),
        ("zwei Buben", LEADING, "2xJ"),
        ("2 Buben", LEADING, "2xJ"),
        ("zwei Damen legen", LEADING, "2xQ"),
        ("Kreuz König", LEADING, "1xK"),
        ("Herzdame", LEADING, "1xQ"),
        ("das Ass", LEADING, "1xA"),
        ("alle Asse", LEADING, "2xA"),
        ("ein Paar Neunen", LEADING, "2x9"),
        ("'ne Neun", LEADING, "1x9"),
        ("2 9er", LEADING, "2x9"),
        ("2 mal 9", LEADING, "2x9"),
        ("Stapel aufnehmen", STUCK, "take"),
        ("ich nehme den Stapel auf", STUCK, "take"),
        ("Karten aufnehmen", STUCK, "take"),
        ("ich nehm's", STUCK, "take"),
        ("vom Talon ziehen", STUCK, "chance"),
        ("aufdecken", BLIND, "flip 1"),
        ("deck die mittlere auf", BLIND, "flip 2"),
        ("die mittlere aufdecken", BLIND, "flip 2"),
        ("Karte 3 umdrehen", BLIND, "flip 3"),
        ("2 aufdecken", LEADING, "too_soon_to_flip"),
        ("Marco wählen", aiming(), "aim #2"),
        ("rechts", BLIND, "flip 3"),
        ("ich zeige auf Marco", aiming(), "aim #2"),
    ],
)
def test_a_typed_move_is_understood(text, view, move):
    assert outcome(text, view, GERMAN) == move


@pytest.mark.parametrize("umlauts", [("ä", "ö", "ü"), ("ae", "oe", "ue"), ("a", "o", "u")])
@pytest.mark.parametrize(
    ("text", "view", "move"),
    [
        ("ich möchte beide Könige legen", LEADING, "2xK"),
        ("ein Pärchen Damen", LEADING, "2xQ"),
        ("zwei Fünfen", facing(hand="5C 5D 9H"), "2x5"),
        ("auf gut Glück ziehen", STUCK, "chance"),
        ("ich wähle Marco", aiming(), "aim #2"),
    ],
)
def test_umlauts_may_be_spelt_any_way(text, view, move, umlauts):
    spelt = text.translate(dict(zip(map(ord, "äöü"), umlauts, strict=True)))
    assert outcome(spelt, view, GERMAN) == move


def test_the_swap_understands_what_it_suggests():
    view = facing(hand="QC KD 5C", up="AH 2C 6S")
    assert read_swap(GERMAN("hand.suggest_ready"), view, GERMAN) is None
    for text in (
        GERMAN("hand.suggest_up", cards="A D 2"),
        "tausche 6 gegen Dame",
        "6 mit D tauschen",
    ):
        assert sorted(FACE[card] for card in read_swap(text, view, GERMAN)) == ["2", "A", "Q"]
