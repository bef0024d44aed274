"""Two people in a slow game, who are never online together."""

import sqlite3
from contextlib import closing
from random import Random

from danish.engine import Flip, legal_moves
from danish.players import baseline
from danish.settings.setup import DAY
from danish.text.choices import spell
from danish.ui.play.move_buttons import group_of

from .audit import saved_games
from .party import Party
from .steps import settled


class Duel(Party):
    """They come only when they are pinged, and know the cards only to choose a move."""

    @property
    def game(self):
        return next(iter(saved_games(self.discord.database, self.channel.id)), None)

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

    def at_rest(self):
        with closing(sqlite3.connect(self.discord.database)) as db:
            return db.execute("SELECT 1 FROM messages WHERE deadline_shown AND alert_id").fetchone()

    async def rest(self):
        """Wait for the table and the ping, since a leap would make a request time out."""
        await settled(self)
        await self.discord.until(self.at_rest)

    async def wait(self, seconds):
        await self.rest()
        self.discord.skip(seconds)
        await settled(self)
        await settled(self)
