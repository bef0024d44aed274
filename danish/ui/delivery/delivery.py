"""Follows the games service, and keeps each game's messages up to date."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from danish.games import Announcement, Changed, Channel, Table
from danish.storage import messages
from danish.storage.messages import Messages
from danish.ui.core.errors import DISCORD_ERRORS, REQUEST_TIMEOUT, Fault, fault_of
from danish.ui.core.reply import Reply

from .game_messages import GameMessages
from .outbox import DeliveryDeps
from .private_message import PrivateMessage
from .private_result import show_private_result
from .screens import HandOverlay


class ShowHand(Protocol):
    def __call__(self, overlay: HandOverlay, *, anew: bool = False) -> Awaitable[None]: ...


class Delivery:
    def __init__(self, shared: DeliveryDeps) -> None:
        self._shared = shared
        self._public: dict[int, GameMessages] = {}
        self._private: dict[int, PrivateMessage] = {}
        self._by_server: defaultdict[int, set[int]] = defaultdict(set)
        # By channel id, the games that have left their place and whose ending is not yet shown.
        self._ended: dict[int, set[int]] = {}
        self._busy: Counter[tuple[int, int]] = Counter()
        self._saved: dict[int, Messages] = {}
        self._connected: set[int] = set()  # shards
        self._to_redraw: deque[int] = deque()
        self._held_up: set[GameMessages] = set()  # by a dropped click

    async def load(self) -> None:
        """Read the ids of the saved games' messages, before those games are announced."""
        self._saved = await self._shared.store.read(messages.load)

    def hear(self, news: Announcement) -> None:
        if not isinstance(news, Changed):
            return
        table = news.table
        if table.private:
            self._private_message(news).follow(news)
            if table.ending:
                self._finish(table.id)
            return
        if table.id not in self._public:
            self._public[table.id] = game = self._new(news)
            self._by_server[table.place.guild_id or 0].add(table.id)
            game.online = self.is_online(table.place.guild_id or 0)
        game = self._public[table.id]
        game.follow(news)
        if table.ending:
            self._ended.setdefault(game.outbox.place.id, set()).add(table.id)
        if game.online:
            game.refresh()

    def of(self, table: Table) -> GameMessages:
        """For a game that has ended and been shown meanwhile, a set that is not kept."""
        return self._public.get(table.id) or self._new(Changed(table))

    def in_channel(self, channel_id: int) -> GameMessages | None:
        table = self._shared.games.at(Channel(channel_id))
        return self._public.get(table.id) if table else None

    @contextmanager
    def hand(self, reply: Reply, table: Table) -> Iterator[ShowHand]:
        """Gives a function that answers with the caller's hand, even if the game ends meanwhile."""
        if not table.private:
            yield partial(self.of(table).hands.answer, reply)
            return
        message = self._private_message(self._shared.games.latest(table.id))
        message.pause()
        try:
            yield partial(message.answer, reply)
        finally:
            message.resume()

    @contextmanager
    def answering(self, reply: Reply) -> Iterator[None]:
        """While a person is being answered, their hand is left for that answer to redraw."""
        key, before = (reply.place.id, reply.user_id), self._all_in(reply.place.id)
        self._busy[key] += 1
        try:
            for game in before:
                outbox = game.outbox
                outbox.dropped_click &= reply.user_id not in outbox.table.awaited
                outbox.permissions.check(reply.interaction, pictures=outbox.table.setup.pictures)
                if not getattr(reply.interaction.channel, "locked", False):
                    outbox.set_locked(False)
            yield
        finally:
            self._busy[key] -= 1
            if not self._busy[key]:
                del self._busy[key]
            for game in dict.fromkeys(before + self._all_in(reply.place.id)):
                if reply.answered:
                    game.outbox.offer(reply.token)
                if reply.new_screen:
                    game.hands.cover(reply.user_id, reply.new_screen)
                self._wake(game)

    async def show_private_result(self, reply: Reply, game_id: int) -> bool:
        return await show_private_result(self._shared, reply, game_id)

    async def before_timeout(self, game_id: int) -> None:
        """Make sure that Discord is answering, since an outage may have begun in silence."""
        await self._shared.traffic.wait_for_clicks()
        await self._shared.traffic.channel_request()
        error = None
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT):
                await self._shared.bot.application_info()
        except DISCORD_ERRORS as failure:
            error = failure
        if game := self._public.get(game_id):
            game.outbox.failing |= error is not None and fault_of(error) is Fault.PASSING
            game.update()

    def heard_dropped_click(self, channel_id: int) -> None:
        """That game cannot time out until its mover is answered or the overload is over."""
        self._shared.metrics.shed("clicks")
        if (game := self.in_channel(channel_id)) and not game.outbox.dropped_click:
            game.hold_up()
            if not game.outbox.table.origin.is_casual:  # the round's clock must stop too
                game.update()
            if not self._held_up:
                self._shared.spawn(self._resume_held_up())
            self._held_up.add(game)

    def heard_shard(self, shard_id: int, *, connected: bool) -> None:
        (self._connected.add if connected else self._connected.discard)(shard_id)
        self.heard_servers(list(self._by_server))

    def heard_servers(self, guild_ids: Iterable[int]) -> None:
        """Stop the clocks of these servers' games, or redraw those games, as the gateway now is."""
        for guild_id in guild_ids:
            online = self.is_online(guild_id)
            for game_id in list(self._by_server.get(guild_id, ())):
                game = self._public[game_id]
                if game.online and not online:
                    game.online = False
                    game.update()
                elif online and not game.online:
                    self._to_redraw.append(game_id)
                    if len(self._to_redraw) == 1:
                        self._shared.spawn(self._redraw())

    def heard_chat(self, channel_id: int) -> None:
        if game := self.in_channel(channel_id):
            game.outbox.chat += 1
            game.alerts.refresh()

    def heard_deletion(self, channel_id: int, message_id: int) -> None:
        if game := self.in_channel(channel_id):
            game.table.deleted(message_id)

    def heard_lock(self, thread_id: int, locked: bool) -> None:
        for game in self._all_in(thread_id):
            game.outbox.set_locked(locked)
            game.refresh()

    def close(self) -> None:
        closers: list[Callable[[], None]] = [game.close for game in self._public.values()]
        for close in (*closers, *(message.close for message in self._private.values())):
            close()

    def is_online(self, guild_id: int) -> bool:
        """Whether taps arrive from this server. 0 is for DMs, which come by shard 0."""
        bot = self._shared.bot
        guild, shard = bot.get_guild(guild_id), (guild_id >> 22) % (bot.shard_count or 1)
        return shard in self._connected and not (guild and guild.unavailable)

    def _all_in(self, channel_id: int) -> list[GameMessages]:
        """The games whose ending is still to be shown in a channel, and then its live one."""
        ended = [self._public[game_id] for game_id in sorted(self._ended.get(channel_id, ()))]
        return [*ended, live] if (live := self.in_channel(channel_id)) else ended

    async def _resume_held_up(self) -> None:
        while self._held_up:
            while self._shared.traffic.overloaded:  # noqa: ASYNC110
                await asyncio.sleep(1)
            game = self._held_up.pop()
            game.outbox.dropped_click = False
            game.update()
            await asyncio.sleep(0)

    def _wake(self, game: GameMessages) -> None:
        if not game.online and self.is_online(game.outbox.place.guild_id or 0):
            game.online = True
            game.outbox.follow()
            game.update()
        game.refresh()

    async def _redraw(self) -> None:
        """Thousands at once would stall the bot. A game that is clicked on does not wait."""
        while self._to_redraw:
            await self._shared.traffic.wait_for_room()
            game = self._public.get(self._to_redraw.popleft())
            if game and self.is_online(game.outbox.place.guild_id or 0):
                self._wake(game)

    def _new(self, news: Changed) -> GameMessages:
        table = news.table
        assert isinstance(table.place, Channel)
        channel_id, saved = table.place.id, self._saved.pop(table.id, Messages())
        return GameMessages(
            self._shared,
            news,
            saved,
            lambda user_id: (channel_id, user_id) in self._busy,
            partial(self._finish, table.id),
        )

    def _private_message(self, news: Changed) -> PrivateMessage:
        game_id = news.table.id
        if game_id not in self._private:
            expired = partial(self._forget_private, game_id)
            self._private[game_id] = PrivateMessage(self._shared, news, expired)
        return self._private[game_id]

    def _forget_private(self, game_id: int) -> None:
        if message := self._private.pop(game_id, None):
            message.close()

    def _finish(self, game_id: int) -> None:
        if game := self._public.pop(game_id, None):
            game.outbox.changed = lambda: None  # a cycle would hold the game until a collection
            _remove(self._by_server, game.outbox.place.guild_id or 0, game_id)
            _remove(self._ended, game.outbox.place.id, game_id)
        if game or game_id in self._private:
            self._forget_private(game_id)
            self._shared.spawn(self._shared.games.dismiss(game_id))


def _remove(index: dict[int, set[int]], key: int, game_id: int) -> None:
    index.get(key, set()).discard(game_id)
    if not index.get(key):
        index.pop(key, None)
