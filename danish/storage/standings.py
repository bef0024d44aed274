"""Ratings and statistics, computed from finished games.

A row of `books` is one version of a server's standings. Only `apply_result` adds to one, so a
recount gives the same values. A recount fills a draft version in short steps, then swaps it for the
current one. Its progress is in the database, so any process can carry it on after a crash.
"""

import sqlite3
import time
from typing import NamedTuple

from danish.ratings import Skill, is_provisional, rate

from .finished import RatingChange
from .shards import Shards

#: Seconds for which one step of counting may keep a move waiting.
STEP = 0.004

_BOOKS = """SELECT guild_id, books.id, server, counted_to FROM books
    JOIN servers ON servers.id = server WHERE role IN ('current', 'draft')"""
_BEHIND = """EXISTS (SELECT 1 FROM games
    WHERE server = books.server AND seq > counted_to AND counts AND NOT voided)"""


class _Seat(NamedTuple):
    person: int | None
    level: str | None
    place: int
    shithead: int
    pickup: int
    burns: int
    flips: int
    good_flips: int


def apply_result(db: sqlite3.Connection, book: int, season: int, game: int, rated: bool) -> None:
    query = f"SELECT {', '.join(_Seat._fields)} FROM seats WHERE game = ? ORDER BY seat"
    seats = [_Seat(*row) for row in db.execute(query, (game,))]
    people = [seat for seat in seats if seat.person is not None]
    # A first place shared in a stalemate is nobody's win.
    firsts = [seat.person for seat in seats if seat.place == 1]
    winner = firsts[0] if len(firsts) == 1 else None
    _update_careers(db, book, people, winner)
    _update_rivals(db, book, seats)
    if rated and len(people) > 1:
        _update_ratings(db, book, season, game, people, winner)


def rating_changes(db: sqlite3.Connection, game_id: int) -> dict[int, RatingChange]:
    rows = db.execute(
        """SELECT user_id, rating, rating_after, results.games FROM games
        CROSS JOIN books ON books.server = games.server AND role = 'current'
        CROSS JOIN seats ON seats.game = seq
        CROSS JOIN people ON people.id = seats.person
        CROSS JOIN results ON (book, results.season, results.person, results.game)
            = (books.id, games.season, seats.person, seq)
        WHERE games.id = ? AND NOT voided AND user_id IS NOT NULL""",
        (game_id,),
    )
    return {
        user_id: RatingChange(before, after, is_provisional(games + 1))
        for user_id, before, after, games in rows
    }


def set_voided(db: sqlite3.Connection, guild_id: int, game_id: int, voided: bool) -> bool:
    changed = db.execute(
        "UPDATE games SET voided = ? WHERE id = ? AND voided != ?"
        " AND server = (SELECT id FROM servers WHERE guild_id = ?)",
        (voided, game_id, voided, guild_id),
    ).rowcount
    if changed:
        begin_recount(db, guild_id)
    return bool(changed)


def begin_recount(db: sqlite3.Connection, guild_id: int) -> None:
    """Start a recount, discarding any under way, which may already have passed the change."""
    for (server,) in db.execute("SELECT id FROM servers WHERE guild_id = ?", (guild_id,)):
        _change_role(db, server, "draft", "retired")
        db.execute("INSERT INTO books (server, role) VALUES (?, 'draft')", (server,))


def counted_on(db: sqlite3.Connection, game_id: int) -> int | None:
    """The server whose standings a game belongs in, if any."""
    row = db.execute(
        "SELECT guild_id FROM games JOIN servers ON servers.id = server"
        " WHERE games.id = ? AND counts",
        (game_id,),
    ).fetchone()
    return row[0] if row else None


def is_behind(db: sqlite3.Connection, guild_id: int) -> bool:
    """Whether the server has a result that its standings have not counted."""
    query = f"{_BOOKS} AND guild_id = ? AND role = 'current' AND {_BEHIND}"
    return db.execute(query, (guild_id,)).fetchone() is not None


def out_of_date(db: sqlite3.Connection, shards: Shards) -> list[int]:
    """The servers that have a result to count or a recount to finish."""
    query = f"{_BOOKS} AND {shards.sql} AND (role = 'draft' OR {_BEHIND}) GROUP BY guild_id"
    return [guild_id for guild_id, *_ in db.execute(query)]


def count_some(db: sqlite3.Connection, guild_id: int, role: str = "current") -> bool:
    """Count the server's next few results. False once there is nothing left to do."""
    found = db.execute(f"{_BOOKS} AND guild_id = ? AND role = ?", (guild_id, role)).fetchone()
    if found is None:
        return False
    _, book, server, game = found
    stop = time.perf_counter() + STEP
    query = (
        "SELECT seq, season, finished_by_stand_ins FROM games"
        " WHERE server = ? AND seq > ? AND counts AND NOT voided ORDER BY seq LIMIT 1"
    )
    while row := db.execute(query, (server, game)).fetchone():
        game, season, by_stand_ins = row
        apply_result(db, book, season, game, rated=not by_stand_ins)
        db.execute("UPDATE books SET counted_to = ? WHERE id = ?", (game, book))
        if time.perf_counter() >= stop:
            return True
    if role == "draft":
        _change_role(db, server, "current", "retired")
        _change_role(db, server, "draft", "current")
    return False


def _change_role(db: sqlite3.Connection, server: int, old: str, new: str) -> None:
    db.execute("UPDATE books SET role = ? WHERE role = ? AND server = ?", (new, old, server))


def _update_careers(
    db: sqlite3.Connection, book: int, people: list[_Seat], winner: int | None
) -> None:
    db.executemany(
        """INSERT INTO careers VALUES (:book, :person, 1, :won, :shithead, :won, :won,
            :shithead, :shithead, :pickup, :burns, :flips, :good_flips)
        ON CONFLICT (book, person) DO UPDATE SET
            games = games + 1, wins = wins + :won, shitheads = shitheads + :shithead,
            streak = (streak + 1) * :won,
            best_streak = max(best_streak, (streak + 1) * :won),
            slump = (slump + 1) * :shithead,
            worst_slump = max(worst_slump, (slump + 1) * :shithead),
            pickup = max(pickup, :pickup), burns = burns + :burns,
            flips = flips + :flips, good_flips = good_flips + :good_flips""",
        [seat._asdict() | {"book": book, "won": seat.person == winner} for seat in people],
    )


def _update_rivals(db: sqlite3.Connection, book: int, seats: list[_Seat]) -> None:
    # The computers of one level are one rival, who finishes where the best of them does.
    places: dict[int | str | None, int] = {}
    for seat in sorted(seats, key=lambda seat: seat.place):
        places.setdefault(seat.level or seat.person, seat.place)
    db.executemany(
        """INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (book, person, rival) DO UPDATE SET ahead = ahead + excluded.ahead,
            behind = behind + excluded.behind, tied = tied + excluded.tied""",
        [
            (book, seat.person, rival, seat.place < place, seat.place > place, seat.place == place)
            for seat in seats
            for rival, place in places.items()
            if seat.person not in (None, rival)
        ],
    )


def _update_ratings(
    db: sqlite3.Connection,
    book: int,
    season: int,
    game: int,
    people: list[_Seat],
    winner: int | None,
) -> None:
    query = (
        "SELECT mu, sigma, games, wins, shitheads FROM standings"
        " WHERE book = ? AND season = ? AND person = ?"
    )
    keys = [(book, season, seat.person) for seat in people]
    rows = [db.execute(query, key).fetchone() or (*Skill(), 0, 0, 0) for key in keys]
    before = [Skill(*row[:2]) for row in rows]
    after = rate(before, [seat.place for seat in people])
    for seat, key, row, old, new in zip(people, keys, rows, before, after, strict=True):
        games, wins, shitheads = row[2:]
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*key, game, old.rating, games, wins, shitheads, new.rating),
        )
        totals = (games + 1, wins + (seat.person == winner), shitheads + seat.shithead)
        db.execute(
            "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*key, *new, new.rating, *totals, game),
        )
