"""Access to the database. Each method raises StorageError if it could not do its work."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence, Set
from contextlib import suppress
from pathlib import Path
from typing import Any

from danish.names import base_name, split_label

from . import (
    archive,
    daily,
    files,
    people,
    personal,
    profiles,
    retention,
    servers,
    standings,
    tables,
)
from .connection import Job, JobConnection, P, T, make_durable, reading, writing
from .errors import StorageError
from .finished import FinishedGame
from .integrity import BackgroundCheck
from .shards import Claim, Shards

log = logging.getLogger(__name__)

# Seconds between the steps of a long job, in which other processes get their turn to write.
_STEP_PAUSE = 0.004
_TRUNCATE_TRIES = 100


class Store:
    """Writes run in order on one connection. Reads have others, so they hold up no move."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.check = BackgroundCheck(path)
        self._writer = JobConnection(path)
        self._reader = JobConnection(path)  # for what a game waits on
        self._browser = JobConnection(path)  # for standings, which can take longer
        self._batch: tables.Batch | None = None
        self._claim: Claim | None = None
        self._closed = False

    @classmethod
    async def open(cls, path: Path, check_later: bool = False) -> "Store":
        """Create or upgrade the database as needed. Raises UnusableDatabase.

        With `check_later`, a large one is checked while it is in use: see `check.guard`.
        """
        store = cls(await asyncio.to_thread(path.resolve))
        checked = await asyncio.to_thread(files.prepare, store.path, check_later)
        for connection in (store._writer, store._reader, store._browser):
            await connection
        await store._writer.run(make_durable)
        log.info("The database is %s", store.path)
        if not checked:
            await store.check.start(store._writer)
        return store

    def claim(self, shard_ids: Sequence[int] | None, shard_count: int | None) -> None:
        """Hold these shards, or all, until closed. Raises UnusableDatabase if another copy has."""
        earlier, self._claim = self._claim, Claim(self.path, Shards.of(shard_ids, shard_count))
        if earlier:
            earlier.release()

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        for connection in (self._browser, self._reader, self._writer):
            await connection.close()
        await self.check.close()
        if self._claim:
            self._claim.release()

    # Lobbies and live games

    async def new_game_id(self) -> int:
        return await self.write(tables.new_game_id)

    async def save_table(self, game_id: int, guild_id: int | None, document: str) -> None:
        """On disk when it returns."""
        row = tables.row_of(game_id, guild_id or servers.NO_SERVER, document)
        if (batch := self._batch) and batch.add(row):
            await batch.tried.wait()
            if batch.saved:  # otherwise it failed or is still queued, and `write` tells which
                return
        else:
            batch = self._batch = tables.Batch(row)
        try:
            await self._write_next_round(batch.write)
        finally:
            batch.tried.set()

    async def drop_table(self, game_id: int) -> None:
        await self.write(tables.drop, game_id)

    async def load_tables(
        self, shard_ids: Sequence[int] | None, shard_count: int | None
    ) -> AsyncIterator[tuple[int, str]]:
        """The id and document of each table on these shards, oldest first."""
        shards, last = Shards.of(shard_ids, shard_count), -1
        while rows := await self.read(tables.load, shards, after=last):
            for row in rows:
                yield row
            last, _ = rows[-1]

    async def set_aside(self, game_id: int, reason: str) -> None:
        """Move an unreadable table out of the way, where the host can still find it."""
        await self.write(tables.set_aside, game_id, reason)

    # Finished games

    async def finish(self, game: FinishedGame, document: str) -> None:
        """Save the result and the table's last state together. Saving it again changes nothing."""
        await self.write(finish, await asyncio.to_thread(archive.pack, game), document)

    async def game(self, guild_id: int | None, game_id: int) -> FinishedGame | None:
        """None unless that game has finished, and on that server, or with None outside any."""
        game = await self.read(archive.find, game_id)
        return game if game and game.guild_id == (guild_id or None) else None

    async def latest_game(self, guild_id: int | None, channel_id: int) -> FinishedGame | None:
        """The channel's last game, leaving out private ones."""
        return await self.read(archive.latest, guild_id or servers.NO_SERVER, channel_id)

    async def label_for(self, guild_id: int | None, user_id: int, name: str) -> str:
        """A person's label on a server, such as "Robin (2)". It is theirs until they rename.

        Outside a server it is not unique, and a table numbers its own namesakes.
        """
        if not guild_id:
            return base_name(name)
        label = await self.read(people.label, guild_id, user_id)
        if split_label(label)[0] == base_name(name):
            return label
        return await self.write(people.set_name, guild_id, user_id, name)

    # Standings

    async def profile(self, guild_id: int, user_id: int, viewer: int) -> profiles.Profile | None:
        return await self.browse(profiles.profile, guild_id, user_id, viewer)

    async def recount(self, guild_id: int) -> None:
        """Work out a server's standings afresh from its finished games."""
        await self.write(standings.begin_recount, guild_id)
        await self.finish_recount(guild_id)

    async def finish_recount(self, guild_id: int) -> None:
        """Finish any recount of this server, and delete the standings that it replaced."""
        await self.write_in_steps(standings.count_some, guild_id, "draft")
        await self.write_in_steps(retention.delete_some)

    # Privacy

    async def erase(self, user_id: int, *more: Job[[int], None]) -> None:
        """Take a person out of all history, and run `more` jobs in the same transaction."""

        def job(db: sqlite3.Connection) -> None:
            for erase in (*more, personal.erase):
                erase(db, user_id)

        await self.write(job)
        with suppress(StorageError):  # they are erased all the same
            # A long read may outlast this, and then later writes overwrite the old pages.
            for _ in range(_TRUNCATE_TRIES):
                if await self._writer.run(personal.truncate_wal):
                    break
                await asyncio.sleep(_STEP_PAUSE)

    async def purge_expired(self, present: Set[int], shards: Shards, now: float) -> None:
        """Given every server that the bot is in on these shards, delete what is overdue."""
        for guild_id in await self.write(retention.expire_servers, present, shards, now):
            log.info("Deleting the data of server %d, which no longer uses the bot", guild_id)
        await self.write_in_steps(retention.delete_some)
        await self.write_in_steps(retention.delete_expired_games, now)

    # Servers

    async def settings(self, guild_id: int) -> dict[str, Any]:
        return await self.read(servers.settings, guild_id)

    async def save_settings(self, guild_id: int, settings: dict[str, Any]) -> None:
        await self.write(servers.save_settings, guild_id, json.dumps(settings))

    # Any function of this package whose first argument is a connection

    async def write(self, job: Job[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job in one transaction, after every write that was asked for before it."""
        self._batch = None  # a later save must not overtake this job
        return await self._write_next_round(lambda db: writing(job, db, *args, **kwargs))

    async def read(self, job: Job[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a quick query that a game may be waiting for."""
        return await self._reader.run(lambda db: reading(job, db, *args, **kwargs))

    async def browse(self, job: Job[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a query that may be slow, on a connection that no game waits for."""
        return await self._browser.run(lambda db: reading(job, db, *args, **kwargs))

    async def write_in_steps(self, step: Job[P, bool], *args: P.args, **kwargs: P.kwargs) -> None:
        """Repeat a short job until it returns False, letting other writes in between."""
        while await self.write(step, *args, **kwargs):  # noqa: ASYNC110
            await asyncio.sleep(_STEP_PAUSE)

    async def _write_next_round(self, job: Job[[], T]) -> T:
        """So that all the saves of one round of the event loop share a commit."""
        await asyncio.sleep(0)
        return await self._writer.run(job)


def finish(db: sqlite3.Connection, packed: archive.PackedGame, document: str) -> None:
    game, guild_id = packed.game, packed.game.guild_id or servers.NO_SERVER
    archive.add(db, packed)
    daily.add_result(db, game)
    retention.mark_present(db, guild_id)
    tables.save(db, [tables.row_of(game.id, guild_id, document)])
