"""What people type in Spain and Latin America, read with the real catalogue."""

import pytest

from danish.engine import PRESETS
from danish.i18n import catalog_for
from danish.text.typed import read_swap

from .positions import aiming, facing, outcome

SPANISH = catalog_for("es-419")
LEADING = facing()
STUCK = facing("KD", hand="4S 5S")
MAY_CHANCE = facing("KD", hand="4S 5S", stock="6C 6D 6H", rules=PRESETS["vandtia"])
BLIND = facing(hand="", down="5C 6C 7C")


@pytest.mark.parametrize(
    ("text", "view", "expected"),
    [
        ("dos reyes", LEADING, "2xK"),
        ("tiro el as", LEADING, "1xA"),
        ("un par de nueves", LEADING, "2x9"),
        ("pareja de damas", LEADING, "2xQ"),
        ("tercia de nueves", LEADING, "3x9"),
        ("todos los treses", LEADING, "3x3"),
        ("echo los dos reyes", LEADING, "2xK"),
        ("un dos", LEADING, "1x2"),
        ("reina de tréboles", LEADING, "1xQ"),
        ("¡Comodín!", LEADING, "1xJK"),
        ("joker", LEADING, "1xJK"),
        ("9 9", LEADING, "2x9"),
        ("2x9", LEADING, "2x9"),
        ("el diez, por favor", LEADING, "1x10"),
        ("no juego el rey", LEADING, "unreadable"),
        ("me la llevo", STUCK, "take"),
        ("cojo el montón", STUCK, "take"),
        ("agarro el pozo", STUCK, "take"),
        ("pruebo suerte", MAY_CHANCE, "chance"),
        ("robo del mazo", MAY_CHANCE, "chance"),
        ("robo", MAY_CHANCE, "unreadable"),
        ("destapo la segunda", BLIND, "flip 2"),
        ("volteo la de la derecha", BLIND, "flip 3"),
        ("señalo a Marco", aiming(), "aim #2"),
    ],
)
def test_what_a_player_types(text, view, expected):
    assert outcome(text, view, SPANISH) == expected


def test_both_regions_are_ready_with_the_word_on_screen():
    assert catalog_for("es-ES") is SPANISH
    assert read_swap(SPANISH("hand.suggest_ready"), facing(up="AH 2D 6S"), SPANISH) is None
