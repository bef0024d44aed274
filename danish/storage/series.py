"""A channel's run of games. A series is read from the finished games, and never stored."""

import sqlite3

from danish.origin import IS_CASUAL

from .history import Summary, summary

#: Seconds of quiet after which the next game begins a new series.
QUIET = 4 * 3600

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
        if games and games[-1].ended_at - ended_at > QUIET:
            break
        games.append(summary(db, seq))
    return games
