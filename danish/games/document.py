"""A live game as the JSON that storage keeps: the table's fields, and the game record.

A field may be added to `Table` if it has a default, and never changed.
"""

from collections.abc import Sequence
from dataclasses import fields

import msgspec

from danish.engine import Event
from danish.engine.record import Record
from danish.engine.state import State
from danish.settings.setup import CLOCKS, Setup

from .game import Game, resume
from .place import Channel, Private
from .table import Table

_PLAIN = {f.name: f.type for f in fields(Table) if f.name not in ("place", "setup", "dealt")}


class Writer:
    """Writes one game again and again, encoding its setup, its deal and each move only once."""

    __slots__ = ("_deal", "_last_encoded", "_moves", "_moves_encoded", "_setup", "_start")

    def __init__(self) -> None:
        self._setup: tuple[Setup, msgspec.Raw] | None = None
        self._start: State | None = None
        self._moves_encoded = 0
        self._last_encoded: Event | None = None

    def write(self, game: Game) -> str:
        table = game.table
        if not self._setup or self._setup[0] is not table.setup:
            self._setup = table.setup, _encoded(table.setup.to_json())
        data = {key: getattr(table, key) for key in _PLAIN}
        data |= {"place": table.place, "setup": self._setup[1]}
        if game.start:
            data["record"] = self._record(game.start, game.position.public.history)
        return msgspec.json.encode(data).decode()

    def _record(self, start: State, history: Sequence[Event]) -> dict[str, msgspec.Raw]:
        count = self._moves_encoded
        # A move whose save failed may be followed by another in its place.
        carries_on = not count or (
            count <= len(history) and history[count - 1] is self._last_encoded
        )
        if start is not self._start or not carries_on:
            deal = Record(("",) * len(start.hands), start).to_json()
            self._deal = {key: _encoded(value) for key, value in deal.items()}
            self._start, self._moves, self._moves_encoded = start, "", 0
        for event in history[self._moves_encoded :]:
            self._moves += f',"{event.move}"'
            self._moves_encoded, self._last_encoded = self._moves_encoded + 1, event
        return self._deal | {"moves": msgspec.Raw(f"[{self._moves[1:]}]")}


def _encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def write(game: Game) -> str:
    return Writer().write(game)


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
