"""Each private game's owner and kind. The game itself is a row of `tables`, like any other."""

import sqlite3
from typing import NamedTuple

from .finished import iso_time

#: A game that is not opened for this many seconds is deleted.
KEPT_FOR = 90 * 86_400
#: Opening a game again within this many seconds is not worth a write.
RENEW_AFTER = 86_400
MOST_GAMES = 100_000

_DELETE = "DELETE FROM tables WHERE game_id IN (SELECT game_id FROM private_games WHERE {})"


class PrivateGame(NamedTuple):
    game_id: int
    kind: str
    opened_at: float
    document: str
    is_latest: bool  # of this person's


def find(db: sqlite3.Connection, user_id: int, which: str | int | None) -> PrivateGame | None:
    """A person's game of this kind or with this id, or else the one that they last opened."""
    return next((g for g in of_person(db, user_id) if which in (None, g.kind, g.game_id)), None)


def of_person(db: sqlite3.Connection, user_id: int) -> list[PrivateGame]:
    rows = db.execute(
        "SELECT game_id, kind, opened_at, document FROM private_games JOIN tables USING (game_id)"
        " WHERE user_id = ? ORDER BY opened_at DESC, game_id DESC",
        (user_id,),
    )
    return [PrivateGame._make((*row, number == 0)) for number, row in enumerate(rows)]


def add(db: sqlite3.Connection, game_id: int, user_id: int, kind: str, now: float) -> bool:
    """Replace the person's game of this kind. False if there are too many games in all."""
    db.execute(_DELETE.format("user_id = ? AND kind = ?"), (user_id, kind))
    if db.execute("SELECT count(*) FROM private_games").fetchone()[0] >= MOST_GAMES:
        return False
    row = (game_id, user_id, kind, now)
    db.execute("INSERT OR REPLACE INTO private_games VALUES (?, ?, ?, ?)", row)
    return True


def exists(db: sqlite3.Connection, game_id: int) -> bool:
    query = "SELECT 1 FROM private_games WHERE game_id = ?"
    return db.execute(query, (game_id,)).fetchone() is not None


def touch(db: sqlite3.Connection, game_id: int, now: float) -> None:
    db.execute("UPDATE private_games SET opened_at = ? WHERE game_id = ?", (now, game_id))


def expire(db: sqlite3.Connection, now: float) -> None:
    _delete(db, "opened_at < ?", now - KEPT_FOR)


def erase(db: sqlite3.Connection, user_id: int) -> None:
    _delete(db, "user_id = ?", user_id)


def _delete(db: sqlite3.Connection, condition: str, value: float) -> None:
    db.execute(_DELETE.format(condition), (value,))
    # Deleting a table deletes its row here, but a game whose first save failed has no table.
    db.execute(f"DELETE FROM private_games WHERE {condition}", (value,))


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, object]]:
    """Without the cards, some of which are still hidden from their owner."""
    return [
        {"id": game.game_id, "kind": game.kind, "last_opened_at": iso_time(game.opened_at)}
        for game in of_person(db, user_id)
    ]
