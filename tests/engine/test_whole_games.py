"""What holds in every game, under random rule sets. The test's id is the seed."""

import json
from collections import Counter
from functools import cache
from itertools import combinations, islice, pairwise

import pytest

from danish.engine import (
    FACE,
    Aim,
    Flip,
    Play,
    Record,
    Take,
    foresee,
    legal_moves,
    must_take,
    why_illegal,
)
from tests.games import positions

LONGEST = 20_000
pytestmark = pytest.mark.parametrize("seed", range(40))


@cache
def game(seed):
    return list(islice(positions(seed), LONGEST))


def test_no_card_appears_or_vanishes(seed):
    start = game(seed)[0]
    deck, burned = Counter(start.public.rules.deck(len(start.hands))), []
    for state in game(seed):
        public = state.public
        burned += public.history[-1].burned if public.history else ()
        cards = [*state.stock, *public.pile, *burned]
        for seat, hand, down in zip(public.seats, state.hands, state.down, strict=True):
            cards += [*hand, *seat.up, *(down[slot] for slot in seat.down)]
            assert seat.hand == len(hand)
        assert Counter(cards) == deck
        assert public.stock == len(state.stock)


def test_the_mover_has_a_move_and_nobody_else_does(seed):
    for state in game(seed):
        for seat in range(len(state.hands)):
            moves = legal_moves(state.view(seat))
            assert bool(moves) == (seat == state.public.turn)
            assert must_take(state.view(seat)) == (moves == (Take(),))


def test_the_game_ends_with_every_seat_placed(seed):
    end = game(seed)[-1].public
    assert end.turn is None
    assert sorted(end.places) == list(range(len(end.seats)))
    assert end.stalled == (len(end.still_in) > 1)


def test_its_record_replays_to_the_same_state(seed):
    start, end = game(seed)[0], game(seed)[-1]
    text = json.dumps(Record.of(["P"] * len(start.hands), start, end).to_json())
    assert Record.from_json(json.loads(text)).end() == end


def test_the_listed_moves_are_all_the_legal_ones(seed):
    def ignoring_suits(move):
        return tuple(sorted(FACE[c] for c in move.cards)) if isinstance(move, Play) else move

    for state in game(seed)[:-1:5]:
        view = state.view(state.public.turn)
        if len(view.playable) > 7:
            continue
        tries = [Take(), *map(Flip, range(-1, 4)), *map(Aim, range(-1, 17))]
        tries += [Play(cards) for n in range(8) for cards in combinations(view.playable, n)]
        allowed = {ignoring_suits(move) for move in tries if why_illegal(view, move) is None}
        assert Counter(map(ignoring_suits, legal_moves(view))) == Counter(allowed)


def test_a_play_is_foreseen_from_the_table_alone(seed):
    for before, after in pairwise(game(seed)):
        move = after.public.history[-1].move
        if isinstance(move, Play):
            assert foresee(before.public, move) == after.public
