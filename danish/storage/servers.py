"""A server's settings and season."""

import json
import sqlite3
from typing import Any, NamedTuple

#: The `guild_id` under which games outside any server are kept.
NO_SERVER = 0


class Server(NamedTuple):
    id: int
    season: int
    book: int  # the row of `books` that holds its current standings


def find(db: sqlite3.Connection, guild_id: int) -> Server | None:
    row = db.execute(
        "SELECT servers.id, season, books.id FROM servers"
        " JOIN books ON server = servers.id AND role = 'current' WHERE guild_id = ?",
        (guild_id,),
    ).fetchone()
    return Server(*row) if row else None


def find_or_add(db: sqlite3.Connection, guild_id: int) -> Server:
    """Find the server, adding it if it is new."""
    while (server := find(db, guild_id)) is None:
        db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))
        db.execute(
            "INSERT INTO books (server, role) SELECT id, 'current' FROM servers WHERE guild_id = ?",
            (guild_id,),
        )
    return server


def settings(db: sqlite3.Connection, guild_id: int) -> dict[str, Any]:
    row = db.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return dict(json.loads(row[0])) if row else {}


def save_settings(db: sqlite3.Connection, guild_id: int, settings: dict[str, Any]) -> None:
    document = json.dumps(settings)
    db.execute(
        "UPDATE servers SET settings = ? WHERE id = ?", (document, find_or_add(db, guild_id).id)
    )


def mark_left(db: sqlite3.Connection, guild_id: int, now: float) -> None:
    server = find_or_add(db, guild_id)
    db.execute("UPDATE servers SET left_at = ? WHERE id = ? AND left_at IS NULL", (now, server.id))


def mark_present(db: sqlite3.Connection, guild_id: int) -> None:
    db.execute(
        "UPDATE servers SET left_at = NULL WHERE guild_id = ? AND left_at IS NOT NULL", (guild_id,)
    )


def season(db: sqlite3.Connection, guild_id: int) -> int:
    server = find(db, guild_id)
    return server.season if server else 1


def new_season(db: sqlite3.Connection, guild_id: int, after: int) -> int:
    """Start the next season if `after` is the current one. Returns the season in force."""
    db.execute(
        "UPDATE servers SET season = season + 1 WHERE id = ? AND season = ?",
        (find_or_add(db, guild_id).id, after),
    )
    return season(db, guild_id)


def with_games(db: sqlite3.Connection) -> list[tuple[int, int]]:
    """Each server's Discord id, and how many finished games it has."""
    return db.execute(
        "SELECT guild_id, count(*) FROM servers CROSS JOIN games ON server = servers.id"
        " WHERE guild_id > 0 GROUP BY guild_id"
    ).fetchall()
