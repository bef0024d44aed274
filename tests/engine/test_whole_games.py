"""What holds in every game, under any mix of powers and options."""

import json
from collections import Counter
from itertools import combinations, islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from danish.engine import (
    FACE,
    OPTIONS,
    Aim,
    Chance,
    Flip,
    Play,
    Power,
    Take,
    forced_take,
    foresee,
    lay,
    legal_moves,
    why_illegal,
)
from danish.engine.record import Record
from tests.engine.endings import SEEDS, dragged_out, set_aside
from tests.engine.strategies import rule_sets
from tests.positions import positions

LONGEST = 20_000


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(rule_sets, st.sampled_from([2, 3, 4, 5, 6, 9, 16]), st.integers(0, 2**16))
def test_every_game_keeps_the_invariants(rules, players, seed):
    game = list(islice(positions(seed, rules, players), LONGEST))
    no_card_appears_or_vanishes(game)
    the_mover_has_a_move_and_nobody_else_does(game)
    it_ends_with_every_seat_placed(game)
    its_record_replays_to_the_same_state(game)
    the_listed_moves_are_all_the_legal_ones(game)
    the_table_alone_foretells_a_move_that_is_not_blind(game)
    the_top_alone_foretells_the_next_top(game)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_that_is_dragged_out_still_has_one_loser(seed):
    game = dragged_out(seed)
    no_card_appears_or_vanishes(game)
    it_ends_with_every_seat_placed(game)
    its_record_replays_to_the_same_state(game)
    the_table_alone_foretells_a_move_that_is_not_blind(game)
    a_pick_up_in_overtime_discards_the_last_play(game)


def test_those_games_reach_overtime_under_every_power_and_option():
    ends = [dragged_out(seed)[-1].public for seed in SEEDS]
    ends = [end for end in ends if any(event.discarded for event in end.history)]
    assert len(ends) > len(SEEDS) / 2
    assert {power for end in ends for power in end.rules.power.values()} == set(Power)
    for name, option in OPTIONS.items():
        assert {getattr(end.rules, name) for end in ends} == set(option.values), name
    kinds = {type(event.move) for end in ends for event in end.history if event.discarded}
    assert kinds == {Take, Flip, Chance}


def a_pick_up_in_overtime_discards_the_last_play(game):
    last_play = ()
    for before, after in pairwise(state.public for state in game):
        event = after.history[-1]
        assert event.began_overtime == (after.overtime and not before.overtime)
        if event.picked_up:
            assert event.discarded == before.would_discard == (last_play if before.overtime else ())
            assert before.would_take + event.discarded == before.pile
        elif event.cards:
            last_play = event.cards


def no_card_appears_or_vanishes(game):
    rules, seats = game[0].public.rules, len(game[0].hands)
    deck, removed = sorted(rules.deck(seats)), list(set_aside(game[0]).elements())
    undealt = len(deck) - seats * (rules.hand_size + 6)
    assert len(game[0].stock) == (min(undealt, 3 * seats) if rules.short_stock else undealt)
    for state in game:
        public = state.public
        removed += public.history[-1].removed if public.history else ()
        cards = [*state.stock, *public.pile, *removed]
        for seat, hand, down in zip(public.seats, state.hands, state.down, strict=True):
            cards += [*hand, *seat.up, *(down[slot] for slot in seat.down)]
            assert seat.hand == len(hand)
        assert sorted(cards) == deck
        assert public.stock == len(state.stock)


def the_mover_has_a_move_and_nobody_else_does(game):
    for state in game:
        for seat in range(len(state.hands)):
            moves = legal_moves(state.view(seat))
            assert bool(moves) == (seat == state.public.turn)
            only_take = len(moves) == 1 and isinstance(moves[0], Take)
            assert forced_take(state.view(seat)) == (moves[0] if only_take else None)


def it_ends_with_every_seat_placed(game):
    end = game[-1].public
    assert end.turn is None
    assert sorted(end.places) == list(range(len(end.seats)))
    assert not end.stalled
    assert len(end.still_in) == (len(end.seats) - 1 if end.rules.first_out else 1)
    assert end.places[-1] in end.still_in


def its_record_replays_to_the_same_state(game):
    text = json.dumps(Record.of(["P"] * len(game[0].hands), game[0], game[-1]).to_json())
    assert Record.from_json(json.loads(text)).end() == game[-1]


def the_listed_moves_are_all_the_legal_ones(game):
    def ignoring_suits(move):
        if isinstance(move, Play):
            return tuple(sorted(FACE[card] for card in move.cards))
        return FACE.get(move.card) if isinstance(move, Take) else move

    for state in game[:-1:7]:
        view = state.view(state.public.turn)
        if len(view.playable) > 7:
            continue
        tries = [Chance(), *map(Flip, range(-1, 4)), *map(Aim, range(-1, 17))]
        tries += map(Take, [None, "4C", *view.hand, *view.public.seats[view.seat].up])
        tries += [Play(cards) for n in range(8) for cards in combinations(view.playable, n)]
        allowed = {ignoring_suits(move) for move in tries if why_illegal(view, move) is None}
        assert Counter(map(ignoring_suits, legal_moves(view))) == Counter(allowed)


def the_table_alone_foretells_a_move_that_is_not_blind(game):
    for before, after in pairwise(game):
        move = after.public.history[-1].move
        if not isinstance(move, Flip | Chance):
            assert foresee(before.public, move) == after.public


def the_top_alone_foretells_the_next_top(game):
    for before, after in pairwise(game):
        event = after.public.history[-1]
        if event.cards and not event.picked_up and not event.given:
            assert lay(before.public.top, event.cards).top == after.public.top
