"""A person's own options, which follow them to every table."""

import sqlite3


def auto_plays(db: sqlite3.Connection, user_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM auto_play WHERE user_id = ?", (user_id,)).fetchone())


def set_auto_play(db: sqlite3.Connection, user_id: int, on: bool) -> None:
    erase(db, user_id)
    if on:
        db.execute("INSERT INTO auto_play VALUES (?)", (user_id,))


def export(db: sqlite3.Connection, user_id: int) -> bool:
    return auto_plays(db, user_id)


def erase(db: sqlite3.Connection, user_id: int) -> None:
    db.execute("DELETE FROM auto_play WHERE user_id = ?", (user_id,))
