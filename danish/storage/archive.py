"""Finished games: saving one, and loading it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from danish.engine import Event, Flip, Record

from . import servers, standings
from .connection import reading
from .errors import StorageError, UnusableDatabase
from .files import looking_at
from .finished import FinishedGame, Finisher
from .schema import MIGRATIONS, version_of


class MoveStats(NamedTuple):
    """Totals of a seat's own moves, without the stand-in's."""

    pickup: int  # the biggest
    burns: int
    flips: int
    good_flips: int


class PackedGame(NamedTuple):
    """A game with its slow work done, so that writing it is quick."""

    game: FinishedGame
    zipped_json: bytes
    move_stats: list[MoveStats]


def pack(game: FinishedGame) -> PackedGame:
    record = game.record.to_json()
    for entry, seat in zip(record["seats"], game.seats, strict=True):
        entry["dealt_up"] = seat.dealt_up
        if seat.level is None:
            del entry["name"]  # a person's name is kept in one place only
    record.update(
        dealer=game.dealer,
        stand_in=game.stand_in,
        started_at=game.started_at,
        setup=game.setup,
    )
    stand_in = set(game.stand_in)
    own: list[list[Event]] = [[] for _ in game.seats]
    for index, event in enumerate(game.record.end().public.history):
        if index not in stand_in:
            own[event.seat].append(event)
    zipped = zlib.compress(json.dumps(record, separators=(",", ":")).encode())
    return PackedGame(game, zipped, [_move_stats(events) for events in own])


def add(db: sqlite3.Connection, packed: PackedGame) -> None:
    """Keep a game and count it in the standings, unless that has been done already."""
    game = packed.game
    if db.execute("SELECT 1 FROM games WHERE id = ?", (game.id,)).fetchone():
        return
    server = servers.find_or_add(db, game.guild_id)
    seq = db.execute(
        "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (
            game.id,
            server.id,
            game.channel_id,
            server.season,
            game.ended_at,
            game.ending,
            game.voided,
        ),
    ).lastrowid
    assert seq is not None
    db.execute("INSERT INTO records VALUES (?, ?)", (seq, packed.zipped_json))
    for number, (name, seat) in enumerate(zip(game.record.names, game.seats, strict=True)):
        person = None if seat.level else _person(db, server.id, seat.user_id, name)
        result = (person, seat.level, seat.place, seat.status, seat.shithead)
        db.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (seq, number, *result, *packed.move_stats[number]),
        )
    if not game.voided:
        standings.apply_result(db, server.book, server.season, seq)


def find(db: sqlite3.Connection, guild_id: int, game_id: int) -> FinishedGame | None:
    row = db.execute(
        "SELECT seq FROM games JOIN servers ON servers.id = server"
        " WHERE games.id = ? AND guild_id = ?",
        (game_id, guild_id),
    ).fetchone()
    return unpack(db, row[0]) if row else None


def latest(db: sqlite3.Connection, guild_id: int, channel_id: int) -> FinishedGame | None:
    row = db.execute(
        "SELECT seq FROM (SELECT seq, channel_id FROM games"
        " WHERE server = (SELECT id FROM servers WHERE guild_id = ?) ORDER BY seq DESC LIMIT 1000)"
        " WHERE channel_id = ? ORDER BY seq DESC LIMIT 1",
        (guild_id, channel_id),
    ).fetchone()
    return unpack(db, row[0]) if row else None


def unpack(db: sqlite3.Connection, seq: int) -> FinishedGame:
    game_id, guild_id, channel_id, ended_at, ending, voided, zipped = db.execute(
        "SELECT games.id, guild_id, channel_id, ended_at, ending, voided, zipped_json FROM games"
        " JOIN servers ON servers.id = server LEFT JOIN records ON game = seq WHERE seq = ?",
        (seq,),
    ).fetchone()
    rows = db.execute(
        "SELECT name, user_id, level, place, status, shithead FROM seats"
        " LEFT JOIN people ON people.id = person WHERE game = ? ORDER BY seat",
        (seq,),
    ).fetchall()
    try:
        data, seats = json.loads(zlib.decompress(zipped)), []
        for entry, (name, user_id, level, place, status, shithead) in zip(
            data["seats"], rows, strict=True
        ):
            entry.setdefault("name", name)
            dealt_up = tuple(entry["dealt_up"])
            seats.append(Finisher(user_id, level, place, status, bool(shithead), dealt_up))
        return FinishedGame(
            game_id, guild_id, channel_id, Record.from_json(data), tuple(seats), ending,
            data["dealer"], tuple(data["stand_in"]), data["started_at"], ended_at, data["setup"],
            bool(voided),
        )  # fmt: skip
    except (zlib.error, ValueError, KeyError, TypeError) as error:
        raise StorageError("failed", f"the record of game {game_id} is damaged") from error


def every_game(path: Path) -> Iterator[FinishedGame | StorageError]:
    """Every server's games as they ended, with an error in place of any that is damaged.

    No snapshot is held between games, so a slow reader costs a running bot nothing.
    """

    seq = 0

    def next_game(db: sqlite3.Connection) -> FinishedGame | StorageError | None:
        nonlocal seq
        row = db.execute(
            "SELECT seq FROM games CROSS JOIN servers ON servers.id = server"
            " WHERE seq > ? AND guild_id IS NOT NULL ORDER BY seq LIMIT 1",
            (seq,),
        ).fetchone()
        if row is None:
            return None
        (seq,) = row
        try:
            return unpack(db, seq)
        except StorageError as error:
            return error

    with looking_at(path) as db:
        if version_of(db) < len(MIGRATIONS):
            raise UnusableDatabase(f"{path} is not up to date. Start the bot once, then try again.")
        while game := reading(next_game, db):
            yield game


def _move_stats(events: list[Event]) -> MoveStats:
    flips = [event for event in events if isinstance(event.move, Flip)]
    return MoveStats(
        max((len(event.taken) for event in events), default=0),
        sum(bool(event.burned) for event in events),
        len(flips),
        sum(not flip.taken for flip in flips),
    )


def _person(db: sqlite3.Connection, server: int, user_id: int | None, name: str) -> int | None:
    if user_id is None:
        return db.execute("INSERT INTO people VALUES (NULL, ?, NULL, '')", (server,)).lastrowid
    db.execute(
        "INSERT INTO people VALUES (NULL, ?, ?, ?)"
        " ON CONFLICT (user_id, server) DO UPDATE SET name = excluded.name",
        (server, user_id, name.encode(errors="replace").decode()),
    )
    return servers.person(db, server, user_id)
