"""Erasing a person, and deleting what is kept for a server that has removed the bot."""

import sqlite3
from collections.abc import Set

from . import servers
from .shards import Shards

#: Seconds for which a server's data outlives the bot's removal.
SERVER_RETENTION = 30 * 24 * 3600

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
    """Remove a person's id and name. Their seats stay, so other people's ratings still add up."""
    db.execute("UPDATE people SET user_id = NULL, name = '' WHERE user_id = ?", (user_id,))
    # An unreadable table cannot be edited, so it is deleted.
    db.execute("DELETE FROM set_aside WHERE instr(CAST(document AS BLOB), ?)", (b"%d" % user_id,))


def truncate_wal(db: sqlite3.Connection) -> None:
    """Empty the write-ahead log of old pages. If it is in use, later writes overwrite them."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()


def mark_left(db: sqlite3.Connection, guild_id: int, now: float) -> None:
    server = servers.find_or_add(db, guild_id)
    db.execute("UPDATE servers SET left_at = ? WHERE id = ? AND left_at IS NULL", (now, server.id))


def mark_present(db: sqlite3.Connection, guild_id: int) -> None:
    db.execute(
        "UPDATE servers SET left_at = NULL WHERE guild_id = ? AND left_at IS NOT NULL", (guild_id,)
    )


def expire_servers(
    db: sqlite3.Connection, present: Set[int], shards: Shards, now: float
) -> list[int]:
    """Note who has removed or added the bot, and mark overdue servers for `delete_some`."""
    rows = db.execute(
        "SELECT guild_id, max(gone) FROM (SELECT guild_id, left_at IS NOT NULL AS gone FROM servers"
        " UNION SELECT guild_id, 0 FROM tables UNION SELECT guild_id, 0 FROM set_aside)"
        f" WHERE {shards.sql} GROUP BY guild_id"
    )
    for guild_id, gone in rows.fetchall():
        if gone and guild_id in present:
            mark_present(db, guild_id)
        elif not gone and guild_id not in present:
            mark_left(db, guild_id, now)
    query = f"SELECT id, guild_id FROM servers WHERE left_at <= ? AND {shards.sql}"
    overdue = db.execute(query, (now - SERVER_RETENTION,)).fetchall()
    for server, guild_id in overdue:
        db.execute("DELETE FROM tables WHERE guild_id = ?", (guild_id,))
        db.execute("DELETE FROM set_aside WHERE guild_id = ?", (guild_id,))
        db.execute("UPDATE servers SET guild_id = NULL, settings = '{}' WHERE id = ?", (server,))
        db.execute(
            "UPDATE books SET role = 'retired' WHERE role IN ('current', 'draft') AND server = ?",
            (server,),
        )
    return [guild_id for _, guild_id in overdue]


def delete_some(db: sqlite3.Connection) -> bool:
    """Delete a little of replaced standings or an expired server. False if there is none."""
    if book := db.execute("SELECT id FROM books WHERE role = 'retired'").fetchone():
        _delete_standings(db, book[0])
    elif server := db.execute("SELECT id FROM servers WHERE guild_id IS NULL").fetchone():
        _delete_server(db, server[0])
    else:
        return False
    return True


def _delete_standings(db: sqlite3.Connection, book: int) -> None:
    if all(_delete_rows(db, table, key, "book", book) for table, key in _BOOK_KEYS.items()):
        db.execute("DELETE FROM books WHERE id = ?", (book,))


def _delete_server(db: sqlite3.Connection, server: int) -> None:
    games = db.execute(
        "SELECT seq FROM games WHERE server = ? LIMIT ?", (server, _GAMES)
    ).fetchall()
    db.executemany("DELETE FROM records WHERE game = ?", games)
    db.executemany("DELETE FROM seats WHERE game = ?", games)
    db.executemany("DELETE FROM games WHERE seq = ?", games)
    if not games and _delete_rows(db, "people", "id", "server", server):
        db.execute("DELETE FROM servers WHERE id = ?", (server,))


def _delete_rows(db: sqlite3.Connection, table: str, key: str, owner: str, value: int) -> bool:
    """True if that was the last of them."""
    some = f"SELECT {key} FROM {table} WHERE {owner} = ? LIMIT {_ROWS}"
    return db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (value,)).rowcount < _ROWS
