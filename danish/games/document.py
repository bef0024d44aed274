"""A live game as the JSON that storage keeps: the table's fields, and the game record.

A field may be added to `Table` if it has a default, and never changed.
"""

from dataclasses import fields

import msgspec

from danish.engine.record import Record
from danish.origin import Casual, Origin
from danish.settings.setup import CLOCKS, LIVE_CLOCKS, Setup

from .game import Game, resume
from .place import Channel, Private
from .table import Table

_PLAIN = {f.name: f.type for f in fields(Table) if f.name not in ("place", "setup", "dealt")}


class _Person(msgspec.Struct):
    user_id: int | None = None


class _Clock(msgspec.Struct):
    clock: int


class Cover(msgspec.Struct):
    """Where a public game is and whom it names, which is known without a replay."""

    place: Channel
    setup: _Clock
    record: msgspec.Raw
    players: list[_Person]
    queue: list[_Person] = []
    invitations: list[_Person] = []
    ending: str | None = None
    origin: Origin = Casual()

    @property
    def people(self) -> set[int]:
        return {p.user_id for p in self.players + self.queue + self.invitations if p.user_id}


def cover_if_slow(stored: bytes) -> Cover | None:
    """None unless it is a casual slow game that is under way."""
    try:
        cover = msgspec.json.decode(stored, type=Cover)
    except (msgspec.DecodeError, ValueError, RecursionError):
        # A lobby has no record, and `read` reports anything else.
        return None
    slow = cover.setup.clock not in LIVE_CLOCKS
    return cover if slow and cover.origin.is_casual and not cover.ending else None


def write(game: Game) -> str:
    table = game.table
    data = {key: getattr(table, key) for key in _PLAIN}
    data |= {"place": table.place, "setup": table.setup.to_json()}
    if game.start:
        names = [""] * len(table.players)
        data["record"] = Record.of(names, game.start, game.position, live=True).to_json()
    return msgspec.json.encode(data).decode()


def read(text: str) -> Game:
    """Replay a saved game. Anything wrong with it raises, here rather than in play."""
    data = msgspec.json.decode(text)
    plain = {key: msgspec.convert(data[key], kind) for key, kind in _PLAIN.items() if key in data}
    where = data["place"]
    place = msgspec.convert(where, Private) if "kind" in where else msgspec.convert(where, Channel)
    table = Table(place=place, setup=Setup.from_json(data["setup"]), **plain)
    if table.setup.clock not in CLOCKS or not (table.people or table.ending):
        raise ValueError("the table has no clock or no people")
    if "record" not in data:
        return Game(table)
    record, seats = Record.from_json(data["record"]), range(len(table.players))
    named = {table.dealer, *table.leavers, *table.stop_votes}
    if len(record.names) != len(seats) or not named <= set(seats):
        raise ValueError("the seats and the players differ")
    return resume(table, record)
