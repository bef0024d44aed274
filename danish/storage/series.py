"""A channel's run of games. A series is read from the finished games, and never stored."""

import sqlite3

from danish.origin import IS_CASUAL

from . import archive
from .history import Summary, summary

#: Seconds of quiet after which the next game begins a new series.
QUIET = 4 * 3600
#: The same before the deal of a slow game, whose turns are a day or longer.
SLOW_QUIET = 7 * 86_400

# A tournament's games have a board of their own.
_IN_CHANNEL = f"channel_id = ? AND NOT voided AND {IS_CASUAL}"


def last_loser(db: sqlite3.Connection, channel_id: int) -> int | str | None:
    """The user id or computer name of whoever last lost here."""
    row = db.execute(
        "SELECT ifnull(user_id, computer_name) FROM games CROSS JOIN seats ON game = seq"
        f" LEFT JOIN people ON people.id = person WHERE {_IN_CHANNEL} AND shithead"
        " ORDER BY seq DESC LIMIT 1",
        (channel_id,),
    ).fetchone()
    return row[0] if row else None


def up_to(db: sqlite3.Connection, channel_id: int, game_id: int) -> list[Summary]:
    """The games of the series that this one belongs to, up to and including it, latest first."""
    rows = db.execute(
        f"SELECT seq, ended_at FROM games WHERE {_IN_CHANNEL}"
        " AND seq <= (SELECT seq FROM games WHERE id = ?) ORDER BY seq DESC",
        (channel_id, game_id),
    )
    games: list[Summary] = []
    for seq, ended_at in rows:
        if games and not _follows(db, games[-1], ended_at):
            break
        games.append(summary(db, seq))
    return games


def _follows(db: sqlite3.Connection, game: Summary, last_ended_at: float) -> bool:
    if game.ended_at - last_ended_at <= QUIET:
        return True
    whole = archive.find(db, game.id)
    if whole is None or whole.setup.get("clock", 0) < QUIET:
        return False
    return whole.started_at - last_ended_at <= SLOW_QUIET
