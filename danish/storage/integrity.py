"""Checking a large database for corruption while the bot already plays on it."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path

from . import files
from .connection import JobConnection
from .errors import StorageError, UnusableDatabase

log = logging.getLogger(__name__)


class BackgroundCheck:
    """Until the check passes, writes stay in the write-ahead log and the main file is untouched.

    Only a checkpoint writes to the main file. The writer is kept from making one, and the last
    connection to close, which would make one too, is this read-only one, which cannot.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = JobConnection(path, "ro")
        self._task: asyncio.Task[None] | None = None
        self._closing = False
        self._failure: asyncio.Future[Exception] = asyncio.Future()

    async def start(self, writer: JobConnection) -> None:
        await writer.run(_forbid_checkpoints)
        await self._db
        self._task = asyncio.create_task(self._check(writer))

    async def guard(self, work: Awaitable[None]) -> None:
        """Await `work`, but cancel it and raise UnusableDatabase if the check fails."""
        task = asyncio.ensure_future(work)
        self._failure.add_done_callback(lambda _: task.cancel())
        try:
            await task
        except asyncio.CancelledError:
            if self._failure.done():
                raise self._failure.result() from None
            raise

    async def close(self) -> None:
        """Abandon an unfinished check. Call this after every other connection has closed."""
        self._closing = True
        while self._task and not self._task.done():
            with suppress(ValueError):  # it has just passed, and closed its connection
                await self._db.interrupt()
            await asyncio.wait([self._task], timeout=0.01)
        await self._db.close()

    async def _check(self, writer: JobConnection) -> None:
        log.info("Checking the database in the background")
        try:
            await self._db.run(self._check_pages)
        except (UnusableDatabase, StorageError) as error:
            if not self._closing:
                log.error("The database failed its check")
                self._failure.set_result(error)
                with suppress(OSError):
                    files.failure_marker(self._path).touch()
            return
        log.info("The database passed its check")
        await self._db.close()
        with suppress(StorageError):  # a later write makes the checkpoint instead
            await writer.run(_resume_checkpoints)

    def _check_pages(self, db: sqlite3.Connection) -> None:
        with files.explaining_errors(self._path):
            db.execute("PRAGMA busy_timeout = 2000")
            files.check_pages(db, self._path)


def _forbid_checkpoints(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA wal_autocheckpoint = 0")
    db.set_authorizer(
        lambda _, name, *__: sqlite3.SQLITE_DENY if name == "wal_checkpoint" else sqlite3.SQLITE_OK
    )


def _resume_checkpoints(db: sqlite3.Connection) -> None:
    db.set_authorizer(None)
    db.execute("PRAGMA wal_autocheckpoint = 1000")  # SQLite's default
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
