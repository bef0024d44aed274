"""Lists of past games, without their moves."""

import sqlite3
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import servers
from .finished import Ending

PAGE = 6


class Placing(NamedTuple):
    user_id: int | None
    name: str | None  # None for a computer, and "" for someone erased
    level: str | None
    place: int
    shithead: bool


@dataclass(frozen=True)
class Summary:
    id: int
    ended_at: float
    ending: Ending
    voided: bool
    placings: tuple[Placing, ...]  # winner first


@dataclass(frozen=True)
class History:
    games: tuple[Summary, ...] = ()  # latest first
    page: int = 0
    pages: int = 1


def history(
    db: sqlite3.Connection, guild_id: int, user_id: int | None, page: int = 0, size: int = PAGE
) -> History:
    """A page of one player's games, or of the whole server's."""
    server = servers.find(db, guild_id)
    if server is None:
        return History()
    if user_id is None:
        games, owner = "SELECT seq AS game FROM games WHERE server = ?", server.id
    elif person := servers.person(db, server.id, user_id):
        games, owner = "SELECT game FROM seats WHERE person = ?", person
    else:
        return History()
    (total,) = db.execute(f"SELECT count(*) FROM ({games})", (owner,)).fetchone()
    pages = max(1, -(-total // size))
    page = min(page, pages - 1)
    shown = db.execute(f"{games} ORDER BY game DESC LIMIT ? OFFSET ?", (owner, size, page * size))
    return History(tuple(_summary(db, game) for (game,) in shown), page, pages)


def personal_data(db: sqlite3.Connection, user_id: int) -> list[dict[str, Any]]:
    """All that finished games say about one person, server by server, and about nobody else."""
    people = db.execute(
        "SELECT people.id, books.id, guild_id, name FROM people"
        " JOIN servers ON servers.id = people.server"
        " JOIN books ON books.server = servers.id AND role = 'current' WHERE user_id = ?",
        (user_id,),
    )
    return [
        {"guild_id": str(guild_id), "name": name, "games": _games_of(db, book, person)}
        for person, book, guild_id, name in people
    ]


def _games_of(db: sqlite3.Connection, book: int, person: int) -> list[dict[str, Any]]:
    rows = db.execute(
        """SELECT games.id, games.season,
            strftime('%Y-%m-%dT%H:%M:%S+00:00', ended_at, 'unixepoch'), voided,
            seat, place, status, shithead, pickup, burns, flips, good_flips, rating, rating_after
        FROM seats CROSS JOIN games ON seq = seats.game
        LEFT JOIN results ON (book, results.season, results.person, results.game)
            = (?, games.season, seats.person, seq)
        WHERE seats.person = ? ORDER BY seats.game""",
        (book, person),
    )
    return [_game_of(row) for row in rows]


def _game_of(row: tuple[Any, ...]) -> dict[str, Any]:
    game_id, season, ended_at, voided, seat, place, status, shithead = row[:8]
    pickup, burns, flips, good_flips, before, after = row[8:]
    return {
        "id": game_id,
        "season": season,
        "ended_at": ended_at,
        "voided": bool(voided),
        "seat": seat,
        "place": place,
        "status": status,
        "shithead": bool(shithead),
        "biggest_pickup": pickup,
        "burns": burns,
        "flips": flips,
        "good_flips": good_flips,
        "rating_before": before,
        "rating_after": after,
    }


def _summary(db: sqlite3.Connection, game: int) -> Summary:
    query = "SELECT id, ended_at, ending, voided FROM games WHERE seq = ?"
    game_id, ended_at, ending, voided = db.execute(query, (game,)).fetchone()
    rows = db.execute(
        "SELECT user_id, name, level, place, shithead FROM seats"
        " LEFT JOIN people ON id = person WHERE game = ? ORDER BY place, seat",
        (game,),
    )
    return Summary(game_id, ended_at, ending, bool(voided), tuple(Placing(*row) for row in rows))
