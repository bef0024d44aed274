"""A rule set. Each option is declared once, as a field of `Rules`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from .cards import FACE, HEIGHT, JOKER, PLAIN_DECK, RANKS, Card, Rank

Value = bool | int | str
#: What a player would ask, in the order of a game: menus and /rules group the options by it.
Question = Literal["cards", "play", "pickup"]


class Power(StrEnum):
    """What a rank can do. `pile.lay` says how."""

    RESET = "reset"
    MIRROR = "mirror"
    GLASS = "glass"
    BURN = "burn"
    LOWER = "lower"
    SKIP = "skip"
    REVERSE = "reverse"
    TARGET = "target"


#: The powers that go on any pile, in the order that the baseline spends them.
WILD_POWERS = (Power.RESET, Power.GLASS, Power.MIRROR, Power.BURN)


class Option(NamedTuple):
    """A rule that a table can choose."""

    question: Question
    values: tuple[Value, ...]  # the default first

    def read(self, name: str, given: object) -> Value:
        """The value that a record means by `given`. Raises ValueError."""
        value = given.strip().lower() if isinstance(given, str) else given
        for known in self.values:
            if type(value) is type(known) and value == known:
                return known
        choices = ", ".join(str(known).lower() for known in self.values)
        raise ValueError(f'"{name}" cannot be {given!r:.30}: use {choices}')


def _option(question: Question, *values: Value) -> Any:
    return field(default=values[0], metadata={"option": Option(question, values)})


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
    jokers: str = _option("cards", "eight", "none", "eight_no_skip", "glass")
    match_count: bool = _option("play", True, False)
    after_pickup: str = _option("pickup", "attacker", "next")
    free_pickup: bool = _option("pickup", False, True)

    @cached_property
    def rank(self) -> Mapping[Card, Rank]:
        """The rank each card counts as."""
        return FACE if JOKER in self.power else FACE | {JOKER: "8"}

    @cached_property
    def power(self) -> Mapping[Rank, Power]:
        """The power of each rank that has one. Jokers named after a power are such a rank."""
        own_rank = self.jokers in tuple(Power)
        return dict(self.powers) | ({JOKER: Power(self.jokers)} if own_rank else {})

    @cached_property
    def wild(self) -> tuple[Rank, ...]:
        """The ranks that go on any pile, lowest first."""
        return tuple(rank for rank, power in self.power.items() if power in WILD_POWERS)

    def deck(self, players: int) -> tuple[Card, ...]:
        """Every card in a game of this size."""
        decks = 1 if players <= 5 else -(-players // 4)
        return (PLAIN_DECK + (() if self.jokers == "none" else (JOKER, JOKER))) * decks

    def with_power(self, rank: Rank, power: Power | None) -> "Rules":
        powers = {key: value for key, value in (dict(self.powers) | {rank: power}).items() if value}
        return replace(self, powers=_read_powers(powers))

    def to_json(self) -> dict[str, Any]:
        powers = {rank: power.value for rank, power in self.powers}
        return {"powers": powers} | {name: getattr(self, name) for name in OPTIONS}

    @staticmethod
    def from_json(data: object) -> "Rules":
        """Read a rule set, ignoring unknown keys. Raises ValueError with the cause."""
        if not isinstance(data, dict):
            raise ValueError('the rules must be an object, such as {"jokers": "none"}')
        powers = _read_powers(data["powers"]) if "powers" in data else Rules.powers
        values = (each.read(name, data.get(name, each.values[0])) for name, each in OPTIONS.items())
        return _shared(powers, *values)


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules)[1:]}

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
