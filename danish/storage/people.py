"""The people of a server, and the one label that each has there."""

import sqlite3
from itertools import count

from danish.names import base_name, name_key, split_label

from . import servers


def find(db: sqlite3.Connection, server: int, user_id: int) -> int | None:
    """The number by which a server's history knows a user."""
    query = "SELECT id FROM people WHERE user_id = ? AND server = ?"
    row = db.execute(query, (user_id, server)).fetchone()
    return row[0] if row else None


def label(db: sqlite3.Connection, guild_id: int, user_id: int) -> str:
    """Empty for someone who has never taken a seat on this server."""
    row = db.execute(
        "SELECT name FROM people JOIN servers ON servers.id = server"
        " WHERE user_id = ? AND guild_id = ?",
        (user_id, guild_id),
    ).fetchone()
    return row[0] if row else ""


def take_label(db: sqlite3.Connection, guild_id: int | None, user_id: int, name: str) -> str:
    """A person's label on a server, such as "Robin (2)". It is theirs until they rename.

    Outside a server it is not unique, and a table numbers its own namesakes.
    """
    if not guild_id:
        return base_name(name)
    old = label(db, guild_id, user_id)
    return old if split_label(old)[0] == base_name(name) else set_name(db, guild_id, user_id, name)


def set_name(db: sqlite3.Connection, guild_id: int, user_id: int, name: str) -> str:
    """Save and return the label for this name, numbered if someone on the server has it."""
    server, name = servers.find_or_add(db, guild_id).id, base_name(name)
    old_name, number = split_label(label(db, guild_id, user_id))
    if name_key(old_name) != name_key(name) and guild_id != servers.NO_SERVER:
        number = _free_number(db, server, name)
    db.execute(
        "INSERT INTO people (server, user_id, name, name_key) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (user_id, server)"
        " DO UPDATE SET name = excluded.name, name_key = excluded.name_key",
        (server, user_id, name + number, name_key(name + number)),
    )
    return name + number


def for_seat(db: sqlite3.Connection, guild_id: int, user_id: int | None, name: str) -> int | None:
    """The person to put in a finished game's seat. With no id, it is someone erased."""
    server = servers.find_or_add(db, guild_id).id
    if user_id is None:
        return db.execute("INSERT INTO people (server, name) VALUES (?, '')", (server,)).lastrowid
    # A server's label was given with the seat, and may have been changed since.
    if guild_id == servers.NO_SERVER or find(db, server, user_id) is None:
        set_name(db, guild_id, user_id, split_label(name)[0])
    return find(db, server, user_id)


def _free_number(db: sqlite3.Connection, server: int, name: str) -> str:
    query = "SELECT 1 FROM people WHERE server = ? AND name_key = ?"
    numbers = (f" ({n})" if n > 1 else "" for n in count(1))
    return next(
        number
        for number in numbers
        if db.execute(query, (server, name_key(name + number))).fetchone() is None
    )
