from random import Random

import pytest

from benchmarks.train_swaps import fit
from danish.engine import DANISH, PRESETS
from danish.players import face_up, swaps
from danish.players.model import model_of

CARDS = ("4H", "5S", "6C", "QC", "QD", "KH")


@pytest.mark.parametrize("seats", [3, 8, 16])
def test_against_several_rivals_hard_keeps_a_pair_together(seats):
    assert {"QC", "QD"} <= set(face_up("hard", DANISH, CARDS, seats, Random(0)))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_choice_is_described_by_its_ranks_and_not_its_suits(preset):
    options = swaps.options(model_of(PRESETS[preset]), CARDS)
    assert options["4H", "5S", "QC"] == options["4H", "5S", "QD"] != options["4H", "QC", "QD"]
    assert all(0 <= feature < swaps.FEATURES for row in options.values() for feature in row)


@pytest.mark.soak
def test_training_finds_that_high_cards_belong_face_up():
    weights = fit([(DANISH, 3)], 150, Random(0))
    options = swaps.options(model_of(DANISH), CARDS)
    low, high = (sum(weights[feature] for feature in options[up]) for up in (CARDS[:3], CARDS[3:]))
    assert high > low
