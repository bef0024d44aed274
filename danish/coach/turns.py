"""A game as one player saw it. The rest of the coach is given nothing else."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from danish.engine import FACE, Flip, Move, Play, PublicView, SeatView, Take, legal_moves
from danish.engine.record import Record


class Turn(NamedTuple):
    """One move of the seat's."""

    view: SeatView
    played: Move
    others: tuple[Move, ...]  # A turn that was no decision has no other moves.

    @property
    def number(self) -> int:
        """The move's index in the record."""
        return len(self.view.public.history)


class SeenGame(NamedTuple):
    turns: tuple[Turn, ...]
    #: The number of moves when the seat's game ended, and its `Outcome.safe`. None if it never did,
    #: or if the stand-in finished it.
    end: tuple[int, float] | None

    @property
    def decisions(self) -> int:
        return sum(bool(turn.others) for turn in self.turns)


def seen_by(record: Record, seat: int, stand_in: Collection[int] = (), since: int = 0) -> SeenGame:
    """The seat's turns, from move `since` to the last that it played itself. Raises IllegalMove."""
    turns, end, absent = [], None, set(stand_in)
    for number, state in enumerate(record.replay()):
        public = state.public
        if public.turn == seat and since <= number < len(record.moves):
            view, move = state.view(seat), record.moves[number]
            turns.append(Turn(view, move, () if number in absent else other_moves(view, move)))
        if end is None and seat in public.places:
            end = number, _safe(public, seat)
    # 1.0.0 did not mark the pick-ups that it made for the stand-in.
    tail = list(takewhile(lambda turn: turn.number in absent or _forced_take(turn), turns[::-1]))
    if any(turn.number in absent for turn in tail):
        return SeenGame(tuple(turns[: -len(tail)]), None)
    return SeenGame(tuple(turns), end)


def view_before(record: Record, move: int, seat: int) -> SeatView:
    return replace(record, moves=record.moves[:move]).end().view(seat)


def _safe(public: PublicView, seat: int) -> float:
    if public.stalled and seat in public.still_in:
        return 1 - 1 / len(public.still_in)
    return float(public.places.index(seat) < len(public.seats) - 1)


def other_moves(view: SeatView, played: Move) -> tuple[Move, ...]:
    """The legal moves that differ from this one by more than suits."""
    if isinstance(played, Flip):
        return ()
    return tuple(move for move in legal_moves(view) if _suitless(move) != _suitless(played))


def _forced_take(turn: Turn) -> bool:
    return isinstance(turn.played, Take) and not turn.others


def _suitless(move: Move) -> object:
    if isinstance(move, Play):
        return sorted(FACE[card] for card in move.cards)
    return FACE[move.card] if isinstance(move, Take) and move.card else move
