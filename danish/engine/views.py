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
#: Overtime begins after this many moves in a row without progress.
OVERTIME = 50
#: A game of record format 1 or 2 has no overtime, and ends after this many instead.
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
    discarded: tuple[Card, ...] = ()  # A pick-up in overtime put these out of the game.
    began_overtime: bool = False

    @property
    def picked_up(self) -> bool:
        """Whether the mover picked up the pile, even if overtime left none of it to take."""
        return bool(self.taken or self.discarded)

    @property
    def removed(self) -> tuple[Card, ...]:
        """The cards that left the game."""
        return self.cards if self.gives else self.burned or self.discarded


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
    idle: int = 0  # This many moves in a row have made no progress.
    last_play: int = 0  # This many cards on top of the pile were played together.
    keeps_stalemate: bool = False  # The game is of record format 1 or 2, so it has no overtime.
    overtime: bool = False
    stalled: bool = False
    history: History[Event] = History()

    @property
    def moves_to_overtime(self) -> int | None:
        """How many more moves without progress begin overtime, if it is still to come."""
        return None if self.keeps_stalemate or self.overtime else OVERTIME - self.idle

    @property
    def moves_to_stalemate(self) -> int | None:
        """How many more moves without progress end the game, if it can end that way."""
        return STALEMATE - self.idle if self.keeps_stalemate else None

    @property
    def would_take(self) -> tuple[Card, ...]:
        """The cards of the pile that a pick-up would now put in the mover's hand."""
        return self.pile[: -self.last_play] if self.overtime else self.pile

    @property
    def would_discard(self) -> tuple[Card, ...]:
        """The cards of the pile that a pick-up would now put out of the game."""
        return self.pile[-self.last_play :] if self.overtime else ()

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
