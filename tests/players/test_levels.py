import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from danish.engine import (
    DANISH,
    PRESETS,
    RANKS,
    STALEMATE,
    Aim,
    Power,
    Rules,
    legal_moves,
    read_move,
    why_illegal,
)
from danish.engine.dealing import deal, position, swappable
from danish.engine.state import apply
from danish.players import LEVELS, PLAYERS, choose, face_up
from danish.players.matches import play_game
from tests.engine.endings import SEEDS, dragged_out
from tests.engine.strategies import rule_sets
from tests.positions import positions, random_rules


def decisions(seed, count, **table):
    states = [
        state
        for state in positions(seed, **table)
        if state.public.turn is not None
        and state.view(state.public.turn).playable
        and len(legal_moves(state.view(state.public.turn))) > 1
    ]
    return Random(seed).sample(states, count)


def reshuffled(state, rng):
    """The same game to the mover, with every card that it has not seen dealt afresh."""
    public = state.public
    seen = [Counter() for _ in public.seats]
    for event in public.history:
        seen[event.seat] -= Counter(event.cards if event.source == "hand" else ())
        seen[event.seat] += Counter(event.taken)
        if event.given:
            seen[event.receiver] += Counter(event.given)
    seen[public.turn] = Counter(state.hands[public.turn])
    hands, down, stock = list(map(list, state.hands)), list(map(list, state.down)), [*state.stock]
    spots = [(stock, index) for index in range(len(stock))]
    for number, seat in enumerate(public.seats):
        spots += [(down[number], slot) for slot in seat.down]
        for index, card in enumerate(hands[number]):
            seen[number][card] -= 1
            if seen[number][card] < 0:
                spots.append((hands[number], index))
    cards = rng.sample([held[index] for held, index in spots], len(spots))
    for (held, index), card in zip(spots, cards, strict=True):
        held[index] = card
    return state._replace(
        hands=tuple(map(tuple, hands)), down=tuple(map(tuple, down)), stock=tuple(stock)
    )


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_reshuffling_the_unseen_cards_changes_no_choice(seed, preset):
    pairs = [
        (state, reshuffled(state, Random(seed)))
        for state in decisions(seed, 3, rules=PRESETS[preset], players=2 + seed % 4)
    ]
    assert any(state != twin for state, twin in pairs)
    for state, twin in pairs:
        seat = state.public.turn
        for level in LEVELS:
            move = choose(level, state.view(seat), Random(seed))
            assert choose(level, twin.view(seat), Random(seed)) == move


@pytest.mark.parametrize("seats", [2, 3, 5, 8, 16])
def test_every_level_swaps_and_moves_under_any_rules(seats):
    rng = Random(seats)
    rules = random_rules(rng)
    cards = swappable(deal(rules, seats, rng), 0)
    views = [
        state.view(state.public.turn) for state in decisions(seats, 2, rules=rules, players=seats)
    ]
    for level in PLAYERS:
        up = face_up(level, rules, cards, seats, rng)
        assert len(up) == 3
        assert Counter(up) <= Counter(cards)
        for view in views:
            assert why_illegal(view, choose(level, view, rng)) is None


@pytest.mark.parametrize(
    "rules",
    [*PRESETS.values(), Rules(tuple((rank, Power.MIRROR) for rank in RANKS)), Rules(())],
    ids=[*PRESETS, "all wild", "no powers"],
)
def test_a_whole_game_ends(rules):
    game = play_game(["normal", "easy", "random"], rules, seed=1, number=0)
    assert game.record.end().public.turn is None


@settings(derandomize=True, deadline=None, max_examples=12)
@given(rule_sets, st.integers(2, 4), st.integers(0, 1_000))
def test_the_network_plays_legally_through_a_game_under_any_rules(rules, seats, seed):
    for state in list(positions(seed, rules, seats))[-2::-5]:
        view = state.view(state.public.turn)
        assert choose("hard", view, Random(seed), budget=0) in legal_moves(view)


def test_numpy_is_not_loaded_until_hard_thinks():
    check = "import sys, danish.players; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_hard_keeps_the_lead_with_a_pair_that_cannot_be_answered():
    # Lowest first loses at once: the ace answers the 4.
    state = position(DANISH, [["4H", "KH", "KS"], []], [[], ["AS"]], [[], []])
    assert choose("hard", state.view(0), Random(1)) == read_move("play KH KS")


def test_hard_aims_at_the_player_who_cannot_answer():
    up = [[], ["2S"], ["4S", "5S"], ["10S"]]
    state = position(PRESETS["ace_nine"], [["AH", "4H"], [], [], []], up, [[]] * 4)
    state = apply(state, read_move("play AH"))
    assert choose("hard", state.view(0), Random(1)) == Aim(2)


def test_hard_plays_for_a_win_rather_than_a_stalemate():
    state = position(DANISH, [["4H", "10H"], []], [[], ["AS"]], [[], []])
    state = state._replace(public=state.public._replace(idle=STALEMATE - 1, keeps_stalemate=True))
    assert choose("hard", state.view(0), Random(1)) == read_move("play 10H")


def test_hard_sheds_what_it_can_when_the_next_player_is_about_to_end_the_game():
    """Seat 1 goes out on anything. The pair leaves hard ahead of seat 2, and the 4 behind it."""
    hands, up = [["4H", "KH", "KS"], [], []], [[], ["10S"], ["5C"]]
    state = position(DANISH.with_option("first_out", True), hands, up, [[]] * 3)
    assert choose("hard", state.view(0), Random(1)) == read_move("play KH KS")


@pytest.mark.parametrize("level", PLAYERS)
def test_every_level_moves_legally_in_overtime_however_long_it_lasts(level):
    for seed in SEEDS[:6]:
        for state in [each for each in dragged_out(seed)[:-1] if each.public.overtime][:2]:
            view = state._replace(public=state.public._replace(idle=300)).view(state.public.turn)
            assert why_illegal(view, choose(level, view, Random(seed), budget=20)) is None


def test_a_position_that_no_decks_could_deal_still_gets_a_legal_move():
    view = position(DANISH, [["4H"] * 300 + ["5H"], ["9S"] * 300], [[], []], [[], []]).view(0)
    assert why_illegal(view, choose("hard", view, Random(1))) is None
