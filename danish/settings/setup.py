"""What a table agrees before the deal."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from danish.engine import DANISH, Rules, why_senseless
from danish.refusal import Refused

DAY = 86_400
CLOCKS = (30, 60, 300, DAY)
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

    def checked(self) -> "Setup":
        """Raises Refused if the rules make no game."""
        if code := why_senseless(self.rules):
            raise Refused(code)
        return self

    def fitted(self, *, thread: bool) -> "Setup":
        """A game of days is for threads, since it must not hold a whole channel."""
        too_slow = self.clock == DAY and not thread
        return replace(self, clock=CLOCKS[-2]) if too_slow else self

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__slots__} | {"rules": self.rules.to_json()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Setup":
        plain = msgspec.convert({key: data[key] for key in data.keys() - {"rules"}}, Setup)
        return replace(plain, rules=Rules.from_json(data.get("rules", {})))
