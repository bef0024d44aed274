"""What stood out in a game. A stand-in's moves earn nothing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from danish.engine import Chance, Flip, Take
from danish.games import Table
from danish.games.result import finishers

MOST_AWARDS = 2
# The least that is worth a mention, in cards.
BIG_PICK_UP = 14
BIG_BURN = 14
COMEBACK_FROM = 18
LUCKY_FLIPS = 3


class Award(NamedTuple):
    kind: Literal["comeback", "lucky", "pick_up", "burn"]
    seat: int
    cards: int


def awards_for(table: Table) -> list[Award]:
    """The rarest awards come first."""
    return list(_candidates(table))[:MOST_AWARDS]


def _candidates(table: Table) -> Iterator[Award]:
    stand_in = set(table.stand_in)
    own = [event for index, event in enumerate(table.public.history) if index not in stand_in]
    if comeback := _comeback(table, stand_in):
        yield comeback
    for seat in range(len(table.players)):
        flips = [event for event in own if event.seat == seat and isinstance(event.move, Flip)]
        if len(flips) >= LUCKY_FLIPS and not any(flip.taken for flip in flips):
            yield Award("lucky", seat, len(flips))
            break
    taken = max(own, key=lambda event: len(event.taken), default=None)
    if taken and len(taken.taken) >= BIG_PICK_UP and not (comeback and comeback.seat == taken.seat):
        yield Award("pick_up", taken.seat, len(taken.taken))
    burned = max(own, key=lambda event: len(event.burned), default=None)
    if burned and len(burned.burned) >= BIG_BURN:
        yield Award("burn", burned.seat, len(burned.burned))


def _comeback(table: Table, stand_in: set[int]) -> Award | None:
    """The winner's, if they went out first after holding a great many cards."""
    public = table.public
    first = public.places[0] if public.places else None
    if first is None or public.seats[first].cards or finishers(table)[first].place != 1:
        return None
    if any(public.history[move].out and public.history[move].seat == first for move in stand_in):
        return None
    held = most = 0
    for event in reversed(public.history):
        held -= len(event.given) * (event.receiver == first)
        if event.seat == first:
            # A chance comes from the stock, and a face-up card taken was theirs already.
            spent = 0 if isinstance(event.move, Chance) else len(event.cards)
            kept = isinstance(event.move, Take) and event.move.card is not None
            held -= len(event.taken) - kept + event.drew - spent
        most = max(most, held)
    return Award("comeback", first, most) if most >= COMEBACK_FROM else None
