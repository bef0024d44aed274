"""Rule codes as players give them, and the rule sets that a server keeps by name."""

from typing import NamedTuple

from danish.engine import PRESETS, BadCode, Rules, read_code, rule_code
from danish.refusal import Refused

from .setup import Setup

MOST_SAVED = 5
LONGEST_NAME = 32


class RuleSet(NamedTuple):
    name: str
    code: str


def rules_of(code: str) -> Rules:
    """The rules of a code or of a preset's key. Raises Refused if mistyped or senseless."""
    try:
        return PRESETS.get(code.strip().lower()) or Setup(read_code(code)).checked().rules
    except BadCode as error:
        raise Refused("newer_code" if error.newer else "bad_code") from None


def chosen_rules(preset: str | None, code: str | None) -> Rules | None:
    """What a command's `rules` and `code` options ask for, if anything. Raises Refused."""
    chosen = [rules_of(text) for text in (code, preset) if text]
    if len({rules.without_quick for rules in chosen}) > 1:
        raise Refused("code_or_rules")
    return next(iter(chosen), None)


def keeping_quick(chosen: Rules, current: Rules) -> Rules:
    """Newly chosen rules, as quick as the current ones unless they set a half themselves."""
    if chosen != chosen.without_quick:
        return chosen
    first_out = chosen.with_option("first_out", current.first_out)
    return first_out.with_option("short_stock", current.short_stock)


def with_set(saved: tuple[RuleSet, ...], name: str, rules: Rules) -> tuple[RuleSet, ...]:
    """A server's sets and one more. Raises Refused rather than replace or repeat one."""
    new = RuleSet(name, rule_code(rules))
    if new in saved:
        return saved
    if not name:
        raise Refused("set_needs_name")
    if rules in PRESETS.values() or any(each.code == new.code for each in saved):
        raise Refused("set_exists")
    if any(each.name.casefold() == name.casefold() for each in saved):
        raise Refused("set_name_taken")
    if len(saved) >= MOST_SAVED:
        raise Refused("too_many_sets", n=MOST_SAVED)
    return (*saved, new)
