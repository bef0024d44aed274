"""A short run of `python -m benchmarks.months`."""

import pytest

from .months import simulate


@pytest.mark.soak
async def test_each_night_season_and_daily_post_happens_once_and_on_time(club):
    counts = await simulate(club, "2026-03-26", length=10, restarts=9, seed=1)
    assert (counts["nights"], counts["seasons"]) == (2, 1)
