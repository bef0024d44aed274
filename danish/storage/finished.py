"""A finished game, as it is saved, loaded and exported."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from danish.engine import Card
from danish.engine.record import Record
from danish.origin import Origin, origin_of

Status = Literal["played", "away", "left"]
Ending = Literal["played_out", "stalemate", "lapsed", "forfeit"]

#: The name under which an erased person's seat is exported.
ERASED = "(erased)"


@dataclass(frozen=True)
class Finisher:
    """How one seat did. With neither a user nor a level, it was a person since erased."""

    user_id: int | None
    level: str | None  # Only a computer has a level.
    place: int  # 1 is first, and ties share a place
    status: Status
    shithead: bool
    dealt_up: tuple[Card, ...]  # These were face up before the swap.
    no_show: bool = False  # They left or were stood in for, and never made a move.


@dataclass(frozen=True)
class FinishedGame:
    id: int
    guild_id: int | None
    channel_id: int | None
    record: Record  # Once loaded it has each person's latest label, or "" for someone erased.
    seats: tuple[Finisher, ...]
    ending: Ending  # after a lapse or a forfeit the record is unfinished, and may have no moves
    dealer: int
    stand_in: tuple[int, ...]  # which moves the stand-in made
    started_at: float
    ended_at: float
    setup: dict[str, Any]  # what a rematch needs; no personal data
    voided: bool = False
    counts: bool = True  # A game that the standings do not count is kept for a limited time.
    private: bool = False  # only its one person may see it
    tags: dict[str, Any] = field(default_factory=dict)  # the stored form of `origin`
    finished_by_stand_ins: bool = False  # Such a game gives a tournament's points, and no rating.

    def __post_init__(self) -> None:
        if self.private or not self.guild_id:
            object.__setattr__(self, "counts", False)

    @property
    def origin(self) -> Origin:
        return origin_of(self.tags, self.private)

    @property
    def rated(self) -> bool:
        people = sum(seat.level is None for seat in self.seats)
        return self.counts and people > 1 and not (self.voided or self.finished_by_stand_ins)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def to_json(self) -> dict[str, Any]:
        """The game record with further keys."""
        record = self.record.to_json()
        for number, (entry, seat) in enumerate(zip(record["seats"], self.seats, strict=True)):
            entry.update(
                name=entry["name"] or f"P{number}",
                user_id=id_as_text(seat.user_id),
                level=seat.level,
                place=seat.place,
                status=seat.status,
                shithead=seat.shithead,
                dealt_up=list(seat.dealt_up),
            )
            if seat.no_show:
                entry.update(no_show=True)
            if seat.user_id is None and seat.level is None:
                entry.update(name=ERASED, erased=True)
        return (
            self.tags
            | record
            | {
                "id": self.id,
                "guild_id": id_as_text(self.guild_id),
                "channel_id": id_as_text(self.channel_id),
                "dealer": self.dealer,
                "stand_in": list(self.stand_in),
                "ending": self.ending,
                "rated": self.rated,
                "voided": self.voided,
                "finished_by_stand_ins": self.finished_by_stand_ins,
                "private": self.private,
                "started_at": iso_time(self.started_at),
                "ended_at": iso_time(self.ended_at),
            }
        )


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: int
    provisional: bool


def id_as_text(discord_id: int | None) -> str | None:
    """Discord's ids are too large for JavaScript's numbers."""
    return str(discord_id) if discord_id else None


def iso_time(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="seconds")
