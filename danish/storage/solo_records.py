"""How each person has done in solo games, by the computers' level."""

import sqlite3
from typing import NamedTuple

from danish.origin import Solo

from .finished import FinishedGame


class SoloRecord(NamedTuple):
    """A win is first place alone, and a loss is last place alone, as after giving up."""

    games: int
    wins: int
    losses: int

    @property
    def in_between(self) -> int:
        return self.games - self.wins - self.losses


def add_result(db: sqlite3.Connection, game: FinishedGame) -> None:
    """Count a solo game once for each level at its table. Other kinds of game are ignored."""
    mine = next((seat for seat in game.seats if seat.user_id), None)
    if mine is None or not isinstance(game.origin, Solo):
        return
    won = sum(seat.place <= mine.place for seat in game.seats) == 1
    levels = {seat.level for seat in game.seats if seat.level}
    db.executemany(
        "INSERT INTO solo_records VALUES (?, ?, 1, ?, ?) ON CONFLICT (user_id, level) DO UPDATE"
        " SET games = games + 1, wins = wins + excluded.wins, losses = losses + excluded.losses",
        [(mine.user_id, level, won, mine.shithead) for level in levels],
    )


def of_person(db: sqlite3.Connection, user_id: int) -> dict[str, SoloRecord]:
    query = "SELECT level, games, wins, losses FROM solo_records WHERE user_id = ?"
    return {level: SoloRecord(*counts) for level, *counts in db.execute(query, (user_id,))}


def export(db: sqlite3.Connection, user_id: int) -> dict[str, dict[str, int]]:
    return {level: record._asdict() for level, record in of_person(db, user_id).items()}


def erase(db: sqlite3.Connection, user_id: int) -> None:
    db.execute("DELETE FROM solo_records WHERE user_id = ?", (user_id,))
