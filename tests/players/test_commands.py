"""`danish simulate` and `danish hint`."""

import json
import subprocess
import sys

import pytest

from danish.cli import main
from danish.engine import PRESETS, read_move
from danish.engine.record import Record
from danish.engine.state import apply
from danish.players.matches import interval, play_game
from tests.cli.processes import environment


def danish(capsys, *args):
    try:
        status = main([*map(str, args)])
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


def records_in(path):
    return [Record.from_json(json.loads(line)) for line in path.read_text().splitlines()]


def test_hard_thinks_in_one_thread_on_the_command_line(tmp_path):
    (tmp_path / "game").write_text(json.dumps({"seats": SEATS}))
    script = (
        "import psutil, sys, threading; from danish.cli import main;"
        "main(['hint', sys.argv[1]]);"
        "print('numpy' in sys.modules, psutil.Process().num_threads() - threading.active_count())"
    )
    unset = {name: value for name, value in environment().items() if "_THREADS" not in name}
    command = [sys.executable, "-c", script, tmp_path / "game"]
    out = subprocess.check_output(command, env=unset, text=True)
    assert out.splitlines()[-1] == "True 0"


def test_simulate_reports_the_games_that_it_records(capsys, tmp_path):
    path, players = tmp_path / "games.jsonl", ["baseline", "easy", "random"]
    status, out, _ = danish(
        capsys, "simulate", "--players", ",".join(players), "--games", 9, "--seed", 4,
        "--rules", "pub", "--records", path, "--jobs", 1,
    )  # fmt: skip
    records = records_in(path)
    assert (status, len(records)) == (0, 9)
    assert {record.names.index("easy") for record in records[:3]} == {0, 1, 2}
    ends = [record.end().public for record in records]
    assert all(end.turn is None and end.rules == PRESETS["pub"] for end in ends)
    for player in players:
        seats = (record.names.index(player) for record in records)
        places = [end.places.index(seat) for end, seat in zip(ends, seats, strict=True)]
        [row] = [line.split() for line in out.splitlines() if line.startswith(player)]
        assert row[1] == f"{places.count(0) / 9:.1%}"
        assert row[-3:] == [str(places.count(place)) for place in range(3)]


def test_a_seed_gives_the_same_games_on_any_number_of_cores(capsys, tmp_path):
    games = []
    for seed, jobs in (1, 1), (1, 2), (2, 1):
        path = tmp_path / f"{seed}-{jobs}"
        options = "--seed", seed, "--jobs", jobs, "--records", path
        danish(capsys, "simulate", "--players", "normal,easy", "--games", 2, *options)
        games.append(records_in(path))
    assert games[0] == games[1] != games[2]


def test_simulate_counts_the_games_that_reach_overtime(capsys, tmp_path):
    path = tmp_path / "games.jsonl"
    _, out, _ = danish(
        capsys, "simulate", "--games", 30, "--seed", 1, "--records", path, "--jobs", 1
    )
    ends = [record.end().public for record in records_in(path)]
    overtimes = sum(end.overtime for end in ends)
    assert overtimes and f"Reached overtime: {overtimes}\n" in out
    assert all(len(end.still_in) == 1 for end in ends)


def test_quick_goes_on_top_of_any_rules(capsys, tmp_path):
    path, players = tmp_path / "games.jsonl", "hard,normal,easy"
    options = "--rules", "pub", "--quick", "--records", path, "--seed", 1
    danish(capsys, "simulate", "--players", players, "--games", 1, *options)
    [record] = records_in(path)
    end = record.end().public
    assert end.rules.quick and end.rules.without_quick == PRESETS["pub"]
    assert (len(record.start.stock), len(end.still_in), end.turn) == (9, 2, None)


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--players", "hard,genius", "unknown player 'genius'"),
        ("--players", "hard", "2 to 16 players"),
        ("--players", "easy," * 17, "2 to 16 players"),
        ("--games", "0", "from 1 up"),
        ("--rules", '{"joker": "none"}', "unknown option 'joker'"),
        ("--rules", '{"jokers": "wild"}', "eight_no_skip"),
        ("--rules", "{jokers: none}", "neither JSON"),
        ("--rules", "[]", "must be an object"),
        ("--records", ".", "Cannot write"),
    ],
)
def test_simulate_names_what_is_wrong(capsys, option, value, cause):
    status, out, err = danish(capsys, "simulate", option, value)
    assert (status, out) == (2, "")
    assert cause in err


SEATS = [{"hand": ["4H", "KH", "KS"]}, {"up": ["AS"]}]


def hint(capsys, tmp_path, records, *options):
    path = tmp_path / "records.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return danish(capsys, "hint", path, *options)


def test_hint_gives_the_move_of_the_level(capsys, tmp_path):
    assert hint(capsys, tmp_path, [{"seats": SEATS}]) == (0, "play KH KS\n", "")
    assert hint(capsys, tmp_path, [{"seats": SEATS}], "--level", "baseline")[1] == "play 4H\n"


def test_hint_answers_each_record_on_its_own(capsys, tmp_path):
    whole = play_game(["easy"] * 3, PRESETS["ace_nine"], 1, 0).record
    records = [Record(whole.names, whole.start, whole.moves[:count]) for count in range(0, 60, 6)]
    lines = [record.to_json() for record in records]
    moves = hint(capsys, tmp_path, lines, "--level", "normal", "--seed", 3)[1].splitlines()
    for record, move in zip(records, moves, strict=True):
        apply(record.end(), read_move(move))
    backwards = hint(capsys, tmp_path, lines[::-1], "--level", "normal", "--seed", 3)[1]
    assert backwards.splitlines() == moves[::-1]


def test_hint_keeps_in_step_when_a_record_has_no_next_move(capsys, tmp_path):
    games = [["play 4H", "play AS"], ["take"], ["play KH KS"]]
    status, out, err = hint(capsys, tmp_path, [{"seats": SEATS, "moves": game} for game in games])
    assert (status, out) == (1, "none\nnone\ntake\n")
    assert "Record 1 has no next move: the game is over" in err
    assert "Record 2 has no next move: move 0 (take) is illegal" in err
