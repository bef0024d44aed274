"""Which servers a process serves, and the claim that keeps a second copy off them.

A claim is a lock on an empty SQLite file beside the database. That works on every system, and
the system frees it however the process ends. Every release must lock in this same way, or an
upgrade would not see that an older copy is still running.
"""

import json
import os
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from .connection import connect
from .errors import UnusableDatabase, cause_of

_held_here: set[str] = set()


@dataclass(frozen=True)
class Shards:
    ids: frozenset[int]
    count: int

    @staticmethod
    def of(ids: Sequence[int] | None, count: int | None) -> "Shards":
        """These shards, or every shard if no ids are given."""
        if ids is None or count is None:
            return Shards(frozenset({0}), 1)
        return Shards(frozenset(ids), count)

    @property
    def sql(self) -> str:
        """The condition that a row's `guild_id` is on one of these shards."""
        ids = ", ".join(f"{shard:d}" for shard in self.ids)
        return f"(guild_id >> 22) % {self.count:d} IN ({ids})"

    def __str__(self) -> str:
        ids = ",".join(map(str, sorted(self.ids)))
        return "all shards" if self.count == 1 else f"shards {ids} of {self.count}"


class Claim:
    """This process's lock on its shards. Raises UnusableDatabase if another has any of them."""

    def __init__(self, database: Path, shards: Shards) -> None:
        self._database = database
        self._folder = database.with_name(f"{database.name}-claims")
        self._name = f"{os.getpid()}-{secrets.token_hex(4)}"
        try:
            self._folder.mkdir(exist_ok=True)
            with closing(sqlite3.connect(self._folder / "register", timeout=10)) as db, db:
                db.execute("BEGIN EXCLUSIVE")
                db.execute("CREATE TABLE IF NOT EXISTS claims (name, shard_ids, shard_count)")
                self._refuse_overlap(db, shards)
                row = (self._name, json.dumps(sorted(shards.ids)), shards.count)
                db.execute("INSERT INTO claims VALUES (?, ?, ?)", row)
                self._lock = _lock(self._folder / self._name)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f"Cannot use {self._folder} ({error}). Stop every copy of the bot, delete that "
                "folder, and check that this user may write beside the database."
            ) from error
        _held_here.add(self._name)

    def release(self) -> None:
        self._lock.close()
        _held_here.discard(self._name)

    def _refuse_overlap(self, db: sqlite3.Connection, mine: Shards) -> None:
        for name, ids, count in db.execute("SELECT * FROM claims").fetchall():
            if name in _held_here:
                continue
            theirs = Shards.of(json.loads(ids), count)
            if not _is_locked(self._folder / name):
                db.execute("DELETE FROM claims WHERE name = ?", (name,))
                with suppress(OSError):
                    (self._folder / name).unlink()
            elif theirs.count != mine.count or theirs.ids & mine.ids:
                raise UnusableDatabase(
                    f"Another copy of the bot (process {name.partition('-')[0]}) is already "
                    f"running {theirs} on {self._database}. Stop it first, or give each copy its "
                    "own shards out of the same shard count."
                )


def _lock(path: Path) -> sqlite3.Connection:
    db = connect(path, "rwc")
    try:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return db


def _is_locked(path: Path) -> bool:
    try:
        _lock(path).close()
    except sqlite3.Error as error:
        if cause_of(error) == "locked":
            return True
        raise
    return False
