"""What people may see of a position.

The hidden cards live in `State` alone. A `PublicView` or a `SeatView` has no field that could
hold one, so whatever is drawn, written or decided from a view cannot leak.
"""

from typing import Literal, NamedTuple

from .cards import Card, Rank
from .history import History
from .moves import Move
from .pile import Demand, Effect, Top, runs_of
from .rules import Rules

MIN_SEATS = 2
MAX_SEATS = 16
STALEMATE = 100

Source = Literal["hand", "up", "down", "stock"]


class Event(NamedTuple):
    """One move and all that came of it, as the whole table saw it."""

    seat: int
    move: Move
    source: Source
    demand: Demand | None  # The pile asked this of the mover.
    next: int | None  # This seat moves next, unless the game is over.
    cards: tuple[Card, ...] = ()  # These were played, or turned blind whether or not they answered.
    # The mover picked up these: the pile, and any card that went with it.
    taken: tuple[Card, ...] = ()
    burned: tuple[Card, ...] = ()
    skipped: tuple[int, ...] = ()
    reverses: bool = False
    drew: int = 0
    out: bool = False
    again: bool = False  # `Power.AGAIN` gave the mover another move.
    gives: bool = False  # `Power.GIVE` took the played cards out of the game.
    receiver: int | None = None  # This seat was given the pile.
    given: tuple[Card, ...] = ()

    @property
    def removed(self) -> tuple[Card, ...]:
        """The cards that left the game."""
        return self.cards if self.gives else self.burned


class Seat(NamedTuple):
    """A seat as the others see it."""

    hand: int
    up: tuple[Card, ...]
    down: tuple[int, ...]  # These slots are not yet flipped.

    @property
    def cards(self) -> int:
        return self.hand + len(self.up) + len(self.down)

    @property
    def source(self) -> Source:
        """Where this seat's next card must come from."""
        return "hand" if self.hand else "up" if self.up else "down"


class PublicView(NamedTuple):
    """All that someone watching the table knows."""

    rules: Rules
    seats: tuple[Seat, ...]
    stock: int
    turn: int | None  # It is nobody's turn once the game is over.
    direction: int = 1
    pile: tuple[Card, ...] = ()  # The top card comes last.
    demand: Demand | None = None
    effect: Effect = Effect()  # The last play had this effect.
    attacker: int | None = None  # This seat made the last play.
    aiming: bool = False
    places: tuple[int, ...] = ()  # The winner's seat comes first.
    idle: int = 0  # This many moves in a row have counted towards a stalemate.
    stalled: bool = False
    history: History[Event] = History()

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.cards)

    @property
    def run(self) -> int:
        """How many cards of one rank lie in a row on top of the pile."""
        rank, pile, length = self.rules.rank, self.pile, 0
        while length < len(pile) and rank[pile[-1 - length]] == rank[pile[-1]]:
            length += 1
        return length

    @property
    def runs(self) -> tuple[Rank, ...]:
        """A rank for each card of the pile that counts towards a run, sorted."""
        return runs_of(self.rules, self.pile)

    @property
    def top(self) -> Top:
        return Top(self.rules, self.demand, self.effect, self.runs)

    def after(self, seat: int) -> int:
        """The next seat that still holds cards, in the direction of play."""
        return next_in(self.seats, seat, self.direction)


class SeatView(NamedTuple):
    """All that one player knows."""

    public: PublicView
    seat: int
    hand: tuple[Card, ...]

    @property
    def playable(self) -> tuple[Card, ...]:
        """The cards this seat chooses from: its hand, or else its face-up cards."""
        return self.hand or self.public.seats[self.seat].up


def next_in(seats: tuple[Seat, ...], seat: int, direction: int) -> int:
    while True:
        seat = (seat + direction) % len(seats)
        if any(seats[seat]):
            return seat
