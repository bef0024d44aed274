"""What French players type, read with the real catalogue."""

import pytest

from danish.engine import FACE, PRESETS
from danish.i18n import LANGUAGES
from danish.text.typed import read_swap

from .positions import aiming, facing, outcome

FRENCH = LANGUAGES["fr"]
LEADING = facing(hand="3C 3D 9D 9H 9S 10C JC JD QC QH KC KS KH AH AS JK")
STUCK = facing("KD", hand="4S 5C", stock="6C", rules=PRESETS["vandtia"])
BLIND = facing(hand="", down="4S 5C 6D")


@pytest.mark.parametrize(
    ("text", "view", "move"),
    [
        ("deux rois", LEADING, "2xK"),
        ("je joue le roi", LEADING, "1xK"),
        ("tous mes rois", LEADING, "3xK"),
        ("RR", LEADING, "2xK"),
        ("V", LEADING, "1xJ"),
        ("D D", LEADING, "2xQ"),
        ("les deux valets", LEADING, "2xJ"),
        ("dame de cœur", LEADING, "1xQ"),
        ("l'as", LEADING, "1xA"),
        ("une paire d’as", LEADING, "2xA"),
        ("un brelan de neuf", LEADING, "3x9"),
        ("deux trois", LEADING, "2x3"),
        ("10 tr", LEADING, "1x10"),
        ("je pose un dix !", LEADING, "1x10"),
        ("9 9", LEADING, "2x9"),
        ("2x9", LEADING, "2x9"),
        ("roi", LEADING, "1xK"),
        ("joker", LEADING, "1xJK"),
        ("je ramasse le tas", STUCK, "take"),
        ("je prends", STUCK, "take"),
        ("je tente la pioche", STUCK, "chance"),
        ("prends la pioche", STUCK, "take or chance?"),
        ("retourne celle du milieu", BLIND, "flip 2"),
        ("la 3ème", BLIND, "flip 3"),
        ("je vise Marco", aiming(), "aim #2"),
    ],
)
def test_french_moves(text, view, move):
    assert outcome(text, view, FRENCH) == move


@pytest.mark.parametrize("text", ["ok", "je suis prête", "c’est bon", FRENCH("hand.suggest_ready")])
def test_french_for_ready(text):
    assert read_swap(text, LEADING, FRENCH) is None


@pytest.mark.parametrize(
    "text", ["A K 2", "échange le 6 contre le roi", FRENCH("hand.suggest_up", cards="2 K A")]
)
def test_french_swaps(text):
    cards = read_swap(text, facing(hand="QC KD 5C", up="AH 2C 6S"), FRENCH)
    assert sorted(FACE[card] for card in cards) == ["2", "A", "K"]
