"""Two people who are never online together, from /challenge to the result."""

import pytest

from danish.settings.setup import DAY

from . import Bot
from .audit import results
from .duel import Duel

HOUR = 3600
SEEDED = ("tests.wire.seeded", "run")


@pytest.mark.soak
async def test_a_slow_game_lasts_through_restarts_an_archived_thread_and_an_outage(discord):
    duel, began = Duel(discord), discord.clock.now()
    ann, bob = duel.people
    async with Bot(discord, SEEDED, timers=True, DANISH_PACE="0") as bot:
        asked = await duel.say(ann, "challenge", opponent=bob, clock=3 * DAY)
        await duel.tap(bob, asked, *asked.buttons("accept"))
        (duel.channel,) = await discord.until(lambda: discord.threads(duel.channel))
        ping, turns = await duel.next_ping(0), 0
        assert sorted(ping.pings) == [ann.id, bob.id]

        while "the game is over" not in ping.text:
            seen, turns = len(duel.pings), turns + 1
            if turns == 2:  # Nothing is written for a restart.
                await duel.wait(HOUR)
                assert await bot.stop() == 0
                before = discord.rest.requests.copy()
                await bot.start()
                await duel.wait(HOUR)
                assert not {"post", "edit", "delete"} & {*discord.rest.requests - before}
            if turns == 3:  # The bot is down when the time would have run out.
                await duel.wait(2.5 * DAY)
                ping, seen = await duel.next_ping(seen), seen + 1
                assert "a reminder" in ping.text
                await duel.rest()
                await bot.kill()
                discord.skip(4 * DAY)
                await bot.start()
                await duel.wait(HOUR)
            if turns == 4:  # Discord is, and nothing tells the bot until it looks.
                await duel.wait(2.5 * DAY)
                ping, seen = await duel.next_ping(seen), seen + 1
                await duel.rest()
                outage = discord.trouble(
                    lambda r: r.kind in ("other", "post", "edit") and "gateway" not in r.path,
                    status=503,
                )
                discord.skip(DAY)
                await discord.until(lambda: len(outage.hits) > 1)  # noqa: B023
                outage.release()
                await discord.until(duel.at_rest, skipping=60)
                await duel.wait(6 * HOUR)
            duel.channel.archived = turns <= 5
            assert len(duel.pings) == seen
            await duel.visit(ping)
            ping = await duel.next_ping(seen)
            if game := duel.game:
                assert game.table.ending or ping.pings == game.table.awaited
                assert "<:" not in ping.text

        await discord.until(lambda: duel.game is None)
        assert sorted(ping.pings) == [ann.id, bob.id] and "wins!" in ping.text
        assert duel.over and len(duel.channel.tables) == 1 and turns > 4
        assert len(duel.pings) == turns + 3 and " ERROR " not in bot.log
    (game,) = results(discord.database)
    assert game.rated and not game.stand_in and game.ended_at - began > 14 * DAY
