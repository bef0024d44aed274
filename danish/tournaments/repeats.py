"""When a night that repeats comes round again."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

Every = Literal["weekly", "monthly"]

#: This many nights in a row that do not fill put an end to the repeats.
MOST_UNFILLED = 2


@dataclass(frozen=True, slots=True)
class Repeat:
    """Each night is counted from the first, so a short month or a skipped hour moves no other."""

    every: Every
    zone: str
    first: float
    number: int = 0  # The first night is 0.
    unfilled: int = 0  # So many nights in a row did not fill before this one.

    @property
    def time(self) -> float:
        """A day that the month lacks becomes its last. A time that is skipped comes an hour on."""
        first = datetime.fromtimestamp(self.first, ZoneInfo(self.zone))
        if self.every == "weekly":
            return (first + timedelta(weeks=self.number)).timestamp()
        year, month = divmod(first.year * 12 + first.month - 1 + self.number, 12)
        day = min(first.day, monthrange(year, month + 1)[1])
        return first.replace(year=year, month=month + 1, day=day, fold=0).timestamp()

    def after(self, time: float) -> "Repeat":
        """Give the first of the later nights that falls after this time."""
        following = replace(self, number=self.number + 1)
        while following.time <= time:
            following = replace(following, number=following.number + 1)
        return following
