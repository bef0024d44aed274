"""Each private game's owner and kind. The game itself is a row of `tables`, like any other."""

import sqlite3
from collections.abc import Iterable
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
    channel_id: int | None  # where commands reach it
    document: bytes  # not text, which SQLite would refuse to read if one byte were damaged


def find(db: sqlite3.Connection, user_id: int, which: str | int) -> PrivateGame | None:
    """A person's game of this kind or with this id."""
    return next((g for g in of_person(db, user_id) if which in (g.kind, g.game_id)), None)


def of_person(db: sqlite3.Connection, user_id: int) -> list[PrivateGame]:
    rows = db.execute(
        "SELECT game_id, kind, opened_at, channel_id, CAST(document AS BLOB) FROM private_games"
        " JOIN tables USING (game_id) WHERE user_id = ? ORDER BY opened_at DESC, game_id DESC",
        (user_id,),
    )
    return list(map(PrivateGame._make, rows))


def add(db: sqlite3.Connection, game_id: int, user_id: int, kind: str, now: float) -> bool:
    """False if there are too many games in all."""
    if db.execute("SELECT count(*) FROM private_games").fetchone()[0] >= MOST_GAMES:
        return False
    db.execute("INSERT INTO private_games VALUES (?, ?, ?, ?, NULL)", (game_id, user_id, kind, now))
    return True


def mark_opened(
    db: sqlite3.Connection, game_id: int, user_id: int, channel_id: int | None, now: float
) -> None:
    if channel_id:
        leave_channel(db, [user_id], channel_id)
    query = "UPDATE private_games SET opened_at = ?, channel_id = ? WHERE game_id = ?"
    db.execute(query, (now, channel_id, game_id))


def leave_channel(db: sqlite3.Connection, user_ids: Iterable[int], channel_id: int) -> None:
    """Stop these people's commands in a channel from reaching their private games."""
    query = "UPDATE private_games SET channel_id = NULL WHERE user_id = ? AND channel_id = ?"
    db.executemany(query, [(user_id, channel_id) for user_id in user_ids])


def expire(db: sqlite3.Connection, now: float) -> None:
    db.execute(_DELETE.format("opened_at < ?"), (now - KEPT_FOR,))


def erase(db: sqlite3.Connection, user_id: int) -> None:
    db.execute(_DELETE.format("user_id = ?"), (user_id,))


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, object]]:
    """Without the cards, some of which are still hidden from their owner."""
    return [
        {"id": game.game_id, "kind": game.kind, "last_opened_at": iso_time(game.opened_at)}
        for game in of_person(db, user_id)
    ]
