"""Connections to SQLite, and transactions that wait only so long for a lock."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import Any, Concatenate, ParamSpec, TypeVar
from urllib.parse import quote

import aiosqlite

from .errors import StorageError, cause_of

T = TypeVar("T")
P = ParamSpec("P")
Job = Callable[Concatenate[sqlite3.Connection, P], T]

#: Seconds from asking to giving up on a locked database. A click must be answered within three.
LOCK_TIMEOUT = 1.8
# No thread may lock a new file before the thread that made it has closed it.
_CREATING = Lock()


class Connection(sqlite3.Connection):
    """A connection whose jobs take turns with those of every other writer, in any process.

    Many SQLite versions can lose commits if one connection makes a checkpoint while another
    writes (see `has_wal_reset_bug`), and SQLite's own write lock ends before the checkpoint that
    follows a commit. So a writer holds a second lock, on an empty file, for the whole of each job.
    It does so on every version, since the other process may have an older one. The checkpoint
    on closing needs no turn: SQLite makes it only while it keeps every other connection out.
    """

    path: Path
    _write_lock: sqlite3.Connection | None = None

    def take_turns(self) -> None:
        if not self._write_lock:
            create_private(lock_file(self.path))
            self._write_lock = connect(lock_file(self.path))
            self._write_lock.execute("PRAGMA journal_mode = MEMORY")

    def attempt(self, job: Job[[], T]) -> T:
        """Run a job, or raise SQLite's "locked" if it is another writer's turn."""
        if not self._write_lock:
            return job(self)
        self._write_lock.execute("BEGIN IMMEDIATE")
        try:
            return job(self)
        finally:
            self._write_lock.rollback()

    def close(self) -> None:
        super().close()
        if self._write_lock:
            self._write_lock.close()


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """Whether this SQLite lacks the fix that came in 3.51.3 and in two older lines' patches."""
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))


def lock_file(database: Path) -> Path:
    return database.with_name(f"{database.name}-lock")


def create_private(path: Path) -> None:
    """Make a file for its owner alone. Opening one that exists would drop our locks on it."""
    with _CREATING, suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def connect(path: Path, mode: str = "rw") -> Connection:
    """A connection that begins no transaction and waits for no lock unless told to."""
    path = path.resolve()
    # `Path.as_uri` gives some Windows paths a host, which SQLite refuses.
    uri = f"file:{quote(os.fsencode(path))}?mode={mode}"
    db = sqlite3.connect(
        uri, uri=True, timeout=0, isolation_level=None, check_same_thread=False, factory=Connection
    )
    db.path = path
    return db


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
    """Let a connection write, in turn with other writers.

    Its commits reach the disk before they return, and what it deletes is overwritten.
    """
    assert isinstance(db, Connection)
    db.take_turns()
    for pragma in (
        "query_only = OFF",
        "synchronous = FULL",
        "fullfsync = ON",
        "secure_delete = ON",
    ):
        db.execute(f"PRAGMA {pragma}")


class JobConnection(aiosqlite.Connection):
    """A connection that runs a whole job in one trip to its thread, in the order asked.

    Used as its docs show, aiosqlite makes a trip for each statement, and holds the write lock
    while the event loop does other things. That costs nothing for a move, which is one statement.
    But under a saturated loop, a transaction of 25 held the lock about six times as long, and every
    move's save waits behind it. So a job is sent as one statement that calls it as an SQL function.

    The connection only reads, until it has run `make_durable`.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._jobs: dict[int, tuple[Job[[], Any], float, list[Any]]] = {}
        # A thread made by a daemon is a daemon, so a store left open keeps no process alive.
        maker = Thread(target=super().__init__, args=(self._open, 64), daemon=True)
        maker.start()
        maker.join()

    async def run(self, job: Job[[], T]) -> T:
        """Run a job, even if the caller is cancelled meanwhile. Raises StorageError."""
        outcome: list[T | Exception] = []
        self._jobs[id(outcome)] = job, time.monotonic() + LOCK_TIMEOUT, outcome
        try:
            await self.execute_fetchall("SELECT run_job(?)", (id(outcome),))
        except (ValueError, sqlite3.Error) as error:  # The connection is closed.
            raise StorageError("failed", str(error)) from error
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    def _open(self) -> sqlite3.Connection:
        db = connect(self._path)
        try:
            db.execute("PRAGMA query_only = ON")
            # Newer SQLite loads the schema before any SELECT, even the one that sends a job.
            retry_while_locked(lambda: db.execute("SELECT 1 FROM sqlite_master LIMIT 0").fetchall())
        except StorageError:
            db.close()
            raise
        db.create_function("run_job", 1, partial(self._run_job, db))
        return db

    def _run_job(self, db: Connection, key: int) -> None:
        job, deadline, outcome = self._jobs.pop(key)
        try:
            outcome.append(retry_while_locked(partial(db.attempt, job), deadline))
        except Exception as error:
            outcome.append(error)
