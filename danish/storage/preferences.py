"""A person's own options, which follow them to every table."""

import sqlite3
from typing import NamedTuple


class Preferences(NamedTuple):
    auto_play: bool = False
    card_words: bool = False
    ping_at_once: bool = False


def read(db: sqlite3.Connection, user_id: int) -> Preferences:
    query = "SELECT auto_play, card_words, ping_at_once FROM preferences WHERE user_id = ?"
    return Preferences(*map(bool, db.execute(query, (user_id,)).fetchone() or ()))


def auto_plays(db: sqlite3.Connection, user_id: int) -> bool:
    return read(db, user_id).auto_play


def switch(db: sqlite3.Connection, user_id: int, name: str, on: bool) -> Preferences:
    changed = read(db, user_id)._replace(**{name: on})
    erase(db, user_id)
    if any(changed):
        db.execute("INSERT INTO preferences VALUES (?, ?, ?, ?)", (user_id, *changed))
    return changed


def export(db: sqlite3.Connection, user_id: int) -> list[str]:
    return [name for name, on in read(db, user_id)._asdict().items() if on]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    db.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
