"""What the games service tells its subscribers, always after it has been saved."""

from dataclasses import dataclass

from danish.engine import SeatView
from danish.storage import FinishedGame

from .pauses import Pauses
from .table import Table


@dataclass(frozen=True, slots=True)
class Changed:
    """A table has changed, or its clock has. The last one for a game has `table.ending`."""

    table: Table
    views: tuple[SeatView, ...] = ()  # Each seat has one, once the cards are dealt.
    deadline: float | None = None  # The turn, the swap, the lobby or the pause runs out then.
    pauses: Pauses = frozenset()
    time_left: float | None = None  # A stopped clock will go on from this.
    new_moves: int = 0  # This change saved so many moves.

    @property
    def clock_stopped(self) -> bool:
        """Whether nothing happens by itself: no timeout, and no computer's move."""
        return bool(self.pauses)

    def view_of(self, user_id: int) -> SeatView | None:
        seat = self.table.seat_of(user_id)
        return self.views[seat] if self.views and seat is not None else None


@dataclass(frozen=True, slots=True)
class Finished:
    """A game has ended with a result. Announced once, before its last `Changed`."""

    game: FinishedGame


@dataclass(frozen=True, slots=True)
class Voided:
    """A moderator has voided a finished game on this server, or restored one."""

    guild_id: int


@dataclass(frozen=True, slots=True)
class Erased:
    """A person has been taken out of every table and all history."""

    user_id: int


Announcement = Changed | Finished | Voided | Erased
