"""Ratings and statistics, computed from finished games.

A row of `books` is one version of a server's standings. Only `apply_result` adds to one, so a
recount gives the same values. A recount fills a draft version in short steps, then swaps it for the
current one. Its progress is in the database, so any process can carry it on after a crash.
"""

import sqlite3
import time
from itertools import permutations
from typing import NamedTuple

from danish.ratings import Skill, is_provisional, rate

from .finished import RatingChange
from .shards import Shards

#: Seconds for which one step of a recount may keep a move waiting.
STEP = 0.004


class _Seat(NamedTuple):
    person: int | None
    level: str | None
    place: int
    shithead: int
    pickup: int
    burns: int
    flips: int
    good_flips: int


def apply_result(db: sqlite3.Connection, book: int, season: int, game: int) -> None:
    query = f"SELECT {', '.join(_Seat._fields)} FROM seats WHERE game = ? ORDER BY seat"
    seats = [_Seat(*row) for row in db.execute(query, (game,))]
    people = [seat for seat in seats if seat.person is not None]
    # A first place shared in a stalemate is nobody's win.
    firsts = [seat.person for seat in seats if seat.place == 1]
    winner = firsts[0] if len(firsts) == 1 else None
    _update_careers(db, book, people, winner)
    _update_rivals(db, book, seats)
    if len(people) > 1:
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


def being_recounted(db: sqlite3.Connection, shards: Shards) -> list[int]:
    rows = db.execute(
        "SELECT guild_id FROM books JOIN servers ON servers.id = server"
        f" WHERE role = 'draft' AND {shards.sql}"
    )
    return [guild_id for (guild_id,) in rows]


def recount_some(db: sqlite3.Connection, guild_id: int) -> bool:
    """Take the server's recount a step further. False once there is nothing left to do."""
    draft = db.execute(
        "SELECT books.id, server, drafted_to FROM books JOIN servers ON servers.id = server"
        " WHERE role = 'draft' AND guild_id = ?",
        (guild_id,),
    ).fetchone()
    if draft is None:
        return False
    book, server, game = draft
    stop = time.perf_counter() + STEP
    query = (
        "SELECT seq, season FROM games WHERE server = ? AND seq > ? AND NOT voided"
        " ORDER BY seq LIMIT 1"
    )
    while row := db.execute(query, (server, game)).fetchone():
        game, season = row
        apply_result(db, book, season, game)
        if time.perf_counter() >= stop:
            db.execute("UPDATE books SET drafted_to = ? WHERE id = ?", (game, book))
            return True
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
    db.executemany(
        """INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (book, person, rival) DO UPDATE SET ahead = ahead + excluded.ahead,
            behind = behind + excluded.behind, tied = tied + excluded.tied""",
        [
            (
                book,
                a.person,
                b.level or b.person,
                a.place < b.place,
                a.place > b.place,
                a.place == b.place,
            )
            for a, b in permutations(seats, 2)
            if a.person is not None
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
