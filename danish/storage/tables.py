"""Lobbies and live games, each one a JSON document that only `danish.games` understands."""

import asyncio
import json
import re
import sqlite3
import time
from collections.abc import Mapping, Sequence
from threading import Lock

from .connection import LOCK_TIMEOUT, retry_while_locked
from .errors import StorageError
from .servers import NO_SERVER
from .shards import Shards

# Older SQLite takes 999 values in a statement.
_BATCH_SIZE = 300

Row = tuple[int, int, bytes]


class Batch:
    """Saves that share a commit, and so one wait for the disk.

    The event loop adds to it until the writer's thread comes to it. Only the first call of
    `write` does the work, and a later one raises the same error, if there was one.
    """

    def __init__(self, row: Row) -> None:
        self._rows = [row]
        self._deadline = time.monotonic() + LOCK_TIMEOUT
        self._lock = Lock()
        self._begun = False
        self.saved = False
        self.tried = asyncio.Event()  # set once whoever began it has stopped waiting
        self._error: StorageError | None = None

    def add(self, row: Row) -> bool:
        """False if it is too late to join."""
        with self._lock:
            if self._begun or len(self._rows) == _BATCH_SIZE:
                return False
            self._rows.append(row)
            return True

    def write(self, db: sqlite3.Connection) -> None:
        with self._lock:
            first, self._begun = not self._begun, True
        if first:
            # Should anything else go wrong, the others must not believe that they were saved.
            self._error = StorageError("failed")
            try:
                retry_while_locked(lambda: save(db, self._rows), self._deadline)
                self._error, self.saved = None, True
            except StorageError as error:
                self._error = error
        if self._error:
            raise self._error


def row_of(game_id: int, guild_id: int | None, document: str) -> Row:
    # Encoded here, so that half an emoji in one name cannot fail a whole batch.
    return game_id, guild_id or NO_SERVER, document.encode(errors="replace")


def save(db: sqlite3.Connection, rows: Sequence[Row]) -> None:
    """One statement, so it needs no transaction around it."""
    db.execute(
        f"INSERT INTO tables VALUES {', '.join(['(?, ?, CAST(? AS TEXT))'] * len(rows))}"
        " ON CONFLICT (game_id) DO UPDATE SET document = excluded.document",
        [value for row in rows for value in row],
    )


def load(db: sqlite3.Connection, shards: Shards, after: int) -> list[tuple[int, bytes]]:
    """The next few public tables. All at once would take memory that is never given back."""
    rows = db.execute(
        "SELECT game_id, CAST(document AS BLOB) FROM tables"
        " WHERE game_id > ? AND game_id NOT IN (SELECT game_id FROM private_games)"
        f" AND {shards.sql} ORDER BY game_id LIMIT {_BATCH_SIZE}",
        (after,),
    )
    return [(game_id, document or b"") for game_id, document in rows]


def drop(db: sqlite3.Connection, game_id: int) -> None:
    db.execute("DELETE FROM tables WHERE game_id = ?", (game_id,))


def save_clocks(db: sqlite3.Connection, left: Mapping[int, Mapping[str, float]]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO clocks SELECT game_id, ? FROM tables WHERE game_id = ?",
        [(json.dumps(timers), game_id) for game_id, timers in left.items()],
    )


def load_clocks(db: sqlite3.Connection) -> dict[int, dict[str, float]]:
    return {game_id: json.loads(timers) for game_id, timers in db.execute("SELECT * FROM clocks")}


def set_aside(db: sqlite3.Connection, game_id: int, reason: str) -> None:
    db.execute(
        "INSERT OR REPLACE INTO set_aside SELECT *, ? FROM tables WHERE game_id = ?",
        (reason.encode(errors="replace").decode(), game_id),
    )
    drop(db, game_id)


def new_game_id(db: sqlite3.Connection) -> int:
    db.execute("UPDATE counter SET last_game_id = last_game_id + 1")
    return int(db.execute("SELECT last_game_id FROM counter").fetchone()[0])


def naming(db: sqlite3.Connection, user_id: int) -> dict[int, bool]:
    """The id of each table that holds this person's id, and whether its game has ended."""
    # A quote inside a name is escaped, so no name can pass for one of these fields.
    field = re.compile(rb'"(user_id|stopped_by|last_loser)": ?"?%d\b' % user_id)
    query = "SELECT game_id, CAST(document AS BLOB) AS text FROM tables WHERE instr(text, ?)"
    return {
        game_id: bool(re.search(rb'"ending": ?"', text))
        for game_id, text in db.execute(query, (b"%d" % user_id,))
        if field.search(text)
    }
