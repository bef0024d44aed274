"""One table, from its lobby to its result, as an immutable value."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from danish.engine import Card, State

from .refusal import Refused
from .setup import Setup

Phase = Literal["lobby", "swap", "play", "over"]
# "done" is someone who went out and then left: their place stands.
Presence = Literal["here", "away", "left", "done"]
Ending = Literal["played_out", "stalemate", "lapsed", "stopped", "gave_way", "emptied", "gone"]


@dataclass(frozen=True, slots=True)
class Player:
    """A person has a `user_id` and a computer has a `level`. An erased person has neither."""

    user_id: int | None = None
    name: str = ""
    username: str = ""
    level: str | None = None
    presence: Presence = "here"
    timeouts: int = 0  # in a row
    ready: bool = False
    dealt_up: tuple[Card, ...] = ()  # before the swap

    @property
    def present(self) -> bool:
        """A person who is at the table now."""
        return self.level is None and self.presence == "here"

    @property
    def has_left(self) -> bool:
        """For good, whether or not they had gone out first."""
        return self.presence in ("left", "done")


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    guild_id: int
    channel_id: int
    in_thread: bool
    setup: Setup
    players: tuple[Player, ...]  # in order of arrival until the deal, then by seat
    opened_at: float
    amended_at: float | None = None  # when the setup last changed
    rematch_of: int | None = None

    started_at: float = 0
    dealer: int = 0
    dealer_inherited: bool = False  # from the last game's result, not drawn
    start: State | None = None  # the deal, with the swaps so far
    state: State | None = None  # once play has begun
    stand_in: tuple[int, ...] = ()  # the moves that were made for a seat
    leavers: tuple[int, ...] = ()  # seats, the earliest first
    queue: tuple[Player, ...] = ()  # for the next game
    stop_votes: tuple[int, ...] = ()  # seats
    locked: bool = False  # the thread is, so nobody can move
    ending: Ending | None = None

    message_id: int | None = None
    alert_id: int | None = None

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        return "play" if self.state else "swap" if self.start else "lobby"

    @property
    def position(self) -> State:
        """The cards as they lie. Raises Refused before the deal."""
        if state := self.state or self.start:
            return state
        raise Refused("not_dealt")

    @property
    def turn(self) -> int:
        """How many moves have been made. A button names the turn it was drawn for."""
        return len(self.state.public.history) if self.state else 0

    @property
    def mover(self) -> int | None:
        return self.state.public.turn if self.state and not self.ending else None

    @property
    def people(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.level is None)

    @property
    def opener(self) -> Player:
        """Whose lobby it is."""
        return self.people[0]

    @property
    def hints_on(self) -> bool:
        return self.setup.hints or len(self.people) < 2

    @property
    def paused(self) -> bool:
        """Whether nobody who still holds cards can come to the table."""
        if self.phase != "play":
            return False
        return self.locked or not any(player.present for player in self.playing)

    @property
    def playing(self) -> list[Player]:
        """Those who still hold cards."""
        places = self.position.public.places
        return [player for seat, player in enumerate(self.players) if seat not in places]

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, p in enumerate(self.players) if p.user_id == user_id), None)

    def queued(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.queue)

    def with_player(self, seat: int, **changes: Any) -> "Table":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))
