"""Which format a record is written in, and so whether its game has overtime or the stalemate."""

from dataclasses import replace

import pytest

from danish.engine import DANISH, OVERTIME, PRESETS, read_move
from danish.engine.record import NotARecord, Record
from tests.engine.endings import CIRCLE, GOES_IN_CIRCLES
from tests.positions import positions


def circling(moves, **keys):
    return Record.from_json(GOES_IN_CIRCLES | {"moves": CIRCLE[:moves]} | keys)


def rewritten(record, **options):
    return Record.of(record.names, record.start, record.end(), **options).to_json()


@pytest.mark.parametrize(
    ("rules", "version"),
    [(DANISH, 1), (PRESETS["palace"], 2), (DANISH.with_option("short_stock", True), 3)],
)
def test_a_finished_game_is_written_in_the_lowest_format_that_holds_it(rules, version):
    start, *_, end = positions(1, rules, 2)
    data = Record.of("ab", start, end).to_json()
    assert (data["format"], end.public.overtime) == (version, False)
    assert Record.from_json(data).to_json() == data
    data.pop("dealt_in_format", None)
    as_an_earlier_release_reads_it = Record.from_json(data).end()
    assert as_an_earlier_release_reads_it.public.history == end.public.history
    assert as_an_earlier_release_reads_it.public.places == end.public.places


def test_a_game_needs_format_3_while_it_is_live_or_once_it_has_reached_overtime():
    assert rewritten(circling(OVERTIME - 1, format=3))["format"] == 1
    assert rewritten(circling(OVERTIME - 1, format=3), live=True)["format"] == 3
    assert rewritten(circling(OVERTIME, format=3))["format"] == 3


@pytest.mark.parametrize("live", [True, False])
def test_an_old_game_keeps_the_stalemate_however_often_it_is_saved(live):
    data = rewritten(circling(60, format=1), live=live)
    end = Record.from_json(data | {"moves": CIRCLE}).end().public
    assert (data["format"], end.stalled, end.overtime, end.moves_to_overtime) == (
        1,
        True,
        False,
        None,
    )


def test_playing_on_from_a_new_game_in_an_old_format_has_overtime():
    stored = Record.from_json(rewritten(circling(8, format=3)))
    tried_again = replace(stored, moves=tuple(map(read_move, CIRCLE[:OVERTIME])))
    assert stored.start.public.moves_to_overtime == OVERTIME
    assert tried_again.end().public.overtime
    assert rewritten(tried_again)["format"] == 3


@pytest.mark.parametrize("option", ["first_out", "short_stock"])
def test_the_options_of_format_3_are_ignored_in_format_1_and_refused_in_2(option):
    assert circling(0, format=1, rules={option: True}).start.public.rules == DANISH
    with pytest.raises(NotARecord, match=f'"{option}" needs "format": 3'):
        circling(0, format=2, rules={option: True})
    with pytest.raises(NotARecord, match=f'"{option}" cannot be .yes.: use false, true'):
        circling(0, format=3, rules={option: "yes"})
