"""What a tournament's table says when it ends, and quick tournaments."""

import re

from danish.engine import PRESETS
from danish.tournaments import steps


def points_shown(club, thread):
    found = re.findall(r"\*\*(.+?)\*\*.* · \+?([\d.]+) point", club.table(thread).text)
    return {name: float(points) for name, points in found}


async def test_a_quick_rounds_result_shows_the_points_that_the_board_gives(club, night):
    await night.begin(5, rounds=1, rules="pub", quick=True)
    (thread,) = night.threads
    assert club.live(thread).setup.rules == PRESETS["pub"].with_quick(True)
    await night.finish(absent=night.people[:1])
    shown = points_shown(club, thread)
    assert shown == night.rows == night.recount()
    assert sorted(shown.values()) == [0, 3, 6, 9, 12] and shown["p0"] == 0
    assert "Standings" in club.table(thread).labels

    await club.env.advance_time(steps.BREAK_TIME + 1)
    (final,) = night.threads
    await night.finish()
    assert "wins" in club.table(final).text and not points_shown(club, final)


async def test_left_out_quick_is_as_the_server_has_it(club, night):
    quick = PRESETS["danish"].with_quick(True)
    await club.as_bot(club.services.settings.change(club.guild.id, rules=quick))
    await night.open(0, rules="pub")
    assert night.now.setup.rules == PRESETS["pub"].with_quick(True)


async def test_the_tie_breaks_are_under_standings_and_not_on_the_board(club, night):
    await night.begin(4)
    assert "12 points" in night.board.text and "Ties" not in night.board.text
    assert "Ties go to more wins" in (await club.tap(night.org, night.board, "Standings")).text
