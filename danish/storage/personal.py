"""One person's data: exporting it, and erasing it."""

import json
import sqlite3
from typing import Any

from . import (
    challenges,
    daily,
    preferences,
    private_games,
    role_holders,
    rules_met,
    solo_records,
    tables,
    tournaments,
)
from .archive import delete_games
from .finished import id_as_text

# Each of these modules keeps something more about people, which it can `export` and `erase`.
_KEPT_IN = {
    "challenges": challenges,
    "daily_deals": daily,
    "options_on": preferences,
    "roles": role_holders,
    "rules_met": rules_met,
    "solo_records": solo_records,
    "tournaments": tournaments,
    "unfinished_private_games": private_games,
}
_FLAGS = ("voided", "counts", "private", "finished_by_stand_ins", "shithead", "no_show")
_GAMES = """SELECT games.id, channel_id, games.season, ending, voided,
        strftime(:iso, started_at, 'unixepoch') AS started_at,
        strftime(:iso, ended_at, 'unixepoch') AS ended_at,
        counts, private, tags, finished_by_stand_ins, seat, place, status, shithead, no_show,
        pickup AS biggest_pickup, burns, flips, good_flips,
        rating AS rating_before, rating_after
    FROM seats CROSS JOIN games ON seq = seats.game
    LEFT JOIN results ON (book, results.season, results.person, results.game)
        = (:book, games.season, seats.person, seq)
    WHERE seats.person = :person ORDER BY seats.game"""


def export(db: sqlite3.Connection, user_id: int) -> dict[str, Any]:
    """All that is kept about a person. Each value is empty where nothing is."""
    return {
        "at_an_open_table": bool(tables.naming(db, user_id)),
        "servers": _servers(db, user_id),
        **{key: module.export(db, user_id) for key, module in _KEPT_IN.items()},
    }


def _servers(db: sqlite3.Connection, user_id: int) -> list[dict[str, Any]]:
    """A person's label and results on each server, with nothing about anyone else."""
    people = db.execute(
        "SELECT people.id, books.id, guild_id, name FROM people"
        " JOIN servers ON servers.id = people.server"
        " JOIN books ON books.server = servers.id AND role = 'current' WHERE user_id = ?",
        (user_id,),
    )
    return [
        {"guild_id": id_as_text(guild_id), "name": name, "games": _games_of(db, book, person)}
        for person, book, guild_id, name in people
    ]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    """Remove a person's id and name, and their private games.

    Their seats in other games stay, so that other people's ratings still add up.
    """
    for module in _KEPT_IN.values():
        module.erase(db, user_id)
    private = db.execute(
        "SELECT seq FROM people CROSS JOIN seats ON person = people.id"
        " CROSS JOIN games ON seq = game WHERE user_id = ? AND private",
        (user_id,),
    )
    delete_games(db, private.fetchall())
    db.execute(
        "UPDATE people SET user_id = NULL, name = '', name_key = NULL WHERE user_id = ?", (user_id,)
    )
    # An unreadable table cannot be edited, so it is deleted.
    db.execute("DELETE FROM set_aside WHERE instr(CAST(document AS BLOB), ?)", (b"%d" % user_id,))


def _games_of(db: sqlite3.Connection, book: int, person: int) -> list[dict[str, Any]]:
    rows = db.execute(_GAMES, {"book": book, "person": person, "iso": "%Y-%m-%dT%H:%M:%S+00:00"})
    columns = [column for column, *_ in rows.description]
    return [_as_json(dict(zip(columns, row, strict=True))) for row in rows]


def _as_json(game: dict[str, Any]) -> dict[str, Any]:
    return game | {
        "channel_id": id_as_text(game["channel_id"]),
        "tags": json.loads(game["tags"]),
        **{flag: bool(game[flag]) for flag in _FLAGS},
    }
