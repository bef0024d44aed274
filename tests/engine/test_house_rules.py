"""Where the options of record format 2 meet each other and the older rules."""

from random import Random

import pytest

from danish.engine import (
    DANISH,
    PRESETS,
    Chance,
    Power,
    Rules,
    Take,
    changes_from,
    forced_take,
    legal_moves,
    nearest_preset,
    read_move,
)
from danish.engine.dealing import begin, deal, position
from danish.engine.state import apply
from danish.players import baseline


def played(rules, hands, moves, up=("", "", ""), stock="", down="6C"):
    hands = [hand.split() for hand in hands]
    ups = [cards.split() for cards in up[: len(hands)]]
    state = position(Rules.from_json(rules), hands, ups, [down.split()] * len(hands), stock.split())
    for move in moves:
        state = apply(state, read_move(move))
    return state


def legal(state):
    return [str(move) for move in legal_moves(state.view(state.public.turn))]


def test_a_chance_that_turns_a_give_hands_the_pile_over():
    state = played({"chance": True, "jokers": "give"}, ["KC 4C 4D 4H", "5C 5D 5H"], [], stock="JK")
    state = apply(apply(state, read_move("play KC")), Chance())
    assert state.hands[0] == ("4C", "4D", "4H", "KC")
    assert (state.public.turn, state.public.pile, state.public.idle) == (1, (), 0)


def test_a_chance_obeys_the_count_and_makes_a_pick_up_a_choice():
    hands = ["9C 9D 4C 4D 4H", "5C"]
    state = played({"chance": True}, hands, ["play 9C 9D"], stock="AC KC")
    assert (legal(state), forced_take(state.view(1))) == (["chance", "take"], None)
    assert baseline.choose(state.view(1), Random(0)) == Chance()
    after = apply(state, Chance())
    assert (after.hands[1], after.stock) == (("5C", "9C", "9D", "AC"), ("KC",))


def test_the_last_opponent_is_not_given_the_pile_of_a_finished_game():
    state = played({"jokers": "give"}, ["KC 4C", "JK"], ["play KC", "play JK"], down="")
    assert (state.public.places, state.public.pile) == ((1, 0), ("KC",))


def test_a_mirror_has_no_give_to_repeat():
    state = played({"jokers": "give"}, ["JK", "3C", "5C"], ["play JK", "play 3C"])
    assert (state.public.turn, state.public.pile) == (2, ("3C",))


def test_a_joker_that_is_a_giving_8_still_reverses():
    state = played({"powers": {"8": "give"}}, ["JK", "4C", "5C"], ["play JK"])
    assert (state.public.turn, state.public.pile) == (2, ())


def test_a_short_play_may_complete_a_run_through_glass():
    rules = {"powers": {"5": "glass"}, "run_through_glass": True}
    state = played(rules, ["JC JD JH", "5C", "JS QC"], ["play JC JD JH", "play 5C"])
    assert legal(state) == ["play JS"]


def test_a_barred_burn_fails_when_flipped():
    state = played({"burn_on_lower": False}, ["7C", ""], ["play 7C", "flip 0"], down="10C")
    assert state.hands[1] == ("7C", "10C")


def test_one_face_up_rank_leaves_no_choice_and_the_baseline_takes_the_lowest():
    alike = played({"take_face_up": True}, ["AC", ""], ["play AC"], up=["", "5C 5D"])
    assert forced_take(alike.view(1)) == Take("5D")
    unlike = played({"take_face_up": True}, ["AC", ""], ["play AC"], up=["", "9C 8D JK"])
    assert (legal(unlike), forced_take(unlike.view(1))) == (["take 8D", "take JK", "take 9C"], None)
    assert baseline.choose(unlike.view(1), Random(0)) == Take("8D")


def test_a_wild_lower_card_still_opens():
    state = played({"wild_lower": True}, ["9C", "7C"], [])
    assert begin(state, 1).public.turn == 1


@pytest.mark.parametrize(("size", "players", "decks"), [(4, 5, 1), (5, 5, 2), (6, 4, 1), (6, 8, 2)])
def test_a_deck_is_added_if_the_deal_needs_it(size, players, decks):
    state = deal(DANISH.with_option("hand_size", size), players, Random(0))
    assert {(seat.hand, len(seat.up), len(seat.down)) for seat in state.public.seats} == {
        (size, 3, 3)
    }
    assert len(state.stock) == 54 * decks - (size + 6) * players


def test_the_nearest_preset_and_how_rules_differ_from_it():
    assert [nearest_preset(rules) for rules in PRESETS.values()] == list(PRESETS)
    # No card is glass, so that option changes nothing.
    rules = PRESETS["palace"].with_power("7", Power.LOWER).with_option("hand_size", 5)
    rules = rules.with_option("run_through_glass", True)
    assert nearest_preset(rules) == "palace"
    assert changes_from(PRESETS["palace"], rules) == (["7"], ["hand_size"])
