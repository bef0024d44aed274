"""Tournaments. Each is a document, in which a person is their number in `people`."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import people, servers
from .finished import id_as_text
from .shards import Shards

_WITH_SERVER = "tournaments JOIN servers ON servers.id = tournaments.server"
_ENTERED = """EXISTS (SELECT 1 FROM json_each(document, '$.entrants')
    WHERE json_extract(value, '$.person') = people.id)"""
_ORGANISED = "json_extract(document, '$.organiser') = people.id"
_REMOVED = "EXISTS (SELECT 1 FROM json_each(document, '$.removed') WHERE value = people.id)"
_OF_USER = f"{_WITH_SERVER} JOIN people ON people.server = servers.id AND user_id = ?"


class Person(NamedTuple):
    user_id: int | None  # None once erased
    name: str


class Seat(NamedTuple):
    person: int
    place: int
    left: bool
    no_show: bool


class Played(NamedTuple):
    """A finished game of a tournament."""

    id: int
    round: int
    channel_id: int
    voided: bool
    seats: list[Seat]


def add(db: sqlite3.Connection, guild_id: int, channel_id: int) -> int:
    """Make a row for `save` to fill in the same transaction, and give its id."""
    server = servers.find_or_add(db, guild_id).id
    query = "INSERT INTO tournaments (server, channel_id) VALUES (?, ?)"
    return db.execute(query, (server, channel_id)).lastrowid or 0


def save(
    db: sqlite3.Connection, tournament_id: int, document: str, over: bool, running_at: float
) -> None:
    db.execute(
        "UPDATE tournaments SET document = ?, over = ?, running_at = ? WHERE id = ?",
        (document, over, running_at, tournament_id),
    )


def unfinished(db: sqlite3.Connection, shards: Shards) -> list[tuple[int, str, float]]:
    """The id, document and `running_at` of each that is under way or has a board out of date."""
    return db.execute(
        f"SELECT tournaments.id, document, running_at FROM {_WITH_SERVER}"
        f" WHERE (stale OR NOT over) AND {shards.sql}"
    ).fetchall()


def find(db: sqlite3.Connection, guild_id: int, tournament_id: int) -> str | None:
    query = f"SELECT document FROM {_WITH_SERVER} WHERE guild_id = ? AND tournaments.id = ?"
    row = db.execute(query, (guild_id, tournament_id)).fetchone()
    return row[0] if row else None


def last_threads(db: sqlite3.Connection, guild_id: int, channel_id: int) -> tuple[int, ...]:
    """The threads that the channel's latest tournament used."""
    row = db.execute(
        f"SELECT json_extract(document, '$.threads') FROM {_WITH_SERVER}"
        " WHERE guild_id = ? AND channel_id = ? ORDER BY tournaments.id DESC LIMIT 1",
        (guild_id, channel_id),
    ).fetchone()
    return tuple(json.loads(row[0])) if row else ()


def last_to_use(db: sqlite3.Connection, guild_id: int, thread_id: int, besides: int) -> str | None:
    """Give the document of the latest other tournament that seated a table in this thread."""
    row = db.execute(
        f"SELECT document FROM {_WITH_SERVER} WHERE guild_id = ? AND tournaments.id != ? AND EXISTS"
        " (SELECT 1 FROM json_tree(document, '$.dealt') WHERE key = 'thread_id' AND value = ?)"
        " ORDER BY running_at DESC LIMIT 1",
        (guild_id, besides, thread_id),
    ).fetchone()
    return row[0] if row else None


def past(db: sqlite3.Connection, guild_id: int) -> list[int]:
    """The ids of the tournaments that were begun and are over, the last to end first."""
    rows = db.execute(
        f"SELECT tournaments.id FROM {_WITH_SERVER} WHERE guild_id = ? AND over"
        " AND json_array_length(document, '$.dealt') ORDER BY running_at DESC",
        (guild_id,),
    )
    return [tournament_id for (tournament_id,) in rows]


def entered_by(db: sqlite3.Connection, guild_id: int, user_id: int) -> list[str]:
    """The documents of the tournaments that this person entered and that are over."""
    query = f"SELECT document FROM {_OF_USER} WHERE guild_id = ? AND over AND {_ENTERED}"
    return [document for (document,) in db.execute(query, (user_id, guild_id))]


def person_of(db: sqlite3.Connection, guild_id: int, user_id: int) -> int | None:
    server = servers.find(db, guild_id)
    return people.find(db, server.id, user_id) if server else None


def named(db: sqlite3.Connection, persons: Iterable[int]) -> dict[int, Person]:
    rows = db.execute(
        "SELECT id, user_id, name FROM people WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(persons)),),
    )
    return {person: Person(user_id, name) for person, user_id, name in rows}


def played(db: sqlite3.Connection, tournament_id: int) -> list[Played]:
    rows = db.execute(
        "SELECT id, json_extract(tags, '$.tournament.round'), channel_id, voided,"
        " person, place, status = 'left', no_show"
        " FROM game_tags CROSS JOIN games ON seq = game_tags.game"
        " CROSS JOIN seats ON seats.game = seq WHERE name = ? AND value = ? ORDER BY seq, seat",
        ("tournament", tournament_id),
    )
    games: dict[int, Played] = {}
    for game_id, round_, channel_id, voided, person, place, left, no_show in rows:
        game = games.setdefault(game_id, Played(game_id, round_, channel_id, bool(voided), []))
        game.seats.append(Seat(person, place, bool(left), bool(no_show)))
    return list(games.values())


# The board


def board_id(db: sqlite3.Connection, tournament_id: int) -> int | None:
    row = db.execute("SELECT board_id FROM tournaments WHERE id = ?", (tournament_id,)).fetchone()
    return row[0] if row else None


def set_board_id(db: sqlite3.Connection, tournament_id: int, message_id: int) -> None:
    db.execute("UPDATE tournaments SET board_id = ? WHERE id = ?", (message_id, tournament_id))


def mark_shown(db: sqlite3.Connection, tournament_id: int) -> None:
    db.execute("UPDATE tournaments SET stale = 0 WHERE id = ?", (tournament_id,))


# Its other posts, and its entry among the server's events


def posts(db: sqlite3.Connection, tournament_id: int) -> dict[str, int]:
    query = "SELECT name, discord_id FROM tournament_posts WHERE tournament = ?"
    return dict(db.execute(query, (tournament_id,)))


def add_post(db: sqlite3.Connection, tournament_id: int, name: str, discord_id: int) -> None:
    query = "INSERT OR REPLACE INTO tournament_posts VALUES (?, ?, ?)"
    db.execute(query, (tournament_id, name, discord_id))


def forget_post(db: sqlite3.Connection, tournament_id: int, name: str) -> None:
    query = "DELETE FROM tournament_posts WHERE tournament = ? AND name = ?"
    db.execute(query, (tournament_id, name))


# Privacy


def export(db: sqlite3.Connection, user_id: int) -> list[dict[str, Any]]:
    """The tournaments that a person organised or entered."""
    rows = db.execute(
        f"SELECT tournaments.id, guild_id, channel_id, {_ORGANISED}, {_ENTERED}, {_REMOVED}"
        f" FROM {_OF_USER}",
        (user_id,),
    )
    return [
        {
            "id": tournament_id,
            "guild_id": id_as_text(guild_id),
            "channel_id": id_as_text(channel_id),
            "organised": bool(organised),
            "entered": bool(entered or removed),
        }
        | ({"removed": True} if removed else {})
        for tournament_id, guild_id, channel_id, organised, entered, removed in rows
        if organised or entered or removed
    ]


def erase(db: sqlite3.Connection, user_id: int) -> None:
    """Have the boards that name this person redrawn. The name itself goes from `people`."""
    db.execute(
        "UPDATE tournaments SET stale = 1"
        f" WHERE id IN (SELECT tournaments.id FROM {_OF_USER} WHERE {_ENTERED})",
        (user_id,),
    )
