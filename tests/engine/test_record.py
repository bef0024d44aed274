import pytest

from danish.engine import NotARecord, Record

SEAT = {"hand": ["4C"]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "reads format 1"),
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
