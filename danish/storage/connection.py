"""Connections to SQLite, and transactions that give up in good time."""

import sqlite3
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import aiosqlite

from .errors import StorageError, cause_of

T = TypeVar("T")
P = ParamSpec("P")
Job = Callable[Concatenate[sqlite3.Connection, P], T]

#: Seconds from asking to giving up on a locked database. A click must be answered within three.
PATIENCE = 1.8
_RETRY = 0.002


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A connection that begins no transaction and waits for no lock unless told to."""
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False)


def patiently(attempt: Callable[[], T], deadline: float | None = None) -> T:
    """Try until the database is not locked. Raises StorageError.

    SQLite's own timeout would start afresh for each job in a queue, and sleeps for too long at a
    time to slip in between another process's writes.
    """
    deadline = deadline or time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except sqlite3.Error as error:
            cause = cause_of(error)
            if cause != "locked" or time.monotonic() >= deadline:
                raise StorageError(cause, str(error)) from error
        time.sleep(_RETRY)


def writing(job: Job[[], T], db: sqlite3.Connection) -> T:
    """Do all of a job or none of it."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        return job(db)


def reading(job: Job[[], T], db: sqlite3.Connection) -> T:
    """Do a job on one snapshot of the database."""
    with db:
        db.execute("BEGIN")
        return job(db)


def make_durable(db: sqlite3.Connection) -> None:
    """Have commits reach the disk before they return, and overwrite what is deleted."""
    for pragma in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")


class Worker(aiosqlite.Connection):
    """A connection that runs a whole job in one trip to its thread, in the order asked.

    A trip for each statement would hold the write lock while the event loop does other things.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(partial(connect, path), iter_chunk_size=64)
        # Every commit is already on disk, so a store left open need not keep the process alive.
        self._thread.daemon = True

    async def run(self, job: Job[[], T]) -> T:
        """Raises StorageError. If the caller is cancelled, the job still runs."""
        if not (self._running and self._connection):
            raise StorageError("failed", "the database is closed")
        db, deadline = self._conn, time.monotonic() + PATIENCE
        # A lambda hides the job's arguments, such as hidden cards, from aiosqlite's debug log.
        result: T = await self._execute(lambda: patiently(partial(job, db), deadline))  # type: ignore[no-untyped-call]
        return result
