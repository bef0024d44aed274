from random import Random

import pytest

from danish.engine import DANISH, PRESETS, Power, why_senseless
from danish.engine.dealing import begin, deal, position, swap


@pytest.mark.parametrize(
    ("players", "decks"), [(2, 1), (5, 1), (6, 2), (8, 2), (9, 3), (12, 3), (13, 4), (16, 4)]
)
def test_decks_for_the_table(players, decks):
    assert len(deal(DANISH, players, Random(0)).stock) == 54 * decks - 9 * players
    assert len(deal(PRESETS["classic"], players, Random(0)).stock) == 52 * decks - 9 * players


@pytest.mark.parametrize(
    ("hands", "dealer", "first"),
    [
        ([["5C"], ["2C", "4D"], ["3C", "6D"]], 1, 1),
        ([["4C"], ["9C"], ["4D"]], 0, 2),
        ([["4C"], ["9C"], ["4D"]], 2, 0),
        ([["9C"], ["JK"], ["10D"]], 1, 1),
        ([["2C"], ["3C"], ["10D"]], 1, 2),
    ],
)
def test_who_opens(hands, dealer, first):
    assert begin(position(DANISH, hands, [[]] * 3, [[]] * 3), dealer).public.turn == first


def test_a_swap_moves_only_that_seats_six_cards():
    state = position(DANISH, [["4C", "AC", "2C"], ["5D"]], [["5C", "6C", "KC"], []], [[], []])
    swapped = swap(state, 0, ["AC", "2C", "KC"])
    assert swapped.hands == (("4C", "5C", "6C"), ("5D",))
    assert swapped.public.seats[0].up == ("2C", "KC", "AC")
    for bad in (["AC", "2C"], ["AC", "AC", "2C"], ["AC", "2C", "5D"]):
        with pytest.raises(ValueError):
            swap(state, 0, bad)


def test_presets_make_sense_and_all_wild_does_not():
    assert [why_senseless(rules) for rules in PRESETS.values()] == [None] * len(PRESETS)
    rules = DANISH
    for rank in ["4", "5", "6", "7", "8", "9", "J", "Q", "K"]:
        rules = rules.with_power(rank, Power.RESET)
    assert why_senseless(rules) == "all_wild"
