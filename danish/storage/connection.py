"""Connections to SQLite, and transactions that wait only so long for a lock."""

import sqlite3
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from .errors import StorageError, cause_of

T = TypeVar("T")
P = ParamSpec("P")
Job = Callable[Concatenate[sqlite3.Connection, P], T]

#: Seconds from asking to giving up on a locked database. A click must be answered within three.
LOCK_TIMEOUT = 1.8


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """A connection that begins no transaction and waits for no lock unless told to."""
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False)


def retry_while_locked(attempt: Callable[[], T], deadline: float | None = None) -> T:
    """Try until the database is not locked. Raises StorageError.

    SQLite's own timeout would start afresh for each job in a queue, and sleeps for too long at a
    time to slip in between another process's writes.
    """
    deadline = deadline or time.monotonic() + LOCK_TIMEOUT
    while True:
        try:
            return attempt()
        except sqlite3.Error as error:
            cause = cause_of(error)
            if cause != "locked" or time.monotonic() >= deadline:
                raise StorageError(cause, str(error)) from error
        time.sleep(0.002)


def writing(job: Job[P, T], db: sqlite3.Connection, *args: P.args, **kwargs: P.kwargs) -> T:
    """Do all of a job or none of it."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        return job(db, *args, **kwargs)


def reading(job: Job[P, T], db: sqlite3.Connection, *args: P.args, **kwargs: P.kwargs) -> T:
    """Do a job on one snapshot of the database."""
    with db:
        db.execute("BEGIN")
        return job(db, *args, **kwargs)


def make_durable(db: sqlite3.Connection) -> None:
    """Have commits reach the disk before they return, and overwrite what is deleted."""
    for pragma in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")


class JobConnection(aiosqlite.Connection):
    """A connection that runs a whole job in one trip to its thread, in the order asked.

    aiosqlite makes a trip for each statement, which would hold the write lock while the event
    loop does other things. So a job is sent as one statement, which calls it as an SQL function.
    """

    def __init__(self, path: Path, mode: str = "rw") -> None:
        self._connect_sqlite = partial(connect, path, mode)
        self._jobs: dict[int, tuple[Job[[], Any], float, list[Any]]] = {}
        # A thread made by a daemon is a daemon, so a store left open keeps no process alive.
        maker = Thread(target=super().__init__, args=(self._open, 64), daemon=True)
        maker.start()
        maker.join()

    async def run(self, job: Job[[], T]) -> T:
        """Raises StorageError. If the caller is cancelled, the job still runs."""
        outcome: list[T | Exception] = []
        self._jobs[id(outcome)] = job, time.monotonic() + LOCK_TIMEOUT, outcome
        try:
            await self.execute_fetchall("SELECT run_job(?)", (id(outcome),))
        except (ValueError, sqlite3.Error) as error:  # the connection is closed
            raise StorageError("failed", str(error)) from error
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    def _open(self) -> sqlite3.Connection:
        db = self._connect_sqlite()
        db.create_function("run_job", 1, partial(self._run_job, db))
        return db

    def _run_job(self, db: sqlite3.Connection, key: int) -> None:
        job, deadline, outcome = self._jobs.pop(key)
        try:
            outcome.append(retry_while_locked(partial(job, db), deadline))
        except Exception as error:
            outcome.append(error)
