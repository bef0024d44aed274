"""A saved table comes back the same, from its snapshot or else from its record."""

import json
from dataclasses import replace

import pytest

from danish.games import Player, Setup, Table, document, snapshot
from tests.games import positions


def tables(seed):
    """One game's table after each move."""
    states = list(positions(seed))
    public = states[0].public
    players = tuple(Player(seat + 1, f"p{seat}") for seat in range(len(public.seats)))
    table = Table(1, 2, 3, False, Setup(public.rules), players, 0)
    return [replace(table, start=states[0], state=state) for state in states]


@pytest.mark.parametrize("seed", range(30))
def test_any_position_under_any_rules_comes_back_the_same(seed):
    game, transcript = tables(seed), snapshot.Transcript()
    for table in [*game[:: len(game) // 25 + 1], game[-1]]:
        assert document.read(document.write(table, transcript)) == table


def test_one_transcript_serves_games_that_go_back_or_change():
    first, second, transcript = tables(1), tables(2), snapshot.Transcript()
    for table in [first[9], first[9], first[4], second[4], second[20], first[0], first[-1]]:
        assert document.write(table, transcript) == document.write(table)


@pytest.fixture
def true_and_odd():
    """A table, and one that no replay of the same record could give."""
    true = tables(1)[20]
    odd = true.state._replace(public=true.state.public._replace(idle=77))
    return true, replace(true, state=odd)


def test_an_untouched_document_is_not_replayed(true_and_odd):
    _, odd = true_and_odd
    assert document.read(document.write(odd)) == odd


@pytest.mark.parametrize(
    "touch",
    [
        lambda text: text.replace('"idle":77', '"idle":78'),
        lambda text: text.rpartition(',"seal"')[0] + "}",
        lambda text: json.dumps(json.loads(text), indent=1),
    ],
    ids=["changed", "unsealed", "reformatted"],
)
def test_any_other_document_is_replayed(true_and_odd, touch):
    true, odd = true_and_odd
    assert document.read(touch(document.write(odd))) == true


def test_a_snapshot_of_another_version_is_replayed(true_and_odd, monkeypatch):
    true, odd = true_and_odd
    text = document.write(odd)
    monkeypatch.setattr(snapshot, "VERSION", snapshot.VERSION + 1)
    assert document.read(text) == true
