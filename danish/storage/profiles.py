"""One player's record on one server."""

import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from danish.ratings import is_provisional

from . import people, servers
from .servers import Server

# A chart on a phone has room for about this many.
_CHART_POINTS = 200


class Career(NamedTuple):
    """Every game that was not voided, rated or not, over all seasons."""

    games: int
    wins: int
    shitheads: int
    streak: int  # wins in a row, up to the last game
    best_streak: int
    slump: int  # times the Shithead in a row, up to the last game
    worst_slump: int
    pickup: int  # This is the biggest, not a total.
    burns: int
    flips: int
    good_flips: int


class HeadToHead(NamedTuple):
    """How often the player finished ahead of, behind and level with a rival."""

    rival: str  # a person's name, or a computer's level
    ahead: int
    behind: int
    tied: int


@dataclass(frozen=True)
class Rating:
    """A rating is for the current season."""

    value: int
    rank: int
    provisional: bool
    history: tuple[tuple[float, int], ...]  # (unix time, rating), from before the first game


@dataclass(frozen=True)
class Profile:
    name: str
    season: int
    career: Career
    rating: Rating | None
    computers: tuple[HeadToHead, ...]
    nemesis: HeadToHead | None
    victim: HeadToHead | None
    against_viewer: HeadToHead | None


def profile(db: sqlite3.Connection, guild_id: int, user_id: int, viewer: int) -> Profile | None:
    server = servers.find(db, guild_id)
    if server is None or (person := people.find(db, server.id, user_id)) is None:
        return None
    key = (server.book, person)
    found = db.execute(
        f"SELECT name, {', '.join(Career._fields)} FROM careers JOIN people ON id = person"
        " WHERE book = ? AND person = ?",
        key,
    ).fetchone()
    if found is None:
        return None

    def head_to_head(condition: str, *values: object) -> HeadToHead | None:
        row = db.execute(
            "SELECT name, ahead, behind, tied FROM rivals CROSS JOIN people ON people.id = rival"
            f" WHERE book = ? AND person = ? AND user_id IS NOT NULL AND {condition} LIMIT 1",
            (*key, *values),
        ).fetchone()
        return HeadToHead(*row) if row else None

    computers = db.execute(
        "SELECT rival, ahead, behind, tied FROM rivals"
        " WHERE book = ? AND person = ? AND rival >= ''",  # all text sorts after all numbers
        key,
    )
    return Profile(
        found[0],
        server.season,
        Career(*found[1:]),
        _rating(db, server, person),
        tuple(HeadToHead(*row) for row in computers),
        nemesis=head_to_head("behind > ahead ORDER BY behind - ahead DESC, behind DESC"),
        victim=head_to_head("ahead > behind ORDER BY ahead - behind DESC, ahead DESC"),
        against_viewer=head_to_head("rival = ?", people.find(db, server.id, viewer)),
    )


def _rating(db: sqlite3.Connection, server: Server, person: int) -> Rating | None:
    key = (server.book, server.season, person)
    standing = db.execute(
        "SELECT rating, games FROM standings WHERE book = ? AND season = ? AND person = ?", key
    ).fetchone()
    if standing is None:
        return None
    rating, games = standing
    (above,) = db.execute(
        "SELECT count(*) FROM standings WHERE book = ? AND season = ? AND rating > ?"
        " AND person NOT IN (SELECT id FROM people WHERE user_id IS NULL AND server = ?)",
        (server.book, server.season, rating, server.id),
    ).fetchone()
    points = db.execute(
        "SELECT ended_at, rating, rating_after FROM results CROSS JOIN games ON seq = game"
        " WHERE book = ? AND results.season = ? AND person = ?"
        " AND (results.games % ? = 0 OR results.games = ?) ORDER BY game",
        (*key, -(-games // _CHART_POINTS), games - 1),
    ).fetchall()
    history = (points[0][:2], *((when, after) for when, _, after in points))
    return Rating(rating, above + 1, is_provisional(games), history)
