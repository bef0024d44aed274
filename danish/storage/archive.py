"""Finished games: saving one, and loading it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from danish.engine import Event, Flip
from danish.engine.record import Record

from . import daily, history, people, servers, solo_records
from .connection import reading
from .errors import StorageError, UnusableDatabase
from .files import read_only
from .finished import FinishedGame, Finisher
from .schema import MIGRATIONS, version_of


class MoveStats(NamedTuple):
    """Totals of a seat's own moves, without the stand-in's."""

    biggest_pickup: int
    burns: int
    flips: int
    good_flips: int


class PackedGame(NamedTuple):
    """A game compressed and summed up beforehand, to keep the transaction that saves it short."""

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
    numbered = enumerate(game.record.end().public.history)
    events = [event for index, event in numbered if index not in stand_in]
    zipped = zlib.compress(json.dumps(record, separators=(",", ":")).encode())
    return PackedGame(game, zipped, [_move_stats(events, seat) for seat in range(len(game.seats))])


def add(db: sqlite3.Connection, packed: PackedGame) -> None:
    """Save a game, unless it is saved already. The standings count it later."""
    game, guild_id = packed.game, packed.game.guild_id or servers.NO_SERVER
    if db.execute("SELECT 1 FROM games WHERE id = ?", (game.id,)).fetchone():
        return
    server = servers.find_or_add(db, guild_id)
    servers.mark_present(db, guild_id)
    daily.add_result(db, game)
    solo_records.add_result(db, game)
    seq = db.execute(
        "INSERT INTO games (id, server, channel_id, season, ended_at, ending, voided, counts,"
        " private, tags, started_at, finished_by_stand_ins)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            game.id, server.id, game.channel_id or 0, server.season, game.ended_at, game.ending,
            game.voided, game.counts, game.private, json.dumps(game.tags), game.started_at,
            game.finished_by_stand_ins,
        ),
    ).lastrowid  # fmt: skip
    db.execute("INSERT INTO records VALUES (?, ?)", (seq, packed.zipped_json))
    for number, (name, seat) in enumerate(zip(game.record.names, game.seats, strict=True)):
        person = None if seat.level else people.for_seat(db, guild_id, seat.user_id, name)
        result = (person, seat.level, seat.place, seat.status, seat.shithead)
        computer_name = name if seat.level and name != seat.level else ""
        db.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (seq, number, *result, *packed.move_stats[number], computer_name, seat.no_show),
        )
    for name, tag in game.tags.items():
        value = tag.get("id") if isinstance(tag, dict) else tag
        if isinstance(value, int | str):
            db.execute("INSERT INTO game_tags VALUES (?, ?, ?)", (name, value, seq))


def delete_games(db: sqlite3.Connection, games: Sequence[tuple[int]]) -> None:
    """Each game is given as a row that holds its `seq`."""
    for table in ("records", "seats", "game_tags"):
        db.executemany(f"DELETE FROM {table} WHERE game = ?", games)
    db.executemany("DELETE FROM games WHERE seq = ?", games)


def find(db: sqlite3.Connection, game_id: int) -> FinishedGame | None:
    """A finished game, wherever it was played and whoever may see it."""
    return _load(db, "games.id = ?", game_id)


def latest(db: sqlite3.Connection, guild_id: int | None, channel_id: int) -> FinishedGame | None:
    """The channel's last game, leaving out private ones."""
    last = """SELECT max(+seq) FROM games WHERE server = (SELECT id FROM servers WHERE guild_id = ?)
        AND private = 0 AND channel_id = ?"""
    return _load(db, f"seq = ({last})", guild_id or servers.NO_SERVER, channel_id)


def _load(db: sqlite3.Connection, condition: str, *values: int) -> FinishedGame | None:
    """The game that meets the condition, unless its server is being deleted."""
    row = db.execute(
        "SELECT seq, games.id, guild_id, channel_id, ended_at, ending, zipped_json, tags,"
        " voided, counts, private, finished_by_stand_ins"
        " FROM games JOIN servers ON servers.id = server"
        f" LEFT JOIN records ON game = seq WHERE {condition} AND guild_id IS NOT NULL",
        values,
    ).fetchone()
    if row is None:
        return None
    seq, game_id, guild_id, channel_id, ended_at, ending, zipped, tags, *flags = row
    voided, counts, private, by_stand_ins = map(bool, flags)
    try:
        data, seats = json.loads(zlib.decompress(zipped)), []
        for entry, placing in zip(data["seats"], history.placings(db, seq), strict=True):
            user_id, name, level, place, status, shithead, no_show = placing
            entry.setdefault("name", name)
            seats.append(
                Finisher(user_id, level, place, status, shithead, tuple(entry["dealt_up"]), no_show)
            )
        return FinishedGame(
            game_id, guild_id or None, channel_id or None, Record.from_json(data), tuple(seats),
            ending, data["dealer"], tuple(data["stand_in"]), data["started_at"], ended_at,
            data["setup"], voided, counts, private, json.loads(tags), by_stand_ins,
        )  # fmt: skip
    except (zlib.error, ValueError, KeyError, TypeError) as error:
        raise StorageError("failed", f"the record of game {game_id} is damaged") from error


def every_game(path: Path) -> Iterator[FinishedGame | StorageError]:
    """Every server's games as they ended, with an error in place of any that is damaged.

    No snapshot is held between games, so a slow reader costs a running bot nothing.
    """
    with read_only(path) as db:
        if version_of(db) < len(MIGRATIONS):
            raise UnusableDatabase(f"{path} is not up to date. Start the bot once, then try again.")
        (last,) = db.execute("SELECT ifnull(max(seq), 0) FROM games").fetchone()
        for seq in range(1, last + 1):
            try:
                if game := reading(_load, db, "seq = ?", seq):
                    yield game
            except StorageError as error:
                yield error


def _move_stats(events: list[Event], seat: int) -> MoveStats:
    own = [event for event in events if event.seat == seat]
    piles = [event.taken for event in own] + [e.given for e in events if e.receiver == seat]
    flips = [event for event in own if isinstance(event.move, Flip)]
    return MoveStats(
        max(map(len, piles), default=0),
        sum(bool(event.burned) for event in own),
        len(flips),
        sum(not flip.taken for flip in flips),
    )
