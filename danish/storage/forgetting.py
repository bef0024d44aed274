"""Erasing a person, and deleting what is kept for a server that has removed the bot."""

import sqlite3
from collections.abc import Set

from . import servers
from .shards import Shards

#: Seconds for which a server's data outlives the bot's removal.
GRACE = 30 * 24 * 3600

# Rows deleted in one step, so that no move waits long behind it.
_ROWS = 500
_GAMES = 25
_BOOK_KEYS = {
    "standings": "book, season, person",
    "results": "book, season, person, game",
    "careers": "book, person",
    "rivals": "book, person, rival",
}


def erase(db: sqlite3.Connection, user_id: int) -> None:
    """Their seats stay, with nobody's id or name, so that other people's ratings still add up."""
    db.execute("UPDATE people SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))
    # What cannot be read cannot be edited either.
    db.execute("DELETE FROM set_aside WHERE instr(CAST(document AS BLOB), ?)", (b"%d" % user_id,))


def scrub(db: sqlite3.Connection) -> None:
    """Empty the write-ahead log of old pages. If it is in use, later writes overwrite them."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()


def mark_left(db: sqlite3.Connection, guild_id: int, now: float) -> None:
    server = servers.enrol(db, guild_id)
    db.execute("UPDATE servers SET left_at = ? WHERE id = ? AND left_at IS NULL", (now, server.id))


def mark_present(db: sqlite3.Connection, guild_id: int) -> None:
    db.execute(
        "UPDATE servers SET left_at = NULL WHERE guild_id = ? AND left_at IS NOT NULL", (guild_id,)
    )


def misplaced(
    db: sqlite3.Connection, present: Set[int], shards: Shards
) -> tuple[set[int], set[int]]:
    """The servers that have gone, and those that have come back, without being marked so."""
    rows = db.execute(
        "SELECT guild_id, max(gone) FROM (SELECT guild_id, left_at IS NOT NULL AS gone FROM servers"
        " UNION SELECT guild_id, 0 FROM tables UNION SELECT guild_id, 0 FROM set_aside)"
        f" WHERE {shards.sql} GROUP BY guild_id"
    ).fetchall()
    marked_gone = {guild_id for guild_id, gone in rows if gone}
    return {guild_id for guild_id, _ in rows} - marked_gone - present, marked_gone & set(present)


def forget_overdue(db: sqlite3.Connection, shards: Shards, now: float) -> list[int]:
    """Cut loose the servers whose time is up, for `sweep_some` to delete. Returns their ids."""
    query = f"SELECT id, guild_id FROM servers WHERE left_at <= ? AND {shards.sql}"
    overdue = db.execute(query, (now - GRACE,)).fetchall()
    for server, guild_id in overdue:
        db.execute("DELETE FROM tables WHERE guild_id = ?", (guild_id,))
        db.execute("DELETE FROM set_aside WHERE guild_id = ?", (guild_id,))
        db.execute("UPDATE servers SET guild_id = NULL, settings = '{}' WHERE id = ?", (server,))
        db.execute(
            "UPDATE books SET role = 'retired' WHERE role IN ('current', 'draft') AND server = ?",
            (server,),
        )
    return [guild_id for _, guild_id in overdue]


def sweep_some(db: sqlite3.Connection) -> bool:
    """Delete a little of a retired book or a forgotten server. False if there is none."""
    if book := db.execute("SELECT id FROM books WHERE role = 'retired'").fetchone():
        _sweep_book(db, book[0])
    elif server := db.execute("SELECT id FROM servers WHERE guild_id IS NULL").fetchone():
        _sweep_server(db, server[0])
    else:
        return False
    return True


def _sweep_book(db: sqlite3.Connection, book: int) -> None:
    if all(_delete_some(db, table, key, "book", book) for table, key in _BOOK_KEYS.items()):
        db.execute("DELETE FROM books WHERE id = ?", (book,))


def _sweep_server(db: sqlite3.Connection, server: int) -> None:
    games = db.execute(
        "SELECT seq FROM games WHERE server = ? LIMIT ?", (server, _GAMES)
    ).fetchall()
    db.executemany("DELETE FROM records WHERE game = ?", games)
    db.executemany("DELETE FROM seats WHERE game = ?", games)
    db.executemany("DELETE FROM games WHERE seq = ?", games)
    if not games and _delete_some(db, "people", "id", "server", server):
        db.execute("DELETE FROM servers WHERE id = ?", (server,))


def _delete_some(db: sqlite3.Connection, table: str, key: str, owner: str, value: int) -> bool:
    """True if that was the last of them."""
    some = f"SELECT {key} FROM {table} WHERE {owner} = ? LIMIT {_ROWS}"
    return db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (value,)).rowcount < _ROWS
