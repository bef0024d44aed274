"""kill -9 and SIGTERM. benchmarks/soak.py kills far more often."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from . import Bot, Party
from .audit import Audit, is_last, results, saved, saved_tables
from .steps import begun

# Fires after the result and its ratings are written, before they are committed, and never ends.
STALL = """
CREATE TRIGGER stall AFTER UPDATE ON tables WHEN NOT instr(NEW.document, '"ending":null') BEGIN
    SELECT count(*) FROM (WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n);
END"""


@pytest.fixture
async def bot(discord):
    async with Bot(discord, DANISH_PACE="0") as bot:
        yield bot
    assert " ERROR " not in bot.log and "Traceback" not in bot.log


def is_being_written(db):
    try:
        db.executescript("BEGIN IMMEDIATE; ROLLBACK")
    except sqlite3.OperationalError:
        return True
    return False


@pytest.mark.soak
async def test_kills_lose_no_move_double_none_and_count_the_result_once(discord, bot):
    party = await begun(discord)
    audit, rng = Audit([party]), Random(0)
    for _ in range(2):
        for _ in range(rng.randrange(2, 5)):
            await party.move()
        tap = await party.turn()
        party.press(tap)
        await asyncio.sleep(rng.uniform(0, 0.008))
        await bot.kill()
        audit.check_moves()
        await bot.start()
        # They saw it fail, or were not sure, and press again.
        await party.press(tap).answer()

    while not is_last(party, tap := await party.turn()):
        await party.press(tap).answer()

    # In the middle of the result's transaction.
    with closing(sqlite3.connect(discord.database, timeout=30, isolation_level=None)) as db:
        db.execute(STALL)
        db.execute("PRAGMA busy_timeout = 0")
        click = party.press(tap)
        await discord.until(lambda: click.deferred and is_being_written(db))
        await bot.kill()
        db.execute("DROP TRIGGER stall")
    audit.check_moves()
    assert results(discord.database) == [] and is_last(party, tap)

    # After it, and before anyone is told.
    await bot.start()
    await discord.until(lambda: party.channel.alerts)
    silence = discord.trouble(lambda request: True, hold=True, status=503)
    party.press(tap)
    await discord.until(lambda: results(discord.database))
    await bot.kill()
    silence.release()
    assert not party.over

    await bot.start()
    await discord.until(lambda: party.over and not saved_tables(discord.database))
    await party.press(tap).answer()
    audit.check_moves()
    await audit.check_results()
    assert party.stalls == 0


async def test_sigterm_ends_cleanly_in_mid_play_with_requests_unanswered(discord, bot):
    parties = [Party(discord, 4), Party(discord, 4)]
    stuck = await begun(discord)
    tap = await stuck.turn()
    trouble = discord.trouble(lambda request: request.channel is stuck.channel, hold=True)
    stuck.press(tap)
    for party in parties:
        await party.begin(level="hard")
    playing = asyncio.gather(*(party.finish() for party in parties))
    await discord.until(lambda: trouble.hits and all(len(party.moves) > 3 for party in parties))
    try:
        # Had it needed to give up on closing, the code would be 1.
        assert await bot.stop() == 0
    finally:
        playing.cancel()
    Audit([stuck, *parties]).check_moves()
    assert saved(stuck).move_count > 0
