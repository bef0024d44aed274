"""Every room of this process, and the hand-over from one game to the next."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from danish.storage import FinishedGame, StorageError

from . import document, seating
from .refusal import Refused
from .room import Change, House, Room
from .table import Table

log = logging.getLogger(__name__)

# As many as a Discord server can have channels.
MOST_GAMES_A_SERVER = 500


class Rooms:
    """`on_change` is told of every table once it is saved, the last time with its ending."""

    def __init__(self, house: House, on_change: Callable[[Room, Table], None]) -> None:
        self.house = house
        self._on_change = on_change
        # A room with no game lasts only while somebody is using it.
        self._rooms: WeakValueDictionary[int, Room] = WeakValueDictionary()
        self._live: dict[int, Room] = {}
        self._games_by_server: Counter[int] = Counter()
        self._untold: list[Table] = []  # ended before a restart, and never shown

    def at(self, channel_id: int) -> Room:
        return self._rooms.get(channel_id) or self._rooms.setdefault(
            channel_id, Room(self.house, self._changed)
        )

    def table_in(self, channel_id: int) -> Table | None:
        room = self._live.get(channel_id)
        return room.table if room else None

    def tables(self) -> list[Table]:
        return [room.table for room in self._live.values() if room.table]

    async def open(self, blank: Table, change: Change) -> tuple[Table, bool]:
        """See `Room.open`."""
        room = self.at(blank.channel_id)
        if not room.table and self._games_by_server[blank.guild_id] >= MOST_GAMES_A_SERVER:
            raise Refused("too_many_games", n=MOST_GAMES_A_SERVER)
        return await room.open(blank, change)

    async def game_before(self, table: Table) -> FinishedGame | None:
        """The game whose result decides who deals at this table."""
        if table.rematch_of is not None:
            return await self.house.store.game(table.guild_id, table.rematch_of)
        if table.setup.winner_shuffles:
            return await self.house.store.latest_game(table.guild_id, table.channel_id)
        return None

    async def load(self, shard_ids: Sequence[int] | None, shard_count: int | None) -> None:
        """Take up the saved tables. Their clocks wait for `resume`."""
        store, began = self.house.store, time.perf_counter()
        async for game_id, text in store.load_tables(shard_ids, shard_count):
            try:
                table = document.read(text)
            except Exception as error:
                # Only the kind of fault: its text could name a hidden card.
                log.error("Game %d cannot be read (%s): set aside", game_id, type(error).__name__)
                await store.set_aside(game_id, repr(error))
                continue
            if table.ending:
                self._untold.append(table)
            else:
                room = self.at(table.channel_id)
                room.restore(table)
                self._track(room, table)
        log.info("Loaded %d open games in %.1f s", len(self._live), time.perf_counter() - began)

    def hold(self, servers: Callable[[int], bool]) -> None:
        """Stop the clocks of these servers, while the bot cannot hear them."""
        for table in self.tables():
            if servers(table.guild_id):
                self.at(table.channel_id).hold()

    def resume(self, servers: Callable[[int], bool]) -> None:
        for table in self.tables():
            if servers(table.guild_id):
                self.at(table.channel_id).resume()
        for table in [table for table in self._untold if servers(table.guild_id)]:
            self._untold.remove(table)
            self._changed(self.at(table.channel_id), table)

    async def close(self, channel_id: int) -> None:
        """End the game of a channel that no longer exists."""
        with suppress(Refused):
            await self.at(channel_id).change(lambda table: replace(table, ending="gone", queue=()))

    async def forget(self, user_id: int) -> None:
        """Take a person's id and name out of every live table."""
        for table in self.tables():
            if table.seat_of(user_id) is not None or table.queued(user_id):
                with suppress(Refused):
                    await self.at(table.channel_id).change(partial(seating.erase, user_id=user_id))

    async def clear(self, ended: Table) -> None:
        """Drop a table whose ending has been shown. Until then a restart would show it again."""
        try:
            await self.house.store.drop_table(ended.id)
        except StorageError as error:
            log.warning("Game %d stays saved until the next start: %s", ended.id, error)

    def _changed(self, room: Room, table: Table) -> None:
        self._track(room, table)
        self._on_change(room, table)
        if table.ending and table.queue:
            self.house.spawn(self._seat_queue(table))

    def _track(self, room: Room, table: Table) -> None:
        if room.table and table.channel_id not in self._live:
            self._live[table.channel_id] = room
            self._games_by_server[table.guild_id] += 1
        elif not room.table and table.channel_id in self._live:
            del self._live[table.channel_id]
            self._games_by_server[table.guild_id] -= 1

    async def _seat_queue(self, ended: Table) -> None:
        def seat_all(table: Table) -> Table:
            for person in ended.queue:
                with suppress(Refused):
                    table = seating.join(table, person)
            return table

        blank = Table(
            0, ended.guild_id, ended.channel_id, ended.in_thread, ended.setup, (), self.house.now()
        )
        await self.at(ended.channel_id).open(blank, seat_all)
