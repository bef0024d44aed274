"""Rule codes as players give them, and the rule sets that a server keeps by name."""

from dataclasses import dataclass

from danish.engine import BadCode, Rules, preset_name, read_code, rule_code

from .refusal import Refused
from .setup import Setup

MOST_SAVED = 5
LONGEST_NAME = 32


@dataclass(frozen=True, slots=True)
class RuleSet:
    name: str
    code: str


def rules_of(code: str) -> Rules:
    """Raises Refused if the code is mistyped, or if its rules make no game."""
    try:
        return Setup(read_code(code)).checked().rules
    except BadCode as error:
        raise Refused("newer_code" if error.newer else "bad_code") from None


def with_set(saved: tuple[RuleSet, ...], name: str, rules: Rules) -> tuple[RuleSet, ...]:
    """A server's sets and one more. Raises Refused rather than replace or repeat one."""
    new = RuleSet(name, rule_code(rules))
    if new in saved:
        return saved
    if not name:
        raise Refused("set_needs_name")
    if preset_name(rules) or any(each.code == new.code for each in saved):
        raise Refused("set_exists")
    if any(each.name.casefold() == name.casefold() for each in saved):
        raise Refused("set_name_taken")
    if len(saved) >= MOST_SAVED:
        raise Refused("too_many_sets", n=MOST_SAVED)
    return (*saved, new)
