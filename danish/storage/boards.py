"""Leaderboards. The cost grows with a server's players, and not with its games."""

import sqlite3
from dataclasses import dataclass
from typing import Literal

from danish.ratings import is_provisional

from . import people, servers

Measure = Literal["rating", "wins", "shitheads"]

PAGE = 10


@dataclass(frozen=True)
class Row:
    rank: int | None  # None for someone with nothing to count on this board
    user_id: int
    name: str
    score: int  # what the board measures; over a period, how much that grew
    games: int
    provisional: bool


@dataclass(frozen=True)
class Board:
    season: int
    seasons: int
    rows: tuple[Row, ...] = ()
    own: Row | None = None  # The viewer's row is given whichever page it is on.
    page: int = 0
    pages: int = 1
    played: bool = False  # whether anyone has a rated game in it, even with nothing to count


def board(
    db: sqlite3.Connection,
    guild_id: int,
    viewer: int,
    measure: Measure = "rating",
    since: float | None = None,
    season: int | None = None,
    page: int = 0,
) -> Board:
    """A page of a season, by default the current one. A page past the end gives the last."""
    server = servers.find(db, guild_id)
    if server is None:
        return Board(1, 1)
    season = min(season or server.season, server.season)
    first = 0 if since is None else _first_game(db, server.id, since)
    if first is None:
        return Board(season, server.season)

    scope = {"server": server.id, "book": server.book, "season": season, "first": first}
    score = measure if since is None else _grown(measure)
    standing = "FROM standings WHERE book = :book AND season = :season AND last_game >= :first"
    # One row a score, since fetching one a player would cost more than the whole query.
    groups = db.execute(
        f"""SELECT {score} AS score, group_concat(person) {standing}
        AND person NOT IN (SELECT id FROM people WHERE user_id IS NULL AND server = :server)
        GROUP BY score ORDER BY score DESC""",
        scope,
    ).fetchall()
    ranks: dict[int, int] = {}
    order: list[int] = []
    for points, tied in groups:
        # Every rating is listed, but it takes a win or a loss to get on the other boards.
        if points or measure == "rating":
            ranks[points] = len(order) + 1
            order += sorted(map(int, tied.split(",")))

    def row_of(person: int | None) -> Row | None:
        found = db.execute(
            f"SELECT {score}, {_grown('games')}, games {standing} AND person = :person",
            scope | {"person": person},
        ).fetchone()
        if found is None:
            return None
        points, games, season_games = found
        who = db.execute("SELECT user_id, name FROM people WHERE id = ?", (person,)).fetchone()
        return Row(ranks.get(points), who[0], who[1], points, games, is_provisional(season_games))

    pages = max(1, -(-len(order) // PAGE))
    page = min(page, pages - 1)
    rows = tuple(filter(None, map(row_of, order[page * PAGE :][:PAGE])))
    own = row_of(people.find(db, server.id, viewer))
    return Board(season, server.season, rows, own, page, pages, bool(groups))


def _grown(column: str) -> str:
    """SQL for how much a column of a standing has grown since the period's first game."""
    return f"""{column} - (SELECT {column} FROM results WHERE book = :book AND season = :season
        AND person = standings.person AND game >= :first ORDER BY game LIMIT 1)"""


def _first_game(db: sqlite3.Connection, server: int, since: float) -> int | None:
    # Not the earliest by time, as a clock can be put back. The + has SQLite search by time.
    query = "SELECT min(+seq) FROM games WHERE server = ? AND ended_at >= ?"
    first: int | None = db.execute(query, (server, since)).fetchone()[0]
    return first
