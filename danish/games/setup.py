"""What a table agrees before the deal, and a server's defaults for it."""

from dataclasses import dataclass, replace
from typing import Any

from danish.engine import DANISH, Rules, why_senseless

from .refusal import Refused

DAY = 86_400
CLOCKS = (30, 60, 300, DAY)
LONGEST_TITLE = 32


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules = DANISH
    clock: int = 60  # seconds a turn
    language: str = ""  # empty in a server's defaults: the opener's
    pictures: bool = True
    hints: bool = False  # for rated games too
    winner_shuffles: bool = False
    loser: str = ""  # what the loser is called; empty for the catalogue's word

    def checked(self) -> "Setup":
        """Raises Refused if the rules make no game."""
        if code := why_senseless(self.rules):
            raise Refused(code)
        return self

    def outside_threads(self) -> "Setup":
        """A game of days must not hold a whole channel."""
        return replace(self, clock=min(self.clock, CLOCKS[-2]))

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _PLAIN} | {"rules": self.rules.to_json()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Setup":
        plain = {key: kind(data[key]) for key, kind in _PLAIN.items() if key in data}
        return Setup(Rules.from_json(data.get("rules", {})), **plain)


_PLAIN: dict[str, Any] = {
    "clock": int,
    "language": str,
    "pictures": bool,
    "hints": bool,
    "winner_shuffles": bool,
    "loser": str,
}


@dataclass(frozen=True, slots=True)
class ServerSettings:
    setup: Setup = Setup()
    channels: tuple[int, ...] = ()  # where games may be played; empty for everywhere

    def to_json(self) -> dict[str, Any]:
        return {"setup": self.setup.to_json(), "channels": list(self.channels)}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "ServerSettings":
        return ServerSettings(Setup.from_json(data.get("setup", {})), (*data.get("channels", ()),))
