"""The public messages of each live game, so that a restarted bot can go on editing them."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple


class Messages(NamedTuple):
    table_id: int | None = None
    alert_id: int | None = None
    alerted_for: str | None = None  # The alert calls people to this turn.
    thread_locked: bool = False
    deadline_shown: float | None = None  # A slow game's table is up to date, with this deadline.


def save(db: sqlite3.Connection, by_game: Mapping[int, Messages]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO messages"
        " SELECT game_id, ?, ?, ?, ?, ? FROM tables WHERE game_id = ?",
        [(*messages, game_id) for game_id, messages in by_game.items()],
    )


def load(db: sqlite3.Connection) -> dict[int, Messages]:
    return {game_id: Messages(*row) for game_id, *row in db.execute("SELECT * FROM messages")}
