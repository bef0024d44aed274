"""What a table agrees before the deal."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from danish.engine import DANISH, Rules, why_senseless
from danish.refusal import Refused

DAY = 86_400
LIVE_CLOCKS = (30, 60, 300)
CLOCKS = (*LIVE_CLOCKS, DAY, 3 * DAY)
LONGEST_TITLE = 32


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules = DANISH
    clock: int = 60  # seconds a turn
    language: str = ""  # If a server leaves it empty, each table takes its opener's.
    pictures: bool = True
    hints: bool = False  # This allows hints in rated games too.
    winner_shuffles: bool = False
    loser: str = ""  # what the loser is called; empty for the catalogue's word

    @property
    def slow(self) -> bool:
        """Whether the players are not expected to be online together."""
        return self.clock not in LIVE_CLOCKS

    def checked(self) -> "Setup":
        """Raises Refused if the rules make no game."""
        if code := why_senseless(self.rules):
            raise Refused(code)
        return self

    def fitted(self, *, thread: bool) -> "Setup":
        """A game of days is for threads, since it must not hold a whole channel."""
        return replace(self, clock=LIVE_CLOCKS[-1]) if self.slow and not thread else self

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__slots__} | {"rules": self.rules.to_json()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Setup":
        plain = msgspec.convert({key: data[key] for key in data.keys() - {"rules"}}, Setup)
        return replace(plain, rules=Rules.from_json(data.get("rules", {})))
