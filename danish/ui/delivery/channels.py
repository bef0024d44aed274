"""The public games of each channel, and what the gateway's events mean for them."""

import asyncio
from functools import partial

from danish.games import Changed, Channel, Table
from danish.storage import messages
from danish.storage.messages import Messages
from danish.tasks import Reconciler

from .connection import Connection
from .deps import DeliveryDeps
from .game_messages import GameMessages


class Channels:
    """A channel has its live game, and any ended ones whose ending is still to be shown."""

    def __init__(self, deps: DeliveryDeps, connection: Connection) -> None:
        self._deps, self._connection = deps, connection
        self._games: dict[int, dict[int, GameMessages]] = {}  # The keys are channel and game.
        self._saved: dict[int, Messages] = {}
        self._offline: dict[GameMessages, None] = {}  # These wait for the gateway, in order.
        self._redraws = Reconciler(self._redraw, deps.spawn)
        self._overload = Reconciler(self._outlast_overload, deps.spawn)

    async def load(self) -> None:
        """Read the ids of the saved games' messages, before those games are announced."""
        self._saved = await self._deps.store.read(messages.load)

    def follow(self, news: Changed) -> None:
        table = news.table
        games = self._games.setdefault(_channel_id(table), {})
        taken_up = table.id not in games
        game = games[table.id] = games.get(table.id) or self._new(news)
        if "offline" not in news.pauses:
            self._offline.pop(game, None)
        else:
            self._offline[game] = None
            if taken_up and self._connection.is_online(table.place.guild_id):
                self._redraws.wake()
        game.outbox.follow(news)
        game.refresh()

    def at(self, channel_id: int) -> list[GameMessages]:
        return list(self._games.get(channel_id, {}).values())

    def find(self, table: Table) -> GameMessages | None:
        return self._games.get(_channel_id(table), {}).get(table.id)

    def of(self, table: Table) -> GameMessages:
        """A game that has ended and been shown meanwhile gets a set that is not kept."""
        return self.find(table) or self._new(Changed(table))

    def redraw(self, game: GameMessages) -> None:
        """Refresh a game, and let it go on if it was only waiting for the gateway."""
        outbox = game.outbox
        if "offline" in outbox.pauses and self._connection.is_online(outbox.place.guild_id):
            outbox.set_locked(outbox.saved.thread_locked)
            outbox.set_pause("offline", False)
        game.refresh()

    def heard_shard(self, shard_id: int, *, connected: bool) -> None:
        shards = self._connection.connected_shards
        (shards.add if connected else shards.discard)(shard_id)
        self._check_online(self._all())

    def heard_server(self, guild_id: int) -> None:
        if self._connection.is_online(guild_id):
            self._redraws.wake()
        else:
            self._check_online([g for g in self._all() if g.outbox.place.guild_id == guild_id])

    def heard_chat(self, channel_id: int, *, ours: bool = False) -> None:
        for game in self.at(channel_id):
            game.outbox.chat += 1
            game.outbox.strays.chat |= not ours
            game.alert.refresh()

    def heard_deletion(self, channel_id: int, message_id: int) -> None:
        for game in self.at(channel_id):
            game.outbox.strays.forget(message_id)
            game.table.heard_deletion(message_id)

    def heard_lock(self, thread_id: int, locked: bool) -> None:
        for game in self.at(thread_id):
            game.outbox.set_locked(locked)
            game.refresh()

    def heard_dropped_click(self, channel_id: int) -> None:
        """That game's clock stops until its mover is answered or the overload is over."""
        self._deps.metrics.shed("clicks")
        for game in self.at(channel_id):
            game.outbox.set_pause("click_dropped", True)
            self._overload.wake()

    def close(self) -> None:
        for game in self._all():
            game.close()

    def _all(self) -> list[GameMessages]:
        return [game for games in self._games.values() for game in games.values()]

    def _check_online(self, games: list[GameMessages]) -> None:
        for game in games:
            if not self._connection.is_online(game.outbox.place.guild_id):
                game.outbox.set_pause("offline", True)
        self._redraws.wake()

    async def _redraw(self) -> None:
        """Thousands at once would stall the bot. A game that is clicked on does not wait."""
        is_online = self._connection.is_online
        for game in list(self._offline):
            if "offline" in game.outbox.pauses and is_online(game.outbox.place.guild_id):
                resting = game.outbox.table.setup.slow and game.table.up_to_date
                await (asyncio.sleep(0) if resting else self._deps.traffic.wait_for_room())
                self.redraw(game)

    async def _outlast_overload(self) -> None:
        for game in self._all():
            if "click_dropped" in game.outbox.pauses:
                await self._deps.traffic.wait_for_clicks()
                # Each new deadline means an edit to a hand and a table.
                await self._deps.traffic.spare_moment()
                game.outbox.set_pause("click_dropped", False)

    def _new(self, news: Changed) -> GameMessages:
        saved = self._saved.pop(news.table.id, Messages())
        finished = partial(self._finish, _channel_id(news.table), news.table.id)
        return GameMessages(self._deps, news, saved, finished)

    def _finish(self, channel_id: int, game_id: int) -> None:
        if game := self._games.get(channel_id, {}).pop(game_id, None):
            game.close()
            self._offline.pop(game, None)
            self._deps.spawn(self._deps.games.dismiss(game_id))
            if not self._games[channel_id]:
                del self._games[channel_id]


def _channel_id(table: Table) -> int:
    assert isinstance(table.place, Channel)
    return table.place.id
