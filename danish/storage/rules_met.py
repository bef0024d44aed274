"""The unusual rules that each person has met, so that none is explained to them twice."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress

from danish.engine import Rules

from . import archive
from .errors import StorageError

# Each is unpacked while a hand waits, and most people keep to one rule set.
_RECENT_GAMES = 10


def of_person(db: sqlite3.Connection, user_id: int) -> dict[str, int]:
    """Each rule, with the id of the game in which they first met it."""
    return dict(db.execute("SELECT rule, game_id FROM rules_met WHERE user_id = ?", (user_id,)))


def add(db: sqlite3.Connection, user_id: int, met: Mapping[str, int]) -> None:
    rows = [(user_id, rule, game_id) for rule, game_id in met.items()]
    db.executemany("INSERT OR IGNORE INTO rules_met VALUES (?, ?, ?)", rows)


def played_by(db: sqlite3.Connection, user_id: int) -> dict[int, Rules]:
    """The rules of a person's latest finished games, by game id."""
    ids = db.execute(
        "SELECT id FROM games WHERE seq IN (SELECT game FROM people CROSS JOIN seats"
        " ON person = people.id WHERE user_id = ? ORDER BY game DESC LIMIT ?)"
        " ORDER BY seq DESC",
        (user_id, _RECENT_GAMES),
    )
    played = {}
    for (game_id,) in ids.fetchall():
        with suppress(StorageError):  # A damaged record tells nothing.
            game = archive.find(db, game_id)
            if game and any(seat.user_id == user_id and not seat.no_show for seat in game.seats):
                played[game_id] = game.record.start.public.rules
    return played


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, object]]:
    return [{"rule": rule, "game_id": game_id} for rule, game_id in of_person(db, user_id).items()]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    db.execute("DELETE FROM rules_met WHERE user_id = ?", (user_id,))
