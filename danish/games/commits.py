"""The one path by which a game changes: it is locked, checked, saved, and only then announced."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from sqlite3 import Connection
from weakref import WeakValueDictionary

from danish.refusal import Refused
from danish.storage import StorageError, Store, archive, personal, private_games, schedule, tables
from danish.tasks import Spawn

from . import document, result, seating
from .announcements import Erased, Finished
from .clock import GRACE
from .game import Game
from .live import LiveGame, LiveGames
from .place import Channel, Place, Private
from .repositories import PrivateGames, PublicGames, Save
from .table import Table

log = logging.getLogger(__name__)

#: This kind of entry in the schedule tells a channel of a lobby that has opened in its thread.
THREAD_JOB = "lobby_in_thread"


class Commits:
    """`advance` does what follows from any change, and `ended` is told of each game's end."""

    def __init__(
        self,
        store: Store,
        live: LiveGames,
        spawn: Spawn,
        now: Callable[[], float],
        advance: Callable[[Game], Game],
        ended: Callable[[Table], None],
    ) -> None:
        self.public, self.private = PublicGames(store, live, spawn), PrivateGames(store, live)
        self._store, self._live, self._spawn, self._now = store, live, spawn, now
        self._advance, self._ended = advance, ended
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        # Two changes that each lock several places could wait for one another.
        self._several = asyncio.Lock()

    def lock(self, place: Place) -> asyncio.Lock:
        return self._locks.get(place) or self._locks.setdefault(place, asyncio.Lock())

    @asynccontextmanager
    async def lock_both(self, channel: Place, thread: Channel) -> AsyncIterator[None]:
        async with self._several, self.lock(channel), self.lock(thread):
            yield

    async def change(self, game_id: int, change: Callable[[Game], Game]) -> Table:
        async with self.lock(place := self._live[game_id].game.table.place):
            if isinstance(place, Private):
                with suppress(StorageError):  # The save will report it.
                    await self.private.load(place)
            return await self.commit(change(self._live[game_id].game))

    async def edit(self, game_id: int, edit: Callable[[Table], Table]) -> Table:
        """A change that touches no card."""
        return await self.change(game_id, lambda old: old.with_table(edit(old.table)))

    async def commit(self, new: Game) -> Table:
        """Save a game, keep it and announce it. The caller holds its place's lock."""
        live, place = self._live.by_id.get(new.table.id), new.table.place
        if live and live.game is new and "saves_failing" not in live.pauses:
            return new.table
        save = await self._prepare(new)
        try:
            if isinstance(place, Private):
                await self.private.save(save, place, live)
            else:
                await self.public.save(save, place, live)
        except StorageError:
            self.stop_until_saved(new.table.id)
            raise
        self._publish(save)
        return save.game.table

    async def branch_off(self, in_channel: Game, in_thread: Table) -> Table:
        """Save a channel's game, a new lobby in its thread and the news of it, all or nothing."""
        saves = [await self._prepare(in_channel), await self._prepare(Game(in_thread))]
        place, now = in_thread.place, self._now()
        assert isinstance(place, Channel)

        def write(db: Connection) -> None:
            for save in saves:
                save.write(db)
            seated = [person.user_id for person in in_thread.people if person.user_id]
            private_games.leave_channel(db, seated, place.id)
            schedule.put(db, THREAD_JOB, in_thread.id, place.guild_id, now)

        await self._store.write(write)
        for save in saves:
            self._publish(save)
        return in_thread

    async def delete(self, game_id: int) -> None:
        """The caller holds its place's lock."""
        await self._store.write(tables.drop, game_id)
        self._live.drop(game_id)

    async def erase(self, user_id: int) -> None:
        """Take a person out of every table and all history, in one transaction."""
        async with self._several, AsyncExitStack() as locks:
            if self._live.unread:
                for game_id in await self._store.read(tables.naming, user_id):
                    self._live.read(game_id)
            everyone = (live.game.table for live in self._live.by_id.values())
            theirs = [table for table in everyone if seating.erase(table, user_id) is not table]
            for place in {table.place for table in theirs}:
                await locks.enter_async_context(self.lock(place))
            saves = [
                await self._prepare(live.game.with_table(seating.erase(live.game.table, user_id)))
                for table in theirs
                if not table.private and (live := self._live.by_id.get(table.id))
            ]

            def write(db: Connection) -> None:
                for save in saves:
                    save.write(db)
                personal.erase(db, user_id)
                for game_id, ended in tables.naming(db, user_id).items():
                    # Another process holds it, and would write the name back with its result.
                    if not ended:
                        raise Refused("still_at_a_table")
                    tables.drop(db, game_id)

            await self._store.write(write)
            for save in saves:
                self._publish(save)
            for table in theirs:
                if table.private:
                    self._live.drop(table.id)
        self._live.announce(Erased(user_id))
        await self._store.empty_log()

    def stop_until_saved(self, game_id: int) -> None:
        """Stop a game's clock, and keep trying the database until it takes the game again."""

        async def keep_trying(live: LiveGame) -> None:
            while "saves_failing" in live.pauses and game_id in self._live.by_id:
                await asyncio.sleep(GRACE)
                with suppress(Refused, StorageError):
                    await self.change(game_id, lambda same: same)

        if (live := self._live.by_id.get(game_id)) and "saves_failing" not in live.pauses:
            self._live.set_pause(game_id, "saves_failing", True)
            self._spawn(keep_trying(live))

    async def _prepare(self, new: Game) -> Save:
        new, live = self._advance(new), self._live.by_id.get(new.table.id)
        packed = None
        if result.has_result(new.table) and not (live and live.game.table.ending):
            finished = result.finished_game(new.table, new.record, self._now())
            packed = await asyncio.to_thread(archive.pack, finished)
        return Save(new, document.write(new), packed)

    def _publish(self, save: Save) -> None:
        table, live = save.game.table, self._live.by_id.get(save.game.table.id)
        before = live.game.table if live else table
        if save.result:
            self._live.announce(Finished(save.result.game))
        kept = self._live.keep(save.game, moves=table.move_count - before.move_count)
        if table.private:
            kept.stored = save.text.encode()
        if table.ending and not before.ending:
            self._ended(table)
