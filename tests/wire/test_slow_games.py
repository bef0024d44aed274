"""Two people who are never online together, from /challenge to the result."""

from random import Random

from danish.engine import Flip, legal_moves
from danish.players import baseline
from danish.settings.setup import DAY
from danish.text.choices import spell
from danish.ui.play.move_buttons import group_of

from . import Bot, Party
from .audit import results, saved_games
from .steps import settled

HOUR = 3600
SEEDED = ("tests.wire.seeded", "run")


class Duel(Party):
    """They come only when they are pinged, and know the cards only to choose a move."""

    @property
    def game(self):
        return next(iter(saved_games(self.discord.database)), None)

    @property
    def pings(self):
        return [ping for ping in self.discord.rest.pings if ping.channel is self.channel]

    async def next_ping(self, seen):
        await self.discord.until(lambda: len(self.pings) > seen)
        (ping,) = self.pings[seen:]
        return ping

    async def tap(self, person, message, custom_id):
        return await self.discord.click(person, message, custom_id).answer()

    async def visit(self, ping):
        """Do all that the game asks of those whom the ping calls."""
        for person in (each for each in self.people if each.id in ping.pings):
            self.discord.age(DAY)  # Every token dies, and whoever came last is long gone.
            hand = await self.tap(person, ping, "hand")
            if ready := hand.buttons("ready"):
                hand = await self.tap(person, hand, ready[0])
            while (game := self.game) and game.table.awaited == [person.id]:
                if game.table.phase == "swap":
                    break
                view = game.views[game.table.mover]
                assert len(legal_moves(view)) > 1 and not isinstance(legal_moves(view)[0], Flip)
                # A leap in time looks like lag, under which words take the picture's place.
                assert hand.picture or "order" in hand.text
                assert hand.buttons("move", "count")
                move = baseline.choose(view, Random(0))
                for action, code in (("count", group_of(move)), ("move", spell(move))):
                    if ids := [each for each in hand.buttons(action) if each.endswith(f":{code}")]:
                        hand = await self.tap(person, hand, ids[0])

    async def wait(self, seconds):
        """So long a leap looks like a dead gateway, which the bot then connects to again."""
        self.discord.skip(seconds)
        await settled(self)
        await settled(self)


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
                await duel.wait(1)
                await bot.kill()
                discord.skip(4 * DAY)
                await bot.start()
                await duel.wait(HOUR)
            if turns == 4:  # Discord is, and nothing tells the bot until it looks.
                await duel.wait(2.5 * DAY)
                ping, seen = await duel.next_ping(seen), seen + 1
                outage = discord.trouble(
                    lambda r: r.kind in ("other", "post", "edit") and "gateway" not in r.path,
                    status=503,
                )
                discord.skip(DAY)
                await discord.until(lambda: len(outage.hits) > 1)  # noqa: B023
                outage.release()
                await duel.wait(60)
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


async def test_a_challenge_in_a_group_dm_is_played_in_place_on_tokens_alone(discord):
    duel = Duel(discord, channel=discord.channel(dm=True))
    ann, bob = duel.people
    async with Bot(discord, SEEDED, timers=True, DANISH_PACE="0") as bot:
        asked = await duel.say(ann, "challenge", opponent=bob)
        await duel.tap(bob, asked, *asked.buttons("accept"))
        ping = await duel.next_ping(1)
        while "the game is over" not in ping.text:
            seen = len(duel.pings)
            await duel.visit(ping)
            ping = await duel.next_ping(seen)
        assert duel.over and not discord.rest.requests["post"] and " ERROR " not in bot.log
    (game,) = results(discord.database)
    assert not game.stand_in and len(discord.channels) == 1
