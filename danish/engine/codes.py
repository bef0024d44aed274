"""Rule codes: any rule set as a few characters that people can copy, read out and type.

A code is "D" (the version), a number in base 32, and two check characters. From its lowest bit,
the number holds a bit for each rank that has a power, four bits for each of those powers, and
then the index of each option's value: one bit for a switch, three otherwise. A default is index
0, so an option or a value that is added after the others changes no existing code.
"""

import unicodedata

from .cards import RANKS
from .rules import OPTIONS, Option, Power, Rules

_VERSION = "D"
# Crockford's alphabet, which has no I, L, O or U.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OILU", "011V")
# A code is whole groups, so a character too many or too few always shows.
_GROUP = 4
_LONGEST = 10 * _GROUP
# A prime above 32 divides no change of one digit, and no swap of two neighbours.
_PRIME = 1021
_POWERS = tuple(Power)
_POWER_RADIX = 16


class BadCode(ValueError):
    """The text is not a rule code. `newer` if it is sound, but from a later release."""

    def __init__(self, *, newer: bool = False) -> None:
        super().__init__("from a newer release" if newer else "mistyped")
        self.newer = newer


def rule_code(rules: Rules) -> str:
    """The code of these rules, such as "D000-E8H4-2K7M"."""
    powers = dict(rules.powers)
    parts = [(int(rank in powers), 2) for rank in RANKS]
    parts += [(_POWERS.index(power), _POWER_RADIX) for power in powers.values()]
    parts += [
        (each.values.index(getattr(rules, name)), _radix(each)) for name, each in OPTIONS.items()
    ]
    number = 0
    for value, radix in reversed(parts):
        number = number * radix + value
    width = -(-number.bit_length() // 5)
    width += -(width + 3) % _GROUP
    body = _VERSION + _spell(number, width)
    code = body + _spell(-_number(body + "00") % _PRIME, 2)
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))


def read_code(text: str) -> Rules:
    """The rules of a code, whatever its case, spaces and dashes. Raises BadCode."""
    code = _plain(text)
    if not 0 < len(code) <= _LONGEST or len(code) % _GROUP or not set(code) <= set(_DIGITS):
        raise BadCode
    if _number(code) % _PRIME or code[0] < _VERSION:
        raise BadCode
    number = _number(code[1:-2])

    def take(radix: int) -> int:
        nonlocal number
        number, value = divmod(number, radix)
        return value

    try:
        ranks = [rank for rank in RANKS if take(2)]
        powers = {rank: _POWERS[take(_POWER_RADIX)] for rank in ranks}
        options = {name: each.values[take(_radix(each))] for name, each in OPTIONS.items()}
    except IndexError:
        raise BadCode(newer=True) from None
    if number or code[0] != _VERSION:
        raise BadCode(newer=True)
    rules = Rules.from_json({"powers": powers} | options)
    if _plain(rule_code(rules)) != code:
        raise BadCode
    return rules


def _plain(text: str) -> str:
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", text).upper())
    return "".join(letters).translate(_LOOK_ALIKES)


def _radix(option: Option) -> int:
    return 2 if option.is_switch else 8


def _spell(number: int, width: int) -> str:
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(width)))


def _number(digits: str) -> int:
    return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(digits)))
