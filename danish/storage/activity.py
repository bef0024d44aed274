"""How much a server has played lately. The cost does not grow with its older history."""

import sqlite3
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from . import servers

DAYS = 30

_GAMES = "server = :server AND ended_at >= :since AND NOT +private AND NOT voided"
_DEALS = """FROM people CROSS JOIN daily_players ON person = people.id
    CROSS JOIN daily_results ON daily_results.user_id = people.user_id
    WHERE server = :server AND daily_players.day >= :day AND daily_results.day >= :day"""


class Activity(NamedTuple):
    games: int = 0  # Private and voided games are left out.
    players: int = 0  # They have played one of those games, or one of those deals.
    deals: int = 0  # the daily deals finished by those on the server's board


def recent(db: sqlite3.Connection, guild_id: int, now: float) -> Activity:
    if (server := servers.find(db, guild_id)) is None:
        return Activity()
    first_day = datetime.fromtimestamp(now, UTC).date() - timedelta(DAYS - 1)
    row = db.execute(
        f"""SELECT (SELECT count(*) FROM games WHERE {_GAMES}),
        (SELECT count(person) FROM (SELECT person FROM games CROSS JOIN seats ON game = seq
            WHERE {_GAMES} UNION SELECT person {_DEALS})),
        (SELECT count(*) {_DEALS})""",
        {"server": server.id, "since": now - DAYS * 86_400, "day": str(first_day)},
    ).fetchone()
    return Activity(*row)
