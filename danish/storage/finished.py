"""A finished game, as it is saved, loaded and exported."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from danish.engine import Card, Record

Status = Literal["played", "away", "left"]
Ending = Literal["played_out", "stalemate", "lapsed"]


@dataclass(frozen=True)
class Finisher:
    """How one seat did. With neither a user nor a level, it was a person since erased."""

    user_id: int | None
    level: str | None  # a computer's
    place: int  # 1 is first, and ties share a place
    status: Status
    shithead: bool
    dealt_up: tuple[Card, ...]  # face up before the swap


@dataclass(frozen=True)
class FinishedGame:
    id: int
    guild_id: int
    channel_id: int
    record: Record  # comes back with each person's latest name, and "" for someone erased
    seats: tuple[Finisher, ...]
    ending: Ending
    dealer: int
    stand_in: tuple[int, ...]  # which moves the stand-in made
    started_at: float
    ended_at: float
    setup: dict[str, Any]  # what a rematch needs; no personal data
    voided: bool = False

    @property
    def rated(self) -> bool:
        return not self.voided and sum(seat.level is None for seat in self.seats) > 1

    def to_json(self) -> dict[str, Any]:
        """The game record with further keys. Discord's ids are text, as JavaScript needs."""
        record = self.record.to_json()
        for number, (entry, seat) in enumerate(zip(record["seats"], self.seats, strict=True)):
            entry.update(
                name=entry["name"] or f"P{number}",
                user_id=None if seat.user_id is None else str(seat.user_id),
                level=seat.level,
                place=seat.place,
                status=seat.status,
                shithead=seat.shithead,
                dealt_up=list(seat.dealt_up),
            )
        return record | {
            "id": self.id,
            "guild_id": str(self.guild_id),
            "channel_id": str(self.channel_id),
            "dealer": self.dealer,
            "stand_in": list(self.stand_in),
            "ending": self.ending,
            "rated": self.rated,
            "voided": self.voided,
            "started_at": _iso_time(self.started_at),
            "ended_at": _iso_time(self.ended_at),
        }


@dataclass(frozen=True)
class RatingChange:
    before: int
    after: int
    provisional: bool


def _iso_time(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="seconds")
