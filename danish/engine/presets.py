"""Rule sets that people know by name, and combinations that make no game."""

from .cards import RANKS, Rank
from .rules import OPTIONS, WILD_POWERS, Power, Rules

DANISH = Rules()
_CLASSIC = Rules(
    powers=(("2", Power.RESET), ("10", Power.BURN)),
    jokers="none",
    match_count=False,
    after_pickup="next",
    free_pickup=True,
)

PRESETS: dict[str, Rules] = {
    "danish": DANISH,
    "ace_nine": DANISH.with_power("A", Power.TARGET).with_power("9", Power.REVERSE),
    "classic": _CLASSIC,
    "pub": _CLASSIC.with_power("3", Power.GLASS)
    .with_power("7", Power.LOWER)
    .with_power("8", Power.SKIP),
    "palace": _CLASSIC.with_power("2", Power.AGAIN).with_option("jokers", "give"),
    "vandtia": _CLASSIC.with_option("free_pickup", False).with_option("chance", True),
}


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def changes_from(other: Rules, rules: Rules) -> tuple[list[Rank], list[str]]:
    """The ranks whose powers differ, and the options that differ and have an effect in `rules`."""
    ranks = [rank for rank in RANKS if rules.power.get(rank) != other.power.get(rank)]
    options = [name for name in OPTIONS if getattr(rules, name) != getattr(other, name)]
    return ranks, [name for name in options if rules.uses(name)]


def nearest_preset(rules: Rules) -> str:
    """The name of the preset with the fewest differences. Ties go to the first."""
    return min(PRESETS, key=lambda name: sum(map(len, changes_from(PRESETS[name], rules))))


def why_senseless(rules: Rules) -> str | None:
    """A code for why no table should use these rules. The engine would still referee them."""
    if sum(rules.power.get(rank) not in WILD_POWERS for rank in RANKS) < 2:
        return "all_wild"
    if rules.jokers == "eight_no_skip" and rules.power.get("8") is not Power.SKIP:
        return "no_skip_to_drop"
    return None
