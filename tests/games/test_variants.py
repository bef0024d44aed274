"""Whole games under each set of rules and at each size of table, from the lobby to the archive."""

import pytest

from danish.engine import DANISH, PRESETS, Aim, Chance, Power
from danish.engine.state import apply
from danish.games import Actor, Channel, Player
from danish.storage import every_game

from .running import Service

HERE = Channel(10, guild_id=20)


@pytest.fixture
def play(run, tmp_path):
    """Plays a game to its end, and gives it as the database has it."""
    service, opener = Service(tmp_path / "danish.db"), Actor(1)

    async def evening(people, level, rules):
        await service.start()
        for number in range(1, people + 1):
            table = await service.games.join(HERE, Player(number, f"p{number}"), "en")
        await service.games.start(HERE, table.players[0], "en", opener, level, rules)
        while table := service.games.at(HERE):
            await service.play(table)
        await service.stop()

    def play(people, level=None, rules=DANISH):
        run(evening(people, level, rules))
        (game,) = every_game(service.path)
        end = game.record.end().public
        assert service.results == [game]
        assert (game.ending, end.turn, end.rules) == ("played_out", None, rules)
        assert [game.seats[seat].place for seat in end.places] == [*range(1, len(game.seats) + 1)]
        return game.record

    return play


@pytest.mark.parametrize("seats", [2, 5, 8, 16])
def test_each_size_of_table(play, seats):
    assert len(play(seats).names) == seats


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_against_a_computer(play, preset):
    assert {event.seat for event in play(1, "easy", PRESETS[preset]).end().public.history} == {0, 1}


def test_an_ace_picks_who_is_next(play):
    record = play(3, rules=DANISH.with_power("A", Power.TARGET))
    assert any(isinstance(move, Aim) for move in record.moves)


def test_a_nine_reverses(play):
    state = (record := play(3, rules=DANISH.with_power("9", Power.REVERSE))).start
    directions = {(state := apply(state, move)).public.direction for move in record.moves}
    assert directions == {1, -1}


def test_palace_has_second_plays_and_gifts(play):
    record = play(3, rules=PRESETS["palace"])
    history = record.end().public.history
    assert record.to_json()["format"] == 2
    assert any(event.again for event in history) and any(event.given for event in history)


def test_vandtia_has_chances(play):
    record = play(3, rules=PRESETS["vandtia"])
    assert record.to_json()["format"] == 2 and Chance() in record.moves


def test_no_jokers(play):
    assert "JK" not in str(play(3, rules=DANISH.with_option("jokers", "none")).to_json())
