"""`danish replay`, and the record reader behind it."""

import json
import subprocess
import tracemalloc
from pathlib import Path
from random import Random

import pytest

from danish.cli.records import MAX_CHARACTERS, read_records
from danish.engine.record import NotARecord, Record
from tests.engine.endings import CIRCLE, GOES_IN_CIRCLES, stalemate

from .processes import CHECKOUT, PYTHON

GAME = {
    "format": 1,
    "rules": {"powers": {"10": "burn"}},
    "seats": [
        {"name": "zoë [{", "hand": ["4H", "4S"], "up": [], "down": ["KH"]},
        {"name": "bo", "hand": ["6H", "QS"], "up": ["10C"], "down": []},
    ],
    "stock": [],
    "first": 0,
    "moves": ["play 4H 4S", "take", "flip 0"],
}
LINE = json.dumps(GAME, ensure_ascii=False) + "\n"
PRETTY = json.dumps(GAME, indent=2) + "\n"


def saved(content):
    Path("game.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    return "game.json"


def test_a_game_is_told_from_the_deal_to_the_places(danish):
    code, out, _ = danish("replay", saved(LINE))
    assert code == 0
    assert "bo: hand 6♥ Q♠, face up 10♣, face down none" in out
    assert "1. zoë [{ plays 4♥ 4♠" in out and "bo picks up 2 cards" in out
    assert out.endswith("Place 1: zoë [{ wins\nPlace 2: bo is the Shithead\n")


def test_an_illegal_move_is_explained_and_later_records_are_still_told(danish):
    bad = json.dumps(GAME | {"moves": ["play 4H 4S", "play QS"]})
    code, out, _ = danish("replay", saved(f"{bad}\n{LINE}"))
    assert code == 1 and '2. "play QS" is illegal. Too few' in out and "wins" in out


def test_a_stalemate_has_no_shithead(danish):
    states = stalemate()
    record = Record.of(["a", "b", "c"], states[0], states[-1])
    _, out, _ = danish("replay", saved(json.dumps(record.to_json())))
    assert out.endswith("Stalemate: a, b and c tie.\n") and "Shithead" not in out


def test_overtime_is_told_with_the_cards_that_it_discards(danish):
    moves = [*CIRCLE[:50], "play 5C", "play KC", "take"]
    game = saved(json.dumps(GOES_IN_CIRCLES | {"format": 3, "moves": moves}))
    code, out, _ = danish("replay", game)
    before, after = out.split("so overtime begins")
    assert code == 0 and before.splitlines()[-2].startswith("  50.")
    [pick_up] = [line for line in after.splitlines() if line.startswith("  53.")]
    assert "K♣" in pick_up
    states = json.loads(danish("replay", game, "--json")[1])["states"]
    assert [state["overtime"] for state in states] == [False] * 50 + [True] * 4


def exported(ending, moves, *results):
    keys = ("place", "status", "shithead")
    seats = [
        seat | {"name": name} | dict(zip(keys, result, strict=True))
        for seat, name, result in zip(GAME["seats"], ("ann", "bo"), results, strict=True)
    ]
    return json.dumps(GAME | {"seats": seats, "ending": ending, "moves": GAME["moves"][:moves]})


@pytest.mark.parametrize(
    ("export", "told"),
    [
        (
            exported("played_out", 3, (2, "left", True), (1, "played", False)),
            "\nPlace 1: bo wins\nPlace 2: ann (left) is the Shithead\n",
        ),
        (
            exported("forfeit", 1, (1, "played", False), (2, "left", True)),
            "the others left.\nPlace 1: ann wins\nPlace 2: bo (left) is the Shithead\n",
        ),
        (
            exported("lapsed", 1, (1, "away", False), (1, "away", False)),
            "nobody was playing.\nPlace 1: ann (away) ties\nPlace 1: bo (away) ties\n",
        ),
        (
            exported("played_out", 3, (1, "left", False), (2, "left", True)),
            "\nPlace 1: ann (left)\nPlace 2: bo (left) is the Shithead\n",
        ),
        (
            exported([], 3, ("2nd", {}, 1), (1, [], None)),
            "\nPlace 1: ann wins\nPlace 2: bo is the Shithead\n",
        ),
    ],
    ids=["a leaver went out first", "forfeit", "lapsed", "all left", "another program's keys"],
)
def test_an_export_is_told_with_its_recorded_places(danish, export, told):
    code, out, _ = danish("replay", saved(export))
    assert code == 0 and out.endswith(told)
    bare = json.dumps(Record.from_json(json.loads(export)).to_json())
    assert danish("replay", saved(export), "--json") == danish("replay", saved(bare), "--json")


def long_game(rounds):
    """Fives go to and fro, and a burn every 97 moves puts off the stalemate."""
    seats = [{"hand": ["5H"] * 4 + ["10H"] * max(12, rounds)}, {"hand": ["5H"] * 4}]
    moves = (["play 5H", "play 5H", "take"] * 32 + ["play 10H"]) * rounds
    return {"rules": {"free_pickup": True}, "seats": seats, "moves": moves}


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_a_game_four_times_as_long_takes_no_more_than_four_times_the_memory(danish, options):
    peaks = []
    for rounds in (3, 12):
        path = saved(json.dumps(long_game(rounds)))
        tracemalloc.start()
        code = danish("replay", path, *options).code
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert code == 0
    assert peaks[1] < 4.5 * peaks[0]


def test_names_cannot_steer_the_terminal_and_two_alike_are_told_apart(danish):
    seats = [seat | {"name": "\x1b[2J\u202e\ud800a\nb"} for seat in GAME["seats"]]
    _, out, _ = danish("replay", saved(json.dumps(GAME | {"seats": seats})))
    assert "[2Jab (seat 0) wins" in out and "[2Jab (seat 1) is" in out and "\x1b" not in out


def test_json_gives_a_line_for_each_worked_case(danish):
    path = CHECKOUT / "tests" / "rule-cases.jsonl"
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    code, out, _ = danish("replay", path, "--json")
    assert code == 1
    for case, answer in zip(cases, map(json.loads, out.splitlines()), strict=True):
        stop = case["expect"]["illegal"]
        assert len(answer["states"]) == 1 + (len(case["moves"]) if stop is None else stop)
        if stop is None:
            assert answer["illegal"] is None
        else:
            assert answer["illegal"]["move"] == stop and answer["illegal"]["reason"]


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (LINE.strip(), 1),
        (LINE.lower(), 1),
        (PRETTY, 1),
        (f"```json\n{PRETTY}```", 1),
        (LINE.replace('"first": 0', '"first": 0, "luck": NaN'), 1),
        (f"\n \n{PRETTY}\n{PRETTY}{LINE}\n\n".replace("\n", "\r\n"), 3),
        (LINE.encode("utf-8-sig") * 2, 2),
        *(((LINE * 2).encode(name), 2) for name in ("utf-16", "utf-16-le", "utf-16-be")),
        ((LINE[:-2] + f', "padding": "{"x" * 500_000}"}}\n') * 5, 5),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_records_are_read_however_they_were_saved(content, count):
    assert [record for record, _ in read_records(saved(content))] == [
        Record.from_json(GAME)
    ] * count


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n\n", "game.json is empty"),
        ("hello", "game.json, line 1: this is not JSON"),
        (LINE + "\n" + LINE.replace("QS", "1S"), "line 3: \"hand\" of seat 1: unknown card '1S'"),
        (PRETTY.replace('"format": 1', "'format': 1"), "line 2: this is not JSON at column 3"),
        (LINE + LINE[:-2], "line 2: the record is cut short"),
        (LINE + LINE[:-2] + "\n" + LINE, "line 2: the record is cut short"),
        (LINE[:-2] + ",}", "comma before"),
        (f"[{LINE}]", "this is a list"),
        (LINE.replace('"first": 0', '"first": 0, "first": 1'), "'first' is given twice"),
        (LINE.replace('"first": 0', '"first": ' + "9" * 5000), "4300 digits"),
        (LINE.encode("cp1252"), "not UTF-8"),
        (b"SQLite format 3\0", "not JSON"),
        ('{"a":' * 100_000, "nest too deep"),
        ('"' + "x" * MAX_CHARACTERS, "2,000,000 characters"),
        (json.dumps(GAME | {"moves": ["take"] * 20_001}), "the limit is 20000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_no_record_gets_one_line_with_the_place_and_the_cause(danish, content, cause):
    code, _, err = danish("replay", saved(content), "--json")
    assert code == 2 and cause in err and len(err.splitlines()) == 1


@pytest.mark.parametrize("path", ["nowhere.json", "."])
def test_a_file_that_cannot_be_read_is_named(danish, path):
    code, _, err = danish("replay", path)
    assert code == 2 and f"cannot read {path}" in err


def mangled(rng):
    """The game with one of its values replaced, or with a few of its bytes."""
    if rng.random() < 0.5:
        data = bytearray(rng.choice([LINE, PRETTY]).encode(rng.choice(["utf-8", "utf-16"])))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 3)] = rng.choices(b'{}[]",:\\\n 019JK\0\xff\xd8', k=1)
        return bytes(data)
    holder = game = json.loads(LINE)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.7):
            break
        holder = holder[key]
    odd = [None, True, -1, 1e999, 10**30, "", "\ud800", "JK", "aim 99", "flip -1", [], {}, [[]]]
    holder[key] = rng.choice(odd)
    return json.dumps(game)


def test_any_file_gives_games_or_a_clear_refusal(danish):
    rng, readable = Random(4), []
    for _ in range(2500):
        try:
            readable += read_records(saved(mangled(rng)))
        except NotARecord as error:
            assert str(error).startswith("game.json") and str(error).isprintable()
    assert 100 < len(readable) < 1000
    path = saved("\n".join(json.dumps(record.to_json()) for record, _ in readable))
    assert danish("replay", path).code == danish("replay", path, "--json").code == 1


def test_a_pipe_works_in_any_encoding_and_may_close_early(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [PYTHON, "-m", "danish", "replay", "-"]
    with (
        Path(saved(LINE * 2000)).open("rb") as games,
        subprocess.Popen(command, stdin=games, stdout=-1, stderr=-1) as process,
    ):
        assert b"4\\u2665" in process.stdout.read(500)
        process.stdout.close()
        assert process.stderr.read() == b""
