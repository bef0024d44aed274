"""The playouts' fast model of the rules, held to the engine over random rule sets."""

from itertools import pairwise
from random import Random

import pytest

from benchmarks.open_cards import playout_of
from danish.engine import DANISH, STALEMATE, Aim, Flip, Play, apply, legal_moves, position
from danish.players import baseline
from danish.players.instinct import learned
from danish.players.model import model_of, size
from tests.games import positions, random_rules

SEATS = (2, 2, 2, 3, 3, 4, 5, 6, 2, 3, 4, 13)
NOBODY = [None] * max(SEATS)


def game(seed, whim):
    rules = DANISH if seed % 8 == 0 else random_rules(Random(seed))
    return list(positions(seed, rules, SEATS[seed % len(SEATS)], whim))


def assert_same(fast, state):
    public = state.public
    assert fast.hands == [fast.model.pack(hand) for hand in state.hands]
    assert list(map(size, fast.hands)) == [seat.hand for seat in public.seats]
    assert fast.up == [fast.model.pack(seat.up) for seat in public.seats]
    assert list(map(len, fast.down)) == [len(seat.down) for seat in public.seats]
    assert (fast.pile, len(fast.stock)) == (fast.model.pack(public.pile), public.stock)
    assert fast.top is fast.model.top(public)
    assert (fast.idle >= STALEMATE) == public.stalled
    if not public.stalled:
        assert (fast.places, fast.idle) == (public.places, public.idle)
    if public.turn is not None:
        assert (fast.turn, fast.aiming) == (public.turn, public.aiming)
        assert fast.ahead[fast.turn] == public.after(public.turn)


@pytest.mark.parametrize("seed", range(24))
def test_every_move_does_what_the_engine_does(seed):
    states = game(seed, whim=0.4)
    fast = playout_of(states[0])
    for before, after in pairwise(states):
        seat, move = after.public.history[-1][:2]
        if isinstance(move, Play):
            fast.lay(fast.top.lay(move.cards, len(move.cards)))
        elif isinstance(move, Flip):
            slots = sorted(before.public.seats[seat].down, key=lambda slot: slot != move.slot)
            fast.down[seat] = tuple(fast.model.card[before.down[seat][slot]] for slot in slots)
            fast.flip()
        elif isinstance(move, Aim):
            fast.aim(move.seat)
        else:
            fast.take()
        assert_same(fast, after)


@pytest.mark.parametrize("seed", range(24, 40))
def test_others_play_as_the_baseline_and_instinct_plays_legally(seed):
    for state in game(seed, whim=0.2)[:-1:3]:
        seat, model = state.public.turn, model_of(state.public.rules)
        view = state.view(seat)
        moves = legal_moves(view)
        if state.public.aiming:
            fast = playout_of(state)
            fast.run(state.public.after(seat), NOBODY, horizon=1)
            assert Aim(fast.turn) in moves
            continue
        fast = playout_of(state)
        fast.run(seat, NOBODY, horizon=1)
        move = baseline.choose(view, Random(0)) if view.playable else moves[0]
        assert_same(fast, apply(state, move))

        if isinstance(move, Play):
            fast, cards = playout_of(state), model.pack(view.playable)
            lay = learned().play(fast, cards, model.masks[fast.top.answers(cards)])
            assert lay.cards in {model.pack(each.cards) for each in moves if isinstance(each, Play)}


def test_a_stalemate_is_worth_no_more_than_losing():
    start = position(DANISH, [["4H", "5H"], ["9H", "9S", "KH"]], [[], []], [[], []])
    fast = playout_of(start._replace(public=start.public._replace(idle=STALEMATE - 1)))
    fast.run(0, NOBODY, horizon=100)
    assert (fast.moves, fast.score(0), fast.score(1)) == (1, 0, 0)


def test_an_unfinished_playout_is_judged_by_cards_held():
    fast = playout_of(position(DANISH, [["4H", "5H"], ["9H"], ["KH"]], [[]] * 3, [[]] * 3))
    assert [fast.score(seat) for seat in range(3)] == [0, 0.75, 0.75]


def test_playing_out_a_copy_leaves_the_guess_as_it_was():
    state = next(positions(1, DANISH, 3))
    guess = playout_of(state)
    guess.copy().run(0, [learned().play] * 3, horizon=1_000)
    assert_same(guess, state)
