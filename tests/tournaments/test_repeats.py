from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from danish.tournaments.repeats import Repeat

ROME = ZoneInfo("Europe/Rome")


@pytest.mark.parametrize(
    ("every", "first", "later"),
    [
        ("weekly", "2027-03-20 20:00", ["03-27 20:00 +0100", "04-03 20:00 +0200"]),
        ("weekly", "2027-03-21 02:30", ["03-28 03:30 +0200", "04-04 02:30 +0200"]),
        ("weekly", "2027-10-24 02:30", ["10-31 02:30 +0200", "11-07 02:30 +0100"]),
        ("monthly", "2027-01-31 20:00", ["02-28 20:00 +0100", "03-31 20:00 +0200"]),
        ("monthly", "2027-12-30 20:00", ["01-30 20:00 +0100", "02-29 20:00 +0100"]),
    ],
)
def test_a_night_keeps_its_local_time_whatever_the_one_before_had_to_do(every, first, later):
    repeat = Repeat(every, ROME.key, datetime.fromisoformat(first).replace(tzinfo=ROME).timestamp())
    for expected in later:
        repeat = repeat.after(repeat.time)
        assert f"{datetime.fromtimestamp(repeat.time, ROME):%m-%d %H:%M %z}" == expected


def test_nights_that_have_gone_by_are_skipped_and_an_early_one_is_not_held_twice():
    week, repeat = 7 * 86400, Repeat("weekly", "UTC", 1_800_000_000)
    assert repeat.after(repeat.first + 3.5 * week).time == repeat.first + 4 * week
    assert repeat.after(repeat.first - week / 2).time == repeat.first + week
