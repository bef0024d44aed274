"""Follows the games service, and keeps a table, the hands and an alert for each game."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from danish.games import Announcement, Changed, Channel, Table
from danish.storage import messages
from danish.storage.messages import Messages
from danish.ui.core.context import Context

from .alerts import Alerts
from .hands import Hands
from .outbox import Outbox, Shared
from .table_message import TableMessage


class GameMessages:
    """One game's messages. `busy` says whose own click is being answered."""

    def __init__(
        self, outbox: Outbox, busy: Callable[[int], bool], finished: Callable[[], None]
    ) -> None:
        self.outbox = outbox
        self.table = TableMessage(outbox, finished)
        self.hands = Hands(outbox, busy, lambda: self.alerts.refresh())
        self.alerts: Alerts = Alerts(outbox, self.hands, busy)

    def refresh(self) -> None:
        self.hands.refresh()
        self.alerts.refresh()
        self.table.refresh()


class Delivery:
    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._by_game: dict[int, GameMessages] = {}
        self._busy: Counter[tuple[int, int]] = Counter()
        self._saved: dict[int, Messages] = {}
        self._offline: set[int] = set()  # games that cannot be shown
        self._to_redraw: deque[int] = deque()

    async def load(self) -> None:
        """Read the ids of the saved games' messages, before those games are announced."""
        self._saved = await self._shared.store.read(messages.load)

    def hear(self, news: Announcement) -> None:
        if not isinstance(news, Changed):
            return
        game_id = news.table.id
        if game_id not in self._by_game:
            self._by_game[game_id] = self._new(news)
            if news.stopped:
                self._offline.add(game_id)
        self._by_game[game_id].outbox.follow(news)
        if game_id not in self._offline:
            self._by_game[game_id].refresh()

    def of(self, table: Table) -> GameMessages:
        """For a game that has ended and been shown meanwhile, a set that is not kept."""
        return self._by_game.get(table.id) or self._new(Changed(table))

    def in_channel(self, channel_id: int) -> GameMessages | None:
        table = self._shared.games.at(Channel(channel_id))
        return self._by_game.get(table.id) if table else None

    @contextmanager
    def answering(self, ctx: Context) -> Iterator[None]:
        """While a person is being answered, their hand is left for that answer to redraw."""
        key, before = (ctx.place.id, ctx.user_id), self.in_channel(ctx.place.id)
        if before:
            before.outbox.check(ctx.interaction.app_permissions)
            if before.outbox.saved.locked and not getattr(ctx.interaction.channel, "locked", False):
                before.outbox.remember(locked=False)
        self._busy[key] += 1
        try:
            yield
        finally:
            self._busy[key] -= 1
            if not self._busy[key]:
                del self._busy[key]
            for game in filter(None, {before, self.in_channel(ctx.place.id)}):
                if ctx.answered:
                    game.outbox.offer(ctx.token)
                game.refresh()

    def set_online(self, servers: Callable[[int], bool], online: bool) -> None:
        """Stop the clocks of these servers' games, or redraw those games and start them."""
        for game_id, game in list(self._by_game.items()):
            if servers(game.outbox.place.guild_id or 0):
                if not online:
                    self._offline.add(game_id)
                self._shared.games.set_reachable(game_id, online and not game.outbox.saved.locked)
                if online and game_id in self._offline:
                    self._offline.remove(game_id)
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
        if (game := self.in_channel(thread_id)) and game.outbox.saved.locked != locked:
            game.outbox.remember(locked=locked)
            game.refresh()

    def close(self) -> None:
        for game in self._by_game.values():
            game.alerts.close()
        self._shared.traffic.close()

    async def _redraw(self) -> None:
        """Thousands at once would stall the bot. A game that is clicked on does not wait."""
        while self._to_redraw:
            await self._shared.traffic.wait_for_room()
            if game := self._by_game.get(self._to_redraw.popleft()):
                game.refresh()

    def _new(self, news: Changed) -> GameMessages:
        outbox = Outbox(self._shared, news, self._saved.pop(news.table.id, Messages()))
        return GameMessages(
            outbox,
            lambda user_id: (outbox.place.id, user_id) in self._busy,
            partial(self._finish, news.table.id),
        )

    def _finish(self, game_id: int) -> None:
        if self._by_game.pop(game_id, None):
            self._shared.spawn(self._shared.games.dismiss(game_id))
