"""Every award is true of its game, by a count that is made from the hidden cards."""

from collections import Counter
from dataclasses import replace

from danish.engine import PRESETS, Flip
from danish.games import Channel, Player, Setup, Table
from danish.series import awards_for
from tests.positions import positions


def ended(states):
    public = states[-1].public
    players = tuple(Player(seat + 1, f"P{seat}", ready=True) for seat in range(len(public.seats)))
    return Table(1, Channel(1), Setup(public.rules), players, 0, dealt=public, ending="played_out")


def test_awards_are_true_and_scarce_and_stand_ins_earn_none():
    kinds, counts = Counter(), Counter()
    for seed in range(60):
        states = list(positions(seed, [*PRESETS.values()][seed % len(PRESETS)], 2 + seed % 3))
        table, history = ended(states), states[-1].public.history
        awards = awards_for(table)
        counts[len(awards)] += 1
        for kind, seat, cards in awards:
            kinds[kind] += 1
            own = [event for event in history if event.seat == seat]
            if kind == "comeback":
                assert seat == table.public.places[0] and not table.public.seats[seat].cards
                assert cards == max(state.public.seats[seat].cards for state in states)
            elif kind == "lucky":
                assert [e.taken for e in own if isinstance(e.move, Flip)] == [()] * cards
            else:
                size = (lambda e: len(e.taken)) if kind == "pick_up" else (lambda e: len(e.burned))
                assert cards == max(map(size, own)) == max(map(size, history))
        assert awards_for(replace(table, stand_in=tuple(range(len(history))))) == []
    assert kinds.keys() == {"comeback", "lucky", "pick_up", "burn"}
    assert counts.keys() == {0, 1, 2}
