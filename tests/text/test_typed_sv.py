"""What Swedish players type, read with the real catalogue."""

import pytest

from danish.engine import FACE, PRESETS
from danish.i18n import LANGUAGES, catalog_for
from danish.text.typed import read_swap

from .positions import aiming, facing, outcome

SWEDISH = LANGUAGES["sv"]
LEADING = facing(hand="2C 3C 3D 9D 9H 9S 10C JC JD QC QH KC KS KH AH AS JK")
STUCK = facing("KD", hand="4S 5C", stock="6C", rules=PRESETS["vandtia"])
BLIND = facing(hand="", down="4S 5C 6D")


def test_discords_locale_finds_swedish():
    assert catalog_for("sv-SE") is SWEDISH


def test_swedish_ordinals():
    assert " ".join(map(SWEDISH.ordinal, (1, 2, 3, 11, 12, 21))) == "1:a 2:a 3:e 11:e 12:e 21:a"


@pytest.mark.parametrize(
    ("text", "view", "move"),
    [
        ("två kungar", LEADING, "2xK"),
        ("jag lägger kungen", LEADING, "1xK"),
        ("alla mina kungar", LEADING, "3xK"),
        ("Kn", LEADING, "1xJ"),
        ("kn kn", LEADING, "2xJ"),
        ("D D", LEADING, "2xQ"),
        ("E", LEADING, "1xA"),
        ("2 E", LEADING, "2xA?"),
        ("K E", LEADING, "mixed_ranks"),
        ("båda knektarna", LEADING, "2xJ"),
        ("hjärter dam", LEADING, "1xQ"),
        ("ett ess", LEADING, "1xA"),
        ("två ess", LEADING, "2xA"),
        ("ett par damer", LEADING, "2xQ"),
        ("triss i nior", LEADING, "3x9"),
        ("två treor", LEADING, "2x3"),
        ("tva treor", LEADING, "2x3"),
        ("en tvåa", LEADING, "1x2"),
        ("tvåan", LEADING, "1x2"),
        ("lägg en tia!", LEADING, "1x10"),
        ("10:an", LEADING, "1x10"),
        ("2 st 9", LEADING, "2x9"),
        ("två 9:or", LEADING, "2x9"),
        ("alla 9or", LEADING, "3x9"),
        ("9:or", LEADING, "2x9 or 3x9?"),
        ("ru 9", LEADING, "1x9"),
        ("9d", LEADING, "1x9"),
        ("9 9", LEADING, "2x9"),
        ("2x9", LEADING, "2x9"),
        ("kung", LEADING, "1xK"),
        ("joker", LEADING, "1xJK"),
        ("jag tar upp högen", STUCK, "take"),
        ("plocka upp", STUCK, "take"),
        ("jag chansar", STUCK, "chance"),
        ("dra ett kort från leken", STUCK, "chance"),
        ("ta ett chanskort", STUCK, "chance"),
        ("ta leken", STUCK, "take or chance?"),
        ("vänd det i mitten", BLIND, "flip 2"),
        ("vänd upp trean", BLIND, "flip 3"),
        ("det högra", BLIND, "flip 3"),
        ("dolt 1", BLIND, "flip 1"),
        ("jag pekar på Marco", aiming(), "aim #2"),
        ("ge högen till Marco", aiming(), "aim #2"),
    ],
)
def test_swedish_moves(text, view, move):
    assert outcome(text, view, SWEDISH) == move


@pytest.mark.parametrize("text", ["okej", "jag är redo", "färdig", SWEDISH("hand.suggest_ready")])
def test_swedish_for_ready(text):
    assert read_swap(text, LEADING, SWEDISH) is None


@pytest.mark.parametrize(
    "text", ["A K 2", "E K 2", "byt sexan mot kungen", SWEDISH("hand.suggest_up", cards="2 K A")]
)
def test_swedish_swaps(text):
    cards = read_swap(text, facing(hand="QC KD 5C", up="AH 2C 6S"), SWEDISH)
    assert sorted(FACE[card] for card in cards) == ["2", "A", "K"]
