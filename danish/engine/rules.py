"""A rule set: which rank has which power, and the options."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, Literal, get_args

from .cards import FACE, HEIGHT, JOKER, PLAIN_DECK, RANKS, Card, Rank

Jokers = Literal["eight", "none", "eight_no_skip", "glass"]
AfterPickup = Literal["attacker", "next"]


class Power(StrEnum):
    RESET = "reset"
    MIRROR = "mirror"
    GLASS = "glass"
    BURN = "burn"
    LOWER = "lower"
    SKIP = "skip"
    REVERSE = "reverse"
    TARGET = "target"


WILD_POWERS = (Power.RESET, Power.GLASS, Power.MIRROR, Power.BURN)


@dataclass(frozen=True)
class Rules:
    """The defaults are Danish. `powers` is sorted by rank, so that equal rules compare equal."""

    powers: tuple[tuple[Rank, Power], ...] = (
        ("2", Power.RESET),
        ("3", Power.MIRROR),
        ("7", Power.LOWER),
        ("8", Power.SKIP),
        ("10", Power.BURN),
    )
    jokers: Jokers = "eight"
    match_count: bool = True
    after_pickup: AfterPickup = "attacker"
    free_pickup: bool = False

    @cached_property
    def rank(self) -> Mapping[Card, Rank]:
        """The rank each card counts as."""
        return FACE if self.jokers == "glass" else FACE | {JOKER: "8"}

    @cached_property
    def power(self) -> Mapping[Rank, Power]:
        """The power of each rank that has one."""
        return dict(self.powers) | ({JOKER: Power.GLASS} if self.jokers == "glass" else {})

    @cached_property
    def wild(self) -> tuple[Rank, ...]:
        """The ranks that go on any pile, lowest first."""
        return tuple(rank for rank, power in self.power.items() if power in WILD_POWERS)

    def deck(self, players: int) -> tuple[Card, ...]:
        """Every card in a game of this size."""
        decks = 1 if players <= 5 else -(-players // 4)
        return (PLAIN_DECK + (() if self.jokers == "none" else (JOKER, JOKER))) * decks

    def with_power(self, rank: Rank, power: Power | None) -> "Rules":
        others = {key: value for key, value in self.powers if key != rank}
        powers = others | ({rank: power} if power else {})
        return Rules.from_json(self.to_json() | {"powers": powers})

    def to_json(self) -> dict[str, Any]:
        return {
            "powers": {rank: power.value for rank, power in self.powers},
            "jokers": self.jokers,
            "match_count": self.match_count,
            "after_pickup": self.after_pickup,
            "free_pickup": self.free_pickup,
        }

    @staticmethod
    def from_json(data: object) -> "Rules":
        """Read a rule set, ignoring unknown keys. Raises ValueError with the cause."""
        if not isinstance(data, dict):
            raise ValueError('the rules must be an object, such as {"jokers": "none"}')
        given = _DEFAULTS | data
        return _shared(
            _read_powers(given["powers"]),
            _read_choice(given, "jokers", get_args(Jokers)),
            _read_switch(given, "match_count"),
            _read_choice(given, "after_pickup", get_args(AfterPickup)),
            _read_switch(given, "free_pickup"),
        )


_DEFAULTS = Rules().to_json()
# Tables with equal rules share one object, and so its look-up tables.
_shared = lru_cache(maxsize=256)(Rules)


def _read_powers(data: object) -> tuple[tuple[Rank, Power], ...]:
    if not isinstance(data, dict):
        raise ValueError('"powers" must be an object, such as {"2": "reset"}')
    powers: dict[Rank, Power] = {}
    for key, name in data.items():
        rank = str(key).strip().upper()
        if rank not in RANKS:
            raise ValueError(f"unknown rank {key!r:.30}: use one of {' '.join(RANKS)}")
        if rank in powers:
            raise ValueError(f"the rank {rank} is given two powers: keep one")
        try:
            powers[rank] = Power(str(name).strip().lower())
        except ValueError:
            raise ValueError(f"unknown power {name!r:.30}: use {', '.join(Power)}") from None
    return tuple(sorted(powers.items(), key=lambda item: HEIGHT[item[0]]))


def _read_choice(given: dict[str, Any], key: str, choices: tuple[str, ...]) -> Any:
    value = given[key].strip().lower() if isinstance(given[key], str) else None
    if value not in choices:
        raise ValueError(f'"{key}" cannot be {given[key]!r:.30}: use {", ".join(choices)}')
    return value


def _read_switch(given: dict[str, Any], key: str) -> bool:
    if not isinstance(given[key], bool):
        raise ValueError(f'"{key}" cannot be {given[key]!r:.30}: use true or false')
    return bool(given[key])
