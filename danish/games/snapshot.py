"""Where a record leads, saved beside it so that a start need not replay every move.

The record stays the truth: a snapshot is only a short cut to `Record.end()`.
"""

from functools import lru_cache
from sys import intern
from typing import Any, cast

from danish.engine import Card, Demand, Effect, Event, Move, PublicView, Record, Seat, Source, State

#: Raise it when a snapshot's spelling or fields change. Games saved before are then replayed.
VERSION = 1

_AS_THEY_ARE = ("stock", "turn", "direction", "attacker", "aiming", "idle", "stalled")


class Transcript:
    """A game's history in writing, kept from move to move so that only the new is spelt out."""

    __slots__ = ("_history", "moves", "outcomes")

    def __init__(self) -> None:
        self._history: tuple[Event, ...] = ()
        self.moves: list[str] = []
        self.outcomes = ""

    def follow(self, history: tuple[Event, ...]) -> None:
        if history[: len(self._history)] != self._history:
            self.moves, self.outcomes = [], ""
        new = history[len(self.moves) :]
        self.moves += (intern(str(event.move)) for event in new)
        self.outcomes += "".join(map(_write_outcome, new))
        self._history = history


def write(state: State, outcomes: str) -> dict[str, Any]:
    public = state.public
    return {key: getattr(public, key) for key in _AS_THEY_ARE} | {
        "seats": [
            (" ".join(hand), " ".join(seat.up), seat.down)
            for hand, seat in zip(state.hands, public.seats, strict=True)
        ],
        "pile": " ".join(public.pile),
        "demand": _write_demand(public.demand),
        "effect": public.effect,
        "places": public.places,
        "outcomes": outcomes,
    }


def read(data: dict[str, Any], record: Record) -> State:
    """The position after the record's last move. Nothing is checked."""
    start = record.start
    hands = tuple(_read_cards(hand) for hand, _, _ in data["seats"])
    public = PublicView(
        rules=start.public.rules,
        seats=tuple(
            Seat(len(hand), _read_cards(up), tuple(down))
            for hand, (_, up, down) in zip(hands, data["seats"], strict=True)
        ),
        pile=_read_cards(data["pile"]),
        demand=_read_demand(data["demand"]),
        effect=Effect(*data["effect"]),
        places=tuple(data["places"]),
        history=tuple(map(_read_event, record.moves, data["outcomes"].split(";"))),
        **{key: data[key] for key in _AS_THEY_ARE},
    )
    return State(public, hands, start.down, start.stock[len(start.stock) - public.stock :])


def _write_outcome(event: Event) -> str:
    """All of an event but its move, which the record has."""
    fields = (
        event.seat,
        event.source,
        _write_demand(event.demand),
        "" if event.next is None else event.next,
        " ".join(event.cards),
        " ".join(event.taken),
        " ".join(event.burned),
        " ".join(map(str, event.skipped)),
        "r" * event.reverses,
        event.drew,
        "o" * event.out,
    )
    return ",".join(map(str, fields)) + ";"


# Events are most of a game's memory, and most of them recur in other games.
@lru_cache(maxsize=2**15)
def _read_event(move: Move, outcome: str) -> Event:
    fields = outcome.split(",")
    seat, source, demand, after, cards, taken, burned, skipped, reverses, drew, out = fields
    return Event(
        int(seat),
        move,
        cast(Source, intern(source)),
        _read_demand(demand),
        int(after) if after else None,
        _read_cards(cards),
        _read_cards(taken),
        _read_cards(burned),
        tuple(map(int, skipped.split())),
        bool(reverses),
        int(drew),
        bool(out),
    )


def _write_demand(demand: Demand | None) -> str:
    return f"{demand.count} {demand.rank} {'-' if demand.lower else '+'}" if demand else ""


@lru_cache(maxsize=256)
def _read_demand(text: str) -> Demand | None:
    if not text:
        return None
    count, rank, way = text.split()
    return Demand(rank, int(count), way == "-")


@lru_cache(maxsize=4096)
def _read_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(intern, text.split()))
