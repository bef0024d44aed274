"""One publisher a game, for its table, its hands and its alert."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from danish.games import Room, Table
from danish.ui.core.reply import Reply

from .alerts import Alerts
from .channel import Channel, Stage
from .hands import Hands
from .table_message import TableMessage


class Publisher:
    def __init__(
        self, channel: Channel, busy: Callable[[int], bool], finished: Callable[[], None]
    ) -> None:
        self.channel = channel
        self.table = TableMessage(channel, finished)
        self.hands = Hands(channel, busy, lambda: self.alerts.refresh())
        self.alerts: Alerts = Alerts(channel, self.hands, busy)

    def refresh(self) -> None:
        self.hands.refresh()
        self.alerts.refresh()
        self.table.refresh()


class Publishers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._by_game: dict[int, Publisher] = {}
        self._busy: Counter[tuple[int, int]] = Counter()
        self._restored: deque[int] = deque()  # games still to be redrawn after a restart

    def show(self, room: Room, table: Table) -> None:
        if table.id not in self._by_game:
            self._by_game[table.id] = self._new(room, table)
            if table.message_id:
                self._restored.append(table.id)
                if len(self._restored) == 1:
                    self._stage.spawn(self._catch_up())
                return
        publisher = self._by_game[table.id]
        publisher.channel.follow(table)
        publisher.refresh()

    def of(self, table: Table) -> Publisher:
        """For a game that has ended meanwhile, one that is not kept."""
        known = self._by_game.get(table.id)
        return known or self._new(self._stage.rooms.at(table.channel_id), table)

    def in_channel(self, channel_id: int) -> Publisher | None:
        table = self._stage.rooms.table_in(channel_id)
        return self._by_game.get(table.id) if table else None

    @contextmanager
    def attending(self, reply: Reply) -> Iterator[None]:
        """While a person is being answered, their hand is left for that answer to redraw."""
        interaction = reply.interaction
        channel_id = interaction.channel_id or 0
        key = (channel_id, interaction.user.id)
        before = self.in_channel(channel_id)
        if before:
            before.channel.check(interaction.app_permissions)
            if before.channel.table.locked and not getattr(interaction.channel, "locked", False):
                self._stage.spawn(before.channel.remember(locked=False))
        self._busy[key] += 1
        try:
            yield
        finally:
            self._busy[key] -= 1
            if not self._busy[key]:
                del self._busy[key]
            for publisher in {before, self.in_channel(channel_id)}:
                if publisher:
                    if reply.answered:
                        publisher.channel.offer(reply.token)
                    publisher.refresh()

    def heard_chat(self, channel_id: int) -> None:
        if publisher := self.in_channel(channel_id):
            publisher.channel.chat += 1
            publisher.alerts.refresh()

    def heard_deletion(self, channel_id: int, message_id: int) -> None:
        if publisher := self.in_channel(channel_id):
            publisher.table.deleted(message_id)

    def close(self) -> None:
        for publisher in self._by_game.values():
            publisher.alerts.close()

    async def _catch_up(self) -> None:
        """Thousands at once would stall the bot. A game that is clicked on does not wait."""
        while self._restored:
            await self._stage.traffic.lull()
            if publisher := self._by_game.get(self._restored.popleft()):
                publisher.refresh()

    def _new(self, room: Room, table: Table) -> Publisher:
        return Publisher(
            Channel(self._stage, room, table),
            partial(self._is_busy, table.channel_id),
            partial(self._finish, table.id),
        )

    def _is_busy(self, channel_id: int, user_id: int) -> bool:
        return (channel_id, user_id) in self._busy

    def _finish(self, game_id: int) -> None:
        if publisher := self._by_game.pop(game_id, None):
            self._stage.spawn(self._stage.rooms.clear(publisher.channel.table))
