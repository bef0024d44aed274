"""benchmarks/tournament.py plays the same with 100 people, whole games and more kills."""

from . import Bot
from .evening import Evening


async def test_a_tournament_comes_through_kills_with_the_board_that_its_export_gives(discord):
    async with Bot(discord, timers=True, DANISH_PACE="0") as bot:
        evening = Evening(discord, bot, 7, most_moves=12, kill_gap=60, seed=0)
        await evening.play(rounds=1)
        assert len(await evening.check()) == 3
    assert evening.kills["break"] and evening.kills["over"]
    assert " ERROR " not in bot.log and "Traceback" not in bot.log
