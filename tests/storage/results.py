"""Finished games with a chosen finishing order, for filling a store."""

import asyncio
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from dataclasses import replace
from functools import cache

from danish.engine import DANISH
from danish.engine.record import Record
from danish.games import Channel, Setup, Table
from danish.games.game import Game
from danish.games.repositories import Save
from danish.standings import Standings
from danish.storage import FinishedGame, Finisher, Shards, archive, personal, tables
from tests.positions import positions

GUILD = 700_000_000_000_000_000
NOW = 1_800_000_000.0
DAY = 86_400
#: From the first to the second, the database refuses every table, as it would on a bad disk.
FAIL_SAVES = "CREATE TRIGGER bad BEFORE INSERT ON tables BEGIN SELECT RAISE(FAIL, 'x'); END"
MEND_SAVES = "DROP TRIGGER bad"


@cache
def played(players, seed=1):
    start, *_, end = positions(seed, DANISH, players, whim=0)
    return Record.of([""] * players, start, end)


def result(game_id, order, guild_id=GUILD, places=None, names=None, **changes):
    """`order` has a user id, a computer's level or None (erased) for each seat, winner first."""
    record = played(len(order))
    places = places or range(1, len(order) + 1)
    seats = tuple(
        Finisher(
            who if isinstance(who, int) else None,
            who if isinstance(who, str) else None,
            place,
            "played",
            place == len(order),
            seat.up,
        )
        for who, place, seat in zip(order, places, record.start.public.seats, strict=True)
    )
    names = names or [f"name-{who}" if isinstance(who, int) else who or "" for who in order]
    game = FinishedGame(
        game_id, guild_id, 55, replace(record, names=tuple(names)), seats, "played_out", 0, (),
        NOW - 600, NOW, {"clock": 60},
    )  # fmt: skip
    return replace(game, **changes)


def standings_of(store):
    return Standings(store, asyncio.ensure_future, lambda news: None)


async def save_result(store, game, document="{}"):
    """Save a result with its table's last state, as the games service does."""
    table = Table(game.id, Channel(55, game.guild_id), Setup(), (), 0)
    await store.write(Save(Game(table), document, archive.pack(game)).write)


async def erase(store, user_id):
    await store.write(personal.erase, user_id)
    await store.empty_log()


async def finish(store, order, **options):
    game = result(await store.write(tables.new_game_id), order, **options)
    await save_result(store, game, "{}")
    await standings_of(store).update(game.guild_id or 0)
    await store.write(tables.drop, game.id)
    return game


async def saved_tables(store, shard_ids=None, shard_count=None):
    shards, found = Shards.of(shard_ids, shard_count), []
    while rows := await store.read(tables.load, shards, found[-1][0] if found else -1):
        found += [(game_id, text.decode(errors="replace")) for game_id, text in rows]
    return found


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def standings_in(path):
    """Every value worked out from games, in the books that are in use."""
    return {
        table: sorted(
            (
                row[1:]
                for row in query(
                    path,
                    f"SELECT {table}.* FROM {table} JOIN books ON id = book AND role = 'current'",
                )
            ),
            key=repr,
        )
        for table in ("standings", "results", "careers", "rivals")
    }


def everything_in(path):
    """Every byte on disk, then every value as text, with the records unzipped."""
    with closing(sqlite3.connect(path)) as db:
        values = "\n".join(db.iterdump()).encode()
        records = [zlib.decompress(z) for (z,) in db.execute("SELECT zipped_json FROM records")]
    # From another process: closing a file here would drop this process's locks on it.
    read = "import sys; [sys.stdout.buffer.write(open(f, 'rb').read()) for f in sys.argv[1:]]"
    files = [file for file in path.parent.glob(f"{path.name}*") if file.is_file()]
    disk = subprocess.check_output([sys.executable, "-S", "-c", read, *files])
    return b"\n".join([disk, values, *records])
