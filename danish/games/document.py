"""A live game as the JSON that storage keeps: the table's fields, and the game record.

A field may be added to `Table` if it has a default, and never changed.
"""

from dataclasses import fields, replace
from typing import Any

import msgspec

from danish.engine.record import Record

from .game import Game, resume
from .place import Channel, Place, Private
from .setup import CLOCKS, Setup
from .table import Table

_PLAIN = {f.name: f.type for f in fields(Table) if f.name not in ("place", "setup", "dealt")}


def write(game: Game) -> str:
    table = game.table
    data = {key: getattr(table, key) for key in _PLAIN}
    data |= {"place": table.place, "setup": table.setup.to_json()}
    if game.start:
        data["record"] = replace(game.record, names=("",) * len(table.players)).to_json()
    return msgspec.json.encode(data).decode()


def read(text: str) -> Game:
    """Replay a saved game. Anything wrong with it raises, here rather than in play."""
    data = msgspec.json.decode(text)
    plain = {key: msgspec.convert(data[key], kind) for key, kind in _PLAIN.items() if key in data}
    table = Table(place=_read_place(data), setup=Setup.from_json(data["setup"]), **plain)
    if table.setup.clock not in CLOCKS or not (table.people or table.ending):
        raise ValueError("the table has no clock or no people")
    if "record" not in data:
        return Game(table)
    record, seats = Record.from_json(data["record"]), range(len(table.players))
    named = {table.dealer, *table.leavers, *table.stop_votes}
    if len(record.names) != len(seats) or not named <= set(seats):
        raise ValueError("the seats and the players differ")
    return resume(table, record)


def _read_place(data: dict[str, Any]) -> Place:
    # Release 1.0.0 had only server channels.
    place = data.get("place") or {
        "id": data["channel_id"],
        "guild_id": data["guild_id"],
        "thread": data["in_thread"],
    }
    return msgspec.convert(place, Private) if "kind" in place else msgspec.convert(place, Channel)
