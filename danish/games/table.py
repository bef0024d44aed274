"""What everyone may know of a game, from its lobby to its result, as an immutable value."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from danish.engine import Card, PublicView
from danish.origin import Casual, Origin
from danish.refusal import Refused
from danish.settings.setup import Setup

from .computer_names import FACES
from .place import Place, Private

Phase = Literal["lobby", "swap", "play", "over"]
# "done" is someone who went out and then left: their place stands.
Presence = Literal["here", "away", "left", "done"]
Ending = Literal[
    "played_out",
    "stalemate",
    "forfeit",  # Too few players stayed, so it ended where it stood.
    "lapsed",
    "stopped",
    "gave_way",
    "emptied",
    "moved",  # The lobby goes on in a thread, as a new table.
    "gone",  # The channel was deleted.
    "unreachable",  # Nothing could be shown for a week.
]
REACTIONS = ("😂", "😱", "🔥", "😈")


class Actor(NamedTuple):
    """Who asks for a change that not everyone may make."""

    user_id: int
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Player:
    """A person has a `user_id` and a computer has a `level`. An erased person has neither."""

    user_id: int | None = None
    name: str = ""
    username: str = ""
    level: str | None = None
    presence: Presence = "here"
    timeouts: int = 0  # Only those in a row count.
    ready: bool = False
    dealt_up: tuple[Card, ...] = ()  # These were face up before the swap.
    lost_last: bool = False  # They lost this channel's last game, and wear 💩.
    auto_play: bool = False  # Their only move is played for them.
    yet_to_move: bool = False  # They are dealt in, and have made no move of their own.
    moved_at: int = 0  # In a slow game, the last move that they chose made this many.
    reaction: str = ""  # Someone in the queue has no seat to carry theirs.
    asked_to: int | None = None  # While queued, they were asked over to the table with this id.

    @property
    def key(self) -> str:
        """Tells this person or computer from the others, in one game and the next."""
        return self.name if self.level else str(self.user_id)

    @property
    def face(self) -> str:
        """A computer's emoji. Empty for a person."""
        return FACES.get(self.name, "🤖") if self.level else ""

    @property
    def present(self) -> bool:
        """A person who is at the table now."""
        return self.level is None and self.presence == "here"

    @property
    def has_left(self) -> bool:
        """For good, whether or not they had gone out first."""
        return self.presence in ("left", "done")


@dataclass(frozen=True, slots=True)
class Invitation:
    """A message that calls someone to a table. One that calls a whole role has no `user_id`."""

    message_id: int
    user_id: int | None = None


@dataclass(frozen=True)
class Table:
    id: int
    place: Place
    setup: Setup
    players: tuple[Player, ...]  # They are in order of arrival until the deal, then of seats.
    opened_at: float
    amended_at: float | None = None  # The setup last changed then.
    rematch_of: int | None = None

    started_at: float = 0
    dealer: int = 0
    dealer_inherited: bool = False  # The last game's result chose the dealer.
    dealt: PublicView | None = None  # None in the lobby
    stand_in: tuple[int, ...] = ()  # A stand-in made the moves with these numbers.
    leavers: tuple[int, ...] = ()  # These seats left, the earliest first.
    queue: tuple[Player, ...] = ()  # These people wait for the next game.
    stop_votes: tuple[int, ...] = ()  # These seats have asked to stop.
    stopped_by: int | None = None  # This moderator stopped the game.
    ending: Ending | None = None
    for_queue: bool = False  # The bot opened this lobby for those who waited, and it is theirs.
    missing: tuple[Player, ...] = ()  # A rematch still waits for these people.
    last_loser: str = ""  # This is the `Player.key` of whoever last lost in this channel.
    reactions: tuple[tuple[int, str], ...] = ()  # Each seat has one at most, oldest first.
    origin: Origin = field(default_factory=Casual)
    finished_by_stand_ins: bool = False  # A tournament's round could wait no longer.
    chosen_at: dict[str, float] = field(default_factory=dict)  # Each Setup field was set then.
    cut_short_for_queue: bool = False  # A lone player's game was forfeited for those who waited.
    reminder_due: bool = False  # The missing, or a slow game's mover, have had time to come.
    reminder_id: int | None = None  # This message pinged them.
    invitations: tuple[Invitation, ...] = ()  # These are still to be answered.
    removed: tuple[Player, ...] = ()  # These people may not come back. Only their ids are kept.
    moved_from: int | None = None  # The lobby left this channel when it picked a slow clock.
    second_to: int | None = None  # It was opened for those who were queued in this channel.

    @cached_property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.dealt is None:
            return "lobby"
        return "play" if self.dealt.history or all(p.ready for p in self.players) else "swap"

    @property
    def public(self) -> PublicView:
        """The cards that everyone can see. Raises Refused before the deal."""
        if self.dealt is None:
            raise Refused("not_dealt")
        return self.dealt

    @cached_property
    def move_count(self) -> int:
        """How many moves have been made. A button carries the count that it was drawn at."""
        return len(self.dealt.history) if self.dealt else 0

    @cached_property
    def mover(self) -> int | None:
        return self.public.turn if self.phase == "play" else None

    @property
    def people(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.level is None)

    @property
    def opener(self) -> Player:
        """Whose lobby it is."""
        return self.people[0]

    @property
    def hints_on(self) -> bool:
        return self.origin.allows_hints(self.setup.hints, len(self.people))

    @cached_property
    def paused(self) -> bool:
        """Whether nobody who still holds cards can come to the table."""
        if self.phase != "play":
            return False
        return not any(player.present for player in self.playing)

    @property
    def playing(self) -> list[Player]:
        """Those who still hold cards."""
        places = self.public.places
        return [player for seat, player in enumerate(self.players) if seat not in places]

    @cached_property
    def must_give_way(self) -> bool:
        """Whether one person is playing computers and stand-ins while somebody else waits.

        A slow game holds no channel, and its player is not there to be warned.
        """
        if not self.queue or self.setup.slow or self.phase not in ("swap", "play"):
            return False
        return sum(not person.has_left for person in self.people) == 1

    @property
    def private(self) -> bool:
        return isinstance(self.place, Private)

    @cached_property
    def awaited(self) -> list[int]:
        """The user ids of the people who must act now."""
        if self.phase == "swap":
            players = [player for player in self.players if not player.ready]
        else:
            players = [] if self.mover is None else [self.players[self.mover]]
        return [player.user_id for player in players if player.present and player.user_id]

    @property
    def still_to_agree(self) -> list[int]:
        """The seats whose consent a stop still needs."""
        present = (seat for seat, player in enumerate(self.players) if player.present)
        return [seat for seat in present if seat not in self.stop_votes]

    def seat_of(self, user_id: int) -> int | None:
        return self._seats.get(user_id)

    @cached_property
    def _seats(self) -> dict[int | None, int]:
        return {player.user_id: seat for seat, player in enumerate(self.players)}

    def seat_in_play(self, user_id: int) -> int:
        """The seat that this person may act for. Raises Refused."""
        if self.bars(user_id):
            raise Refused("removed")
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refused("queued" if self.queued(user_id) else "not_seated")
        if self.players[seat].has_left:
            raise Refused("you_left")
        return seat

    def holds(self, user_id: int) -> bool:
        """Whether this person has a seat that they have not left, or is in the queue."""
        return any(p.user_id == user_id and not p.has_left for p in (*self.players, *self.queue))

    def queued(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.queue)

    def bars(self, user_id: int | None) -> bool:
        return any(player.user_id == user_id for player in self.removed)

    def waits_for(self, user_id: int) -> bool:
        return any(player.user_id == user_id for player in self.missing)

    def with_player(self, seat: int, **changes: Any) -> "Table":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))

    def ended(self, ending: Ending) -> "Table":
        return replace(self, ending=ending)
