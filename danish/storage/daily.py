"""The daily deal: its secret, each person's results, and each server's board."""

import hmac
import sqlite3
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from danish.origin import Daily

from .finished import FinishedGame, id_as_text

#: How long someone stays on a server's board after they last opened /daily there.
ON_BOARD_FOR = timedelta(days=30)

Outcome = Literal["won", "drew", "lost", "gave_up"]
_BEST_FIRST: tuple[Outcome, ...] = ("won", "drew", "lost", "gave_up")

_ON_BOARDS = (
    "daily_players JOIN people ON people.id = person JOIN servers ON servers.id = people.server"
)


class Result(NamedTuple):
    outcome: Outcome
    margin: int  # the cards that the loser still held, if the game was played out
    moves: int  # Only the person's own moves count.
    game_id: int

    @property
    def order(self) -> tuple[int, int, int]:
        """The lower, the better. All who gave up share the last place."""
        margin = -self.margin if self.outcome == "won" else self.margin
        return _BEST_FIRST.index(self.outcome), margin, self.moves * (self.outcome != "gave_up")


class BoardRow(NamedTuple):
    place: int  # Ties share a place.
    user_id: int
    name: str
    result: Result


def secret(db: sqlite3.Connection) -> bytes:
    return bytes(db.execute("SELECT secret FROM daily_secret").fetchone()[0])


def candidate(db: sqlite3.Connection, day: date) -> int | None:
    """The number of the deal that was chosen for a day."""
    row = db.execute("SELECT candidate FROM daily_deals WHERE day = ?", (str(day),)).fetchone()
    return row[0] if row else None


def choose(db: sqlite3.Connection, day: date, number: int) -> int:
    """Fix a day's deal, unless another process has. Gives the number that stands."""
    db.execute("INSERT OR IGNORE INTO daily_deals VALUES (?, ?)", (str(day), number))
    chosen = candidate(db, day)
    assert chosen is not None
    return chosen


def note_try(db: sqlite3.Connection, user_id: int, day: date) -> None:
    db.execute("INSERT OR IGNORE INTO daily_tries VALUES (?, ?)", (str(day), user_id))


def tried_before_erasure(db: sqlite3.Connection, user_id: int, day: date) -> bool:
    query = "SELECT 1 FROM daily_tries WHERE day = ? AND who = ?"
    return db.execute(query, (str(day), _mark(db, user_id, str(day)))).fetchone() is not None


def forget_tries(db: sqlite3.Connection, today: date) -> None:
    db.execute("DELETE FROM daily_tries WHERE day < ?", (str(today),))


def _days_tried(db: sqlite3.Connection, user_id: int) -> list[str]:
    return [day for (day,) in db.execute("SELECT day FROM daily_tries WHERE who = ?", (user_id,))]


def _mark(db: sqlite3.Connection, user_id: int, day: str) -> bytes:
    """It can be checked against an id but not read, and it differs from day to day."""
    return hmac.digest(secret(db), f"{day} try {user_id}".encode(), "sha256")


def add_result(db: sqlite3.Connection, game: FinishedGame) -> None:
    """Keep the score of a game that is a daily one. A person's first of a day stands."""
    if isinstance(origin := game.origin, Daily):
        seat = next(number for number, each in enumerate(game.seats) if not each.level)
        db.execute(
            "INSERT OR IGNORE INTO daily_results VALUES (?, ?, ?, ?, ?, ?)",
            (game.seats[seat].user_id, str(origin.day), *_score(game, seat)),
        )


def _score(game: FinishedGame, seat: int) -> Result:
    public, mine = game.record.end().public, game.seats[seat]
    moves = sum(event.seat == seat for event in public.history)
    if mine.status == "left":
        return Result("gave_up", 0, moves, game.id)
    if public.stalled:
        return Result("drew", 0, moves, game.id)
    margin = max(each.cards for each in public.seats)
    return Result("won" if mine.place == 1 else "lost", margin, moves, game.id)


def result(db: sqlite3.Connection, user_id: int, day: date) -> Result | None:
    row = db.execute(
        "SELECT outcome, margin, moves, game_id FROM daily_results WHERE user_id = ? AND day = ?",
        (user_id, str(day)),
    ).fetchone()
    return Result(*row) if row else None


def streak(db: sqlite3.Connection, user_id: int, day: date) -> int:
    """On how many days in a row, ending with this one, a person has a result."""
    query = "SELECT day FROM daily_results WHERE user_id = ? AND day <= ? ORDER BY day DESC"
    days = 0
    for (played,) in db.execute(query, (user_id, str(day))):
        if played != str(day - timedelta(days)):
            break
        days += 1
    return days


def join_board(db: sqlite3.Connection, guild_id: int, user_id: int, today: date) -> None:
    """The person must already have a label on that server."""
    db.execute(
        "INSERT OR REPLACE INTO daily_players SELECT people.id, ? FROM people"
        " JOIN servers ON servers.id = server WHERE user_id = ? AND guild_id = ?",
        (str(today), user_id, guild_id),
    )


def board(db: sqlite3.Connection, guild_id: int, day: date) -> list[BoardRow]:
    """A server's results for a day, the best first, and among equals the first to begin."""
    rows = db.execute(
        f"SELECT user_id, name, outcome, margin, moves, game_id FROM {_ON_BOARDS}"
        " JOIN daily_results USING (user_id)"
        " WHERE guild_id = ? AND daily_results.day = ? AND daily_players.day >= ? ORDER BY game_id",
        (guild_id, str(day), str(day - ON_BOARD_FOR)),
    )
    results = [(user_id, name, Result(*score)) for user_id, name, *score in rows]
    results.sort(key=lambda row: row[2].order)
    places: dict[tuple[int, int, int], int] = {}
    return [
        BoardRow(places.setdefault(row[2].order, number), *row)
        for number, row in enumerate(results, 1)
    ]


def unnamed_among(db: sqlite3.Connection, user_ids: Iterable[int]) -> set[int]:
    """Those who have asked not to be named in a post about a daily deal."""
    query = "SELECT 1 FROM daily_unnamed WHERE user_id = ?"
    return {user_id for user_id in user_ids if db.execute(query, (user_id,)).fetchone()}


def set_unnamed(db: sqlite3.Connection, user_id: int, unnamed: bool) -> None:
    db.execute("DELETE FROM daily_unnamed WHERE user_id = ?", (user_id,))
    if unnamed:
        db.execute("INSERT INTO daily_unnamed VALUES (?)", (user_id,))


def export(db: sqlite3.Connection, user_id: int) -> dict[str, object]:
    results = db.execute(
        "SELECT day, outcome, margin, moves, game_id FROM daily_results WHERE user_id = ?"
        " ORDER BY day",
        (user_id,),
    )
    boards = db.execute(f"SELECT guild_id, day FROM {_ON_BOARDS} WHERE user_id = ?", (user_id,))
    kept = {
        "results": [dict(zip(("day", *Result._fields), row, strict=True)) for row in results],
        "boards": [{"guild_id": id_as_text(guild), "last_opened": day} for guild, day in boards],
        "tried_on": _days_tried(db, user_id),
        "unnamed_in_posts": bool(unnamed_among(db, [user_id])),
    }
    return {key: rows for key, rows in kept.items() if rows}


def erase(db: sqlite3.Connection, user_id: int) -> None:
    for day in _days_tried(db, user_id):
        db.execute(
            "UPDATE OR REPLACE daily_tries SET who = ? WHERE day = ? AND who = ?",
            (_mark(db, user_id, day), day, user_id),
        )
    set_unnamed(db, user_id, False)
    db.execute("DELETE FROM daily_results WHERE user_id = ?", (user_id,))
    db.execute(
        "DELETE FROM daily_players WHERE person IN (SELECT id FROM people WHERE user_id = ?)",
        (user_id,),
    )
