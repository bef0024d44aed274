"""A tournament as an immutable value. A person is their number on the server, not a user id."""

import json
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import msgspec

from danish.games import Channel, Games, Setup, Table
from danish.origin import Round

from .repeats import Every, Repeat

FEWEST, MOST = 4, 100
FINALISTS = 4

# While it is "announced" people can sign up, but the channel's commands are not yet its own.
# "dealing" lasts until every table has a thread.
Phase = Literal["announced", "sign_up", "dealing", "round", "break", "over"]
Ending = Literal["final", "too_few", "no_threads", "called_off", "unfilled", "missed", "gone"]
Trouble = Literal["forbidden", "too_many", "refused", "outage"]


class Draft(NamedTuple):
    """These are the options of /tournament, as the organiser typed them."""

    rounds: int
    rules: str | None
    starts_in: int | None
    quick: bool | None
    when: str | None
    repeat: Every | None


@dataclass(frozen=True, slots=True)
class Entrant:
    person: int
    dropped: Literal["left", "away"] | None = None


@dataclass(frozen=True, slots=True)
class Seating:
    """One table of one round."""

    people: tuple[int, ...]  # They are in seat order once the table is dealt.
    thread_id: int
    game_id: int | None = None  # It is None until the table is dealt.
    over: bool = False
    moved: tuple[int, ...] = ()  # noted when it is over, since a stopped game is not stored


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    organiser: int
    setup: Setup
    rounds: int  # The final is not counted.
    seed: int  # It decides the first round's draw and any tie.
    deadline: float  # when the phase runs out, or when the tournament ended
    threads: tuple[int, ...] = ()  # The channel's next tournament uses them again.

    phase: Phase = "sign_up"
    entrants: tuple[Entrant, ...] = ()  # in order of arrival
    dealt: tuple[tuple[Seating, ...], ...] = ()  # by round
    final: bool = False  # whether the last round dealt is the final
    extended: bool = False  # whether sign-up has had its extra time
    trouble: Trouble | None = None  # why there are no threads
    ending: Ending | None = None
    # Those that ended under release 1.1.0 lack this, and keep the champion that they had.
    champion_must_stay: bool = False
    starts_at: float | None = None  # Only a night that was set for a date and time has this.
    repeat: Repeat | None = None
    removed: tuple[int, ...] = ()  # These people may not come back.

    @property
    def signing_up(self) -> bool:
        return self.phase in ("announced", "sign_up")

    @property
    def round(self) -> int:
        """The number of the latest round that was dealt, counted from 1."""
        return len(self.dealt)

    @property
    def tables(self) -> tuple[Seating, ...]:
        return self.dealt[-1] if self.dealt else ()

    @property
    def origin(self) -> Round:
        """The games of the latest round have this."""
        return Round(self.id, self.round)

    @property
    def playing(self) -> list[int]:
        """Those who will be seated next."""
        return [entrant.person for entrant in self.entrants if not entrant.dropped]

    def entrant(self, person: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.person == person), None)

    def table_of(self, person: int | None) -> Seating | None:
        return next((table for table in self.tables if person in table.people), None)

    def game_at(self, seating: Seating | None, games: Games) -> Table | None:
        """The game of a table in the latest round, while it is being played."""
        table = games.at(Channel(seating.thread_id)) if seating else None
        return table if table and table.origin == self.origin else None

    def games_in_play(self, games: Games) -> list[Table]:
        return [table for seating in self.tables if (table := self.game_at(seating, games))]

    def was_seated(self, person: int) -> bool:
        return any(person in table.people for tables in self.dealt for table in tables)

    def with_table(self, old: Seating, **changes: Any) -> "Tournament":
        tables = tuple(replace(t, **changes) if t == old else t for t in self.tables)
        return replace(self, dealt=(*self.dealt[:-1], tables))

    def to_document(self) -> str:
        plain = msgspec.to_builtins(replace(self, setup=None))  # type: ignore[arg-type]
        return json.dumps(plain | {"setup": self.setup.to_json()})

    @staticmethod
    def from_document(document: str) -> "Tournament":
        data = json.loads(document)
        plain = msgspec.convert(data | {"setup": {}}, Tournament)
        return replace(plain, setup=Setup.from_json(data["setup"]))
