"""A live table as the JSON that storage keeps. Keys may be added, and never changed."""

import json
import zlib
from typing import Any, get_args

from danish.engine import Record, State, read_card

from . import snapshot
from .setup import CLOCKS, Setup
from .table import Ending, Player, Presence, Table

_NUMBERS = ("id", "guild_id", "channel_id", "opened_at", "started_at", "dealer")
_OPTIONAL_NUMBERS = ("amended_at", "rematch_of", "message_id", "alert_id")
_SWITCHES = ("in_thread", "dealer_inherited", "locked")
_LISTS = ("stand_in", "leavers", "stop_votes")
_AS_THEY_ARE = (*_NUMBERS, *_OPTIONAL_NUMBERS, *_SWITCHES, *_LISTS, "ending")
_SEAL = ',"seal":'


def write(table: Table, transcript: snapshot.Transcript | None = None) -> str:
    transcript = transcript or snapshot.Transcript()
    data = {key: getattr(table, key) for key in _AS_THEY_ARE}
    data["setup"] = table.setup.to_json()
    data["players"] = [_write_player(player) for player in table.players]
    data["queue"] = [_write_player(player) for player in table.queue]
    data["begun"] = table.state is not None
    if table.start:
        transcript.follow(table.position.public.history)
        deal = Record(("",) * len(table.players), table.start)
        data["record"] = deal.to_json() | {"moves": transcript.moves}
    if table.state:
        data["snapshot"] = snapshot.write(table.state, transcript.outcomes)
    return _sealed(json.dumps(data, separators=(",", ":")).removesuffix("}"))


def read(text: str) -> Table:
    """A saved table. Anything wrong with it raises, here rather than in play."""
    data = json.loads(text)
    record = Record.from_json(data["record"]) if "record" in data else None
    table = Table(
        setup=Setup.from_json(data["setup"]),
        players=tuple(map(_read_player, data["players"])),
        queue=tuple(map(_read_player, data["queue"])),
        start=record.start if record else None,
        state=_position(text, data, record) if record and data["begun"] else None,
        ending=_one_of(data["ending"], (*get_args(Ending), None)),
        **{key: _typed(data[key], int, float) for key in _NUMBERS},
        **{key: _typed(data[key], int, float, type(None)) for key in _OPTIONAL_NUMBERS},
        **{key: _typed(data[key], bool) for key in _SWITCHES},
        **{key: tuple(_typed(item, int) for item in data[key]) for key in _LISTS},  # type: ignore[arg-type]
    )
    if record and len(record.names) != len(table.players):
        raise ValueError("the seats and the players differ")
    seats = (table.dealer, *table.leavers, *table.stop_votes)
    if record and not all(seat in range(len(table.players)) for seat in seats):
        raise ValueError("a seat is not at the table")
    _one_of(table.setup.clock, CLOCKS)
    if table.phase != "over" and not table.people:
        raise ValueError("nobody is at the table")
    return table


def _sealed(body: str) -> str:
    """Close a JSON object with a checksum of all that it holds."""
    return f"{body}{_SEAL}{zlib.crc32(body.encode(), snapshot.VERSION)}}}"


def _position(text: str, data: dict[str, Any], record: Record) -> State:
    """Only a document that is just as we wrote it is spared a replay, which checks every move."""
    intact = text == _sealed(text.rpartition(_SEAL)[0])
    return snapshot.read(data["snapshot"], record) if intact else record.end()


def _write_player(player: Player) -> dict[str, Any]:
    return {key: getattr(player, key) for key in Player.__dataclass_fields__}


def _read_player(data: dict[str, Any]) -> Player:
    return Player(
        _typed(data["user_id"], int, type(None)),
        _typed(data["name"], str),
        _typed(data["username"], str),
        _typed(data["level"], str, type(None)),
        _one_of(data["presence"], get_args(Presence)),
        _typed(data["timeouts"], int),
        _typed(data["ready"], bool),
        tuple(map(read_card, data["dealt_up"])),
    )


def _typed(value: Any, *kinds: type) -> Any:
    if not isinstance(value, kinds):
        raise TypeError(f"found {type(value).__name__} where {kinds[0].__name__} belongs")
    return value


def _one_of(value: Any, choices: tuple[Any, ...]) -> Any:
    if value not in choices:
        raise ValueError(f"expected one of {choices}")
    return value
