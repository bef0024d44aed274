import pytest
from hypothesis import given, settings

from danish.engine import OPTIONS, PRESETS, BadCode, Power, Rules, read_code, rule_code
from tests.engine.strategies import rule_sets

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
seeded = settings(derandomize=True, deadline=None, database=None)

# People have these written down: a later release may add lines, and never changes one.
GOLDEN = {
    "D001-N840-B3R6": {},
    "D0WV-5844-F3QM": {
        "powers": {
            "2": "reset",
            "3": "mirror",
            "7": "lower",
            "8": "skip",
            "9": "reverse",
            "10": "burn",
            "A": "target",
        }
    },
    "D000-9JC0-81R7": {
        "powers": {"2": "reset", "10": "burn"},
        "jokers": "none",
        "match_count": False,
        "after_pickup": "next",
        "free_pickup": True,
    },
    "D169-N880-B3GR": {
        "powers": {"2": "reset", "3": "glass", "7": "lower", "8": "skip", "10": "burn"},
        "jokers": "none",
        "match_count": False,
        "after_pickup": "next",
        "free_pickup": True,
    },
    "D000-9RE0-8115": {
        "powers": {"2": "again", "10": "burn"},
        "jokers": "give",
        "match_count": False,
        "after_pickup": "next",
        "free_pickup": True,
    },
    "D000-HJC0-81ZJ": {
        "powers": {"2": "reset", "10": "burn"},
        "jokers": "none",
        "match_count": False,
        "after_pickup": "next",
        "chance": True,
    },
    "D0RT": {"powers": {}},
    "DC0H-N840-B3M6": {"jokers": "eight_no_skip", "hand_size": 4, "take_face_up": True},
    "D004-80E8-G0C4": {
        "powers": {"J": "give"},
        "jokers": "glass",
        "hand_size": 5,
        "run_through_glass": True,
    },
    "D000-2R01-N840-B3QQ": {"hand_size": 6, "burn_on_lower": False},
    "D000-4001-N840-B374": {"wild_lower": True},
    "D000-G001-N840-B3TG": {"first_out": True},
    "D001-0001-N840-B3Z2": {"short_stock": True},
    "D001-G001-N840-B33Q": {"first_out": True, "short_stock": True},
}


@pytest.mark.parametrize("code", GOLDEN)
def test_a_code_never_changes(code):
    rules = Rules.from_json(GOLDEN[code])
    assert (rule_code(rules), read_code(code)) == (code, rules)


def test_every_power_and_value_has_a_golden_code():
    pinned = [read_code(code) for code in GOLDEN]
    assert {power for rules in pinned for _, power in rules.powers} == set(Power)
    assert set(PRESETS.values()) <= set(pinned)
    for name, option in OPTIONS.items():
        assert {getattr(rules, name) for rules in pinned} == set(option.values)


@seeded
@given(rule_sets)
def test_any_rules_have_a_short_code(rules):
    code = rule_code(rules)
    assert read_code(code) == rules
    assert len(code.replace("-", "")) <= 20


@settings(seeded, max_examples=20)
@given(rule_sets)
def test_every_slip_of_one_character_is_refused(rules):
    code = rule_code(rules).replace("-", "")
    slips = set()
    for at in range(len(code) + 1):
        before, after = code[:at], code[at:]
        slips |= {before + after[1:], before + after[:2][::-1] + after[2:]}
        slips |= {before + other + after[skip:] for other in ALPHABET for skip in (0, 1)}
    for slip in slips - {code}:
        with pytest.raises(BadCode) as refusal:
            read_code(slip)
        assert not refusal.value.newer


@pytest.mark.parametrize(
    "text",
    ["d0009re08115", " DOOO 9REO 8Il5\n", "`D000–9RE0—8115`", "Ｄ000-9RE0-8115."],
)
def test_case_spacing_and_look_alikes_are_forgiven(text):
    assert read_code(text) == PRESETS["palace"]


@pytest.mark.parametrize("text", ["", "---", "palace", "0000", "Ж000-9RE0-8115", "D0" * 3000])
def test_other_text_is_refused(text):
    with pytest.raises(BadCode, match="mistyped"):
        read_code(text)


@pytest.mark.parametrize("body", ["E0009RE081", "D" + "Z" * 9, "D1" + "0" * 20])
def test_a_later_releases_code_is_refused_as_such(body):
    """A later version, an unknown power, and an option after the last."""
    verdicts = set()
    for check in (first + second for first in ALPHABET for second in ALPHABET):
        with pytest.raises(BadCode) as refusal:
            read_code(body + check)
        verdicts.add(refusal.value.newer)
    assert verdicts == {False, True}
