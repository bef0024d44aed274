import json
from pathlib import Path

import pytest

from danish.engine import DANISH, PRESETS
from danish.engine.record import NotARecord, Record

SEAT = {"hand": ["4C"]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "reads 1 to 3"),
        ({"rules": {"jokers": "give"}}, 'need "format": 2'),
        ({"rules": {"powers": {"2": "again"}}}, 'need "format": 2'),
        ({"moves": ["chance"]}, 'needs "format": 2'),
        ({"moves": ["take 4C"]}, 'needs "format": 2'),
        ({"format": 2, "rules": {"later": 1}}, "unknown option 'later'"),
        ({"format": 2, "rules": {"hand_size": 7}}, "use 3, 4, 5, 6"),
        ({"format": 2, "rules": {"chance": 1}}, "use false, true"),
        ({"format": 2, "rules": {"jokers": "none"}, "moves": ["take JK"]}, "has a joker"),
        ({"seats": [SEAT]}, "2 to 16 seats"),
        ({"seats": [SEAT, {"hand": []}]}, "seat 1 holds no card"),
        ({"stock": ["1H"]}, "unknown card '1H'"),
        ({"stock": ["JK"] * 17}, "17 jokers"),
        ({"stock": ["4C"] * 399}, "401 cards"),
        ({"stock": ["JK"], "rules": {"jokers": "none"}}, "has a joker"),
        ({"rules": {"powers": {"JK": "burn"}}}, "unknown rank"),
        ({"rules": {"powers": {"5": "fly"}}}, "unknown power"),
        ({"first": 2}, "from 0 to 1"),
        ({"moves": ["take", "dance"]}, "move 1: unknown move"),
    ],
)
def test_what_is_not_a_record_says_why(change, cause):
    with pytest.raises(NotARecord, match=cause):
        Record.from_json({"format": 1, "seats": [SEAT, SEAT]} | change)


def test_unknown_keys_are_ignored():
    plain = {"seats": [SEAT, SEAT], "moves": ["play 4C"]}
    assert Record.from_json(plain | {"later": 1, "rules": {"later": 2}}) == Record.from_json(plain)


def test_format_1_ignores_the_options_of_format_2():
    record = Record.from_json({"seats": [SEAT, SEAT], "rules": {"chance": True, "hand_size": 99}})
    assert record.start.public.rules == DANISH


@pytest.mark.parametrize("name", PRESETS)
def test_a_record_has_the_oldest_format_that_holds_it(name):
    data = {"format": 2, "seats": [SEAT, SEAT], "rules": PRESETS[name].to_json()}
    assert Record.from_json(data).to_json()["format"] == 1 + (name in ("palace", "vandtia"))


def test_records_of_the_first_release_are_written_back_byte_for_byte():
    lines = (Path(__file__).parents[1] / "releases/1.0.0.jsonl").read_text("utf-8").splitlines()
    assert lines
    for line in lines:
        old = json.loads(line)
        new = Record.from_json(old).to_json()
        # An export adds keys of its own, after the record's.
        new["seats"] = [
            ours | {key: value for key, value in seat.items() if key not in ours}
            for ours, seat in zip(new["seats"], old["seats"], strict=True)
        ]
        assert json.dumps(new | {key: old[key] for key in old if key not in new}) == line
