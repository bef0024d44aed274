"""benchmarks/tournament.py plays the same with 100 people, rate limits and many more kills."""

import pytest

from .evening import Evening, bot_with_rounds_of


@pytest.mark.soak
async def test_a_tournament_comes_through_kills_with_the_board_that_its_export_gives(discord):
    async with bot_with_rounds_of(1, discord, DANISH_PACE="0") as bot:
        evening = Evening(discord, bot, 7, kill_gap=60, seed=0)
        await evening.play(rounds=1)
        assert len(await evening.check()) == 3
    assert evening.kills.total() == 5
    assert " ERROR " not in bot.log and "Traceback" not in bot.log
