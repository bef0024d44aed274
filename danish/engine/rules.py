"""A rule set. Each option is declared once, as a field of `Rules`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from .cards import FACE, HEIGHT, JOKER, PLAIN_DECK, RANKS, TABLE_CARDS, Card, Rank

Value = bool | int | str
#: What a player would ask: menus and /rules group the options by it.
Question = Literal["cards", "play", "pickup", "deal"]

#: The newest record format.
FORMAT = 3


class Power(StrEnum):
    """What a rank can do. `pile.lay` says how. Rule codes depend on this order."""

    RESET = "reset"
    MIRROR = "mirror"
    GLASS = "glass"
    BURN = "burn"
    LOWER = "lower"
    SKIP = "skip"
    REVERSE = "reverse"
    TARGET = "target"
    AGAIN = "again"
    GIVE = "give"

    @property
    def first_format(self) -> int:
        """The first record format that has this power."""
        return 2 if self in (Power.AGAIN, Power.GIVE) else 1


#: The powers that go on any pile, in the order that the baseline spends them.
WILD_POWERS = (Power.RESET, Power.AGAIN, Power.GLASS, Power.MIRROR, Power.GIVE, Power.BURN)


class Option(NamedTuple):
    """A rule that a table can choose."""

    question: Question
    # Each value maps to the first record format that has it. The default comes first.
    formats: dict[Value, int]
    # The option changes nothing unless each of these powers is on some card.
    needs: tuple[Power, ...]

    @property
    def values(self) -> tuple[Value, ...]:
        return tuple(self.formats)

    @property
    def is_switch(self) -> bool:
        return isinstance(self.values[0], bool)

    @property
    def format(self) -> int:
        """The first record format that has this option."""
        return self.formats[self.values[1]]

    def read(self, name: str, given: object) -> Value:
        """The value that a record means by `given`. Raises ValueError."""
        value = given.strip().lower() if isinstance(given, str) else given
        for known in self.values:
            if type(value) is type(known) and value == known:
                return known
        choices = ", ".join(str(known).lower() for known in self.values)
        raise ValueError(f'"{name}" cannot be {given!r:.30}: use {choices}')


def _option(
    question: Question,
    *values: Value,
    format_2: Sequence[Value] = (),
    format_3: Sequence[Value] = (),
    needs: Sequence[Power] = (),
) -> Any:
    formats = dict.fromkeys(values, 1) | dict.fromkeys(format_2, 2) | dict.fromkeys(format_3, 3)
    option = Option(question, formats, tuple(needs))
    return field(default=values[0], metadata={"option": option})


@dataclass(frozen=True)
class Rules:
    """A rule set, by default Danish. `powers` is sorted, so that equal rules compare equal.

    Rule codes depend on the order of the options and of their values: add new ones at the end.
    """

    powers: tuple[tuple[Rank, Power], ...] = (
        ("2", Power.RESET),
        ("3", Power.MIRROR),
        ("7", Power.LOWER),
        ("8", Power.SKIP),
        ("10", Power.BURN),
    )
    jokers: str = _option("cards", "eight", "none", "eight_no_skip", "glass", format_2=["give"])
    match_count: bool = _option("play", True, False)
    after_pickup: str = _option("pickup", "attacker", "next")
    free_pickup: bool = _option("pickup", False, True)
    chance: bool = _option("pickup", False, format_2=[True])
    take_face_up: bool = _option("pickup", False, format_2=[True])
    hand_size: int = _option("deal", 3, format_2=[4, 5, 6])
    burn_on_lower: bool = _option("play", True, format_2=[False], needs=[Power.BURN, Power.LOWER])
    wild_lower: bool = _option("play", False, format_2=[True], needs=[Power.LOWER])
    run_through_glass: bool = _option("play", False, format_2=[True], needs=[Power.GLASS])
    first_out: bool = _option("deal", False, format_3=[True])
    short_stock: bool = _option("deal", False, format_3=[True])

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
        """The ranks with a wild power, lowest first."""
        return tuple(rank for rank, power in self.power.items() if power in WILD_POWERS)

    @cached_property
    def passed_over(self) -> tuple[Rank, ...]:
        """The ranks that do not break a run of another rank."""
        glass = (rank for rank, power in self.power.items() if power is Power.GLASS)
        return tuple(glass) if self.run_through_glass else ()

    @cached_property
    def format(self) -> int:
        """The oldest record format that can hold these rules."""
        options = (each.formats[getattr(self, name)] for name, each in OPTIONS.items())
        return max(*options, *(power.first_format for _, power in self.powers))

    @property
    def quick(self) -> bool:
        """Whether this is a quick game, which takes both `first_out` and `short_stock`."""
        return self.first_out and self.short_stock

    @property
    def without_quick(self) -> "Rules":
        """These rules with neither half of a quick game, which is how a preset is recognised."""
        return self.with_quick(False)

    def uses(self, option: str) -> bool:
        """Whether some card has each power that this option is about."""
        return all(power in self.power.values() for power in OPTIONS[option].needs)

    def deck(self, players: int) -> tuple[Card, ...]:
        """Every card in a game of this size, with any that a short stock sets aside."""
        decks = 1 if players <= 5 else -(-players // 4)
        deck = PLAIN_DECK + (() if self.jokers == "none" else (JOKER, JOKER))
        dealt = players * (self.hand_size + 2 * TABLE_CARDS)
        return deck * (decks + (dealt > decks * len(deck)))

    def with_power(self, rank: Rank, power: Power | None) -> "Rules":
        powers = {key: value for key, value in (dict(self.powers) | {rank: power}).items() if value}
        return replace(self, powers=_read_powers(powers))

    def with_option(self, name: str, value: Value) -> "Rules":
        return Rules.from_json(self.to_json() | {name: value})

    def with_quick(self, on: bool) -> "Rules":
        return Rules.from_json(self.to_json() | {"first_out": on, "short_stock": on})

    def to_json(self) -> dict[str, Any]:
        """The rules as a record holds them. Options that format 1 lacks appear only if used."""
        data: dict[str, Any] = {"powers": {rank: power.value for rank, power in self.powers}}
        for name, option in OPTIONS.items():
            if option.format == 1 or getattr(self, name) != option.values[0]:
                data[name] = getattr(self, name)
        return data

    @staticmethod
    def from_json(data: object, version: int = FORMAT) -> "Rules":
        """Read the rules of a record in this format. Raises ValueError with the cause.

        Format 1 ignores the keys that it does not have. Later formats refuse them.
        """
        if not isinstance(data, dict):
            raise ValueError('the rules must be an object, such as {"jokers": "none"}')
        keys = ["powers", *(name for name, each in OPTIONS.items() if each.format <= version)]
        if version > 1 and (unknown := [key for key in data if key not in keys]):
            if later := OPTIONS.get(unknown[0]):
                raise ValueError(f'"{unknown[0]}" needs "format": {later.format}')
            raise ValueError(f"unknown option {unknown[0]!r:.30}: use {', '.join(keys)}")
        powers = _read_powers(data["powers"]) if "powers" in data else Rules.powers
        values = (
            each.read(name, data[name]) if name in data and name in keys else each.values[0]
            for name, each in OPTIONS.items()
        )
        rules = _shared(powers, *values)
        if rules.format > version:
            raise ValueError(f'these rules need "format": {rules.format}')
        return rules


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
