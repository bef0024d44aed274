"""Deleting what has expired: servers that no longer use the bot, and games that do not count."""

import sqlite3
from collections.abc import Set

from . import people, servers, tables
from .archive import delete_games
from .shards import Shards

#: Seconds for which a server's data outlives the bot's removal and its last use there.
SERVER_RETENTION = 30 * 24 * 3600
#: Seconds for which a game that does not count is kept.
GAME_RETENTION = 90 * 24 * 3600

# Rows deleted in one step, so that no move waits long behind it.
_ROWS = 500
_GAMES = 25
_BOOK_KEYS = {
    "standings": "book, season, person",
    "results": "book, season, person, game",
    "careers": "book, person",
    "rivals": "book, person, rival",
}


def expire_servers(
    db: sqlite3.Connection, present: Set[int], shards: Shards, now: float
) -> list[int]:
    """Note who has removed or added the bot, and mark overdue servers for `delete_some`."""
    rows = db.execute(
        "SELECT guild_id, max(gone) FROM (SELECT guild_id, left_at IS NOT NULL AS gone FROM servers"
        " UNION SELECT guild_id, 0 FROM tables UNION SELECT guild_id, 0 FROM set_aside)"
        f" WHERE guild_id > 0 AND {shards.sql} GROUP BY guild_id"
    )
    for guild_id, gone in rows.fetchall():
        if gone and guild_id in present:
            servers.mark_present(db, guild_id)
        elif not gone and guild_id not in present:
            servers.mark_left(db, guild_id, now)
    query = f"SELECT id, guild_id FROM servers WHERE left_at <= ? AND {shards.sql}"
    overdue = db.execute(query, (now - SERVER_RETENTION,)).fetchall()
    for server, guild_id in overdue:
        live = db.execute("SELECT game_id FROM tables WHERE guild_id = ?", (guild_id,))
        for (game_id,) in live.fetchall():
            tables.drop(db, game_id)
        for table in ("set_aside", "schedule", "challenges"):
            db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        db.execute("UPDATE servers SET guild_id = NULL, settings = '{}' WHERE id = ?", (server,))
        db.execute(
            "UPDATE books SET role = 'retired' WHERE role IN ('current', 'draft') AND server = ?",
            (server,),
        )
    return [guild_id for _, guild_id in overdue]


def delete_expired_games(db: sqlite3.Connection, now: float) -> bool:
    """Delete a few old games that do not count. False if there is none."""
    games = db.execute(
        "SELECT seq FROM games WHERE NOT counts AND ended_at <= ? LIMIT ?",
        (now - GAME_RETENTION, _GAMES),
    ).fetchall()
    delete_games(db, games)
    if not games:
        # Outside a server, a name is kept only for the sake of its games.
        db.execute(
            "DELETE FROM people WHERE server = (SELECT id FROM servers WHERE guild_id = ?)"
            " AND NOT EXISTS (SELECT 1 FROM seats WHERE person = people.id)",
            (servers.NO_SERVER,),
        )
    return bool(games)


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
        "SELECT seq, counts FROM games WHERE server = ? LIMIT ?", (server, _GAMES)
    ).fetchall()
    for game, counts in games:
        if counts:
            delete_games(db, [(game,)])
        else:
            _detach_game(db, game)
    if not games and _delete_rows(db, "people", "id", "server", server):
        db.execute("DELETE FROM servers WHERE id = ?", (server,))


def _detach_game(db: sqlite3.Connection, game: int) -> None:
    """Move a game out of its server, so that its players keep it until it expires."""
    seats = db.execute(
        "SELECT seat, user_id, name FROM seats JOIN people ON id = person WHERE game = ?", (game,)
    )
    for seat, user_id, name in seats.fetchall():
        person = people.for_seat(db, servers.NO_SERVER, user_id, name)
        db.execute("UPDATE seats SET person = ? WHERE game = ? AND seat = ?", (person, game, seat))
    outside = servers.find_or_add(db, servers.NO_SERVER).id
    db.execute("UPDATE games SET server = ?, channel_id = 0 WHERE seq = ?", (outside, game))


def _delete_rows(db: sqlite3.Connection, table: str, key: str, owner: str, value: int) -> bool:
    """Delete a few rows, and say whether they were the last."""
    some = f"SELECT {key} FROM {table} WHERE {owner} = ? LIMIT {_ROWS}"
    return db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (value,)).rowcount < _ROWS
