"""The one door to the database. Each method raises StorageError if it could not do its work."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from . import archive, books, files, servers, tables
from .connection import Job, T, Worker, make_durable, reading, writing
from .finished import FinishedGame, RatingChange
from .shards import Claim, Shards

log = logging.getLogger(__name__)

# Seconds between the steps of a long job, in which other processes get their turn to write.
_BREATH = 0.004


class Store:
    """Writes run in order on one connection. Reads have others, so they hold up no move."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = Worker(path)
        self._reader = Worker(path)  # for what a game waits on
        self._browser = Worker(path)  # for standings, which can take longer
        self._batch: tables.Batch | None = None
        self._claim: Claim | None = None
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> "Store":
        """Create or upgrade the database as needed. Raises UnusableDatabase."""
        store = cls(await asyncio.to_thread(path.resolve))
        await asyncio.to_thread(files.prepare, store.path)
        for worker in (store._writer, store._reader, store._browser):
            await worker
        await store._writer.run(make_durable)
        log.info("The database is %s", store.path)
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
        for worker in (self._browser, self._reader, self._writer):
            await worker.close()
        if self._claim:
            self._claim.release()

    # Lobbies and live games

    async def new_game_id(self) -> int:
        return await self._write(tables.new_game_id)

    async def save_table(self, game_id: int, guild_id: int, document: str) -> None:
        """On disk when it returns."""
        row = tables.row_of(game_id, guild_id, document)
        if self._batch is None or not self._batch.add(row):
            self._batch = tables.Batch(row)
        await self._writer.run(self._batch.write)

    async def drop_table(self, game_id: int) -> None:
        await self._write(lambda db: tables.drop(db, game_id))

    async def load_tables(
        self, shard_ids: Sequence[int] | None, shard_count: int | None
    ) -> list[tuple[int, str]]:
        """The id and document of each table on these shards, oldest first."""
        return await self._read(lambda db: tables.load(db, Shards.of(shard_ids, shard_count)))

    async def set_aside(self, game_id: int, reason: str) -> None:
        """Move an unreadable table out of the way, where the host can still find it."""
        await self._write(lambda db: tables.set_aside(db, game_id, reason))

    # Finished games

    async def finish(self, game: FinishedGame, document: str) -> None:
        """Save the result, its ratings and the table's last state together. Counts only once."""
        packed = await asyncio.to_thread(archive.pack, game)

        def job(db: sqlite3.Connection) -> None:
            archive.add(db, packed)
            tables.save(db, [tables.row_of(game.id, game.guild_id, document)])

        await self._write(job)

    async def rating_changes(self, game_id: int) -> dict[int, RatingChange]:
        """By user id. Empty if the game is not rated."""
        return await self._read(lambda db: books.rating_changes(db, game_id))

    async def game(self, guild_id: int, game_id: int) -> FinishedGame | None:
        """None unless that game has finished, and on that server."""
        return await self._read(lambda db: archive.find(db, guild_id, game_id))

    async def latest_game(self, guild_id: int, channel_id: int) -> FinishedGame | None:
        """The channel's last game, if it is among the server's last thousand."""
        return await self._read(lambda db: archive.latest(db, guild_id, channel_id))

    async def set_voided(self, guild_id: int, game_id: int, voided: bool) -> bool:
        """False if that changes nothing. The standings follow once `catch_up` has run."""
        return await self._write(lambda db: books.set_voided(db, guild_id, game_id, voided))

    # Servers

    async def settings(self, guild_id: int) -> dict[str, Any]:
        return await self._read(lambda db: servers.settings(db, guild_id))

    async def save_settings(self, guild_id: int, settings: dict[str, Any]) -> None:
        document = json.dumps(settings)
        await self._write(lambda db: servers.save_settings(db, guild_id, document))

    async def season(self, guild_id: int) -> int:
        return await self._read(lambda db: servers.season(db, guild_id))

    async def new_season(self, guild_id: int, after: int) -> int:
        """Start the next season if `after` is the current one. Returns the season in force."""
        return await self._write(lambda db: servers.new_season(db, guild_id, after))

    async def _write(self, job: Job[T]) -> T:
        self._batch = None  # a later save must not overtake this job
        return await self._writer.run(partial(writing, job))

    async def _read(self, job: Job[T]) -> T:
        return await self._reader.run(partial(reading, job))
