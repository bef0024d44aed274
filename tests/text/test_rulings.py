"""No ruling, label or line of narration tells of an effect that did not happen."""

from collections import Counter
from itertools import pairwise

from danish.engine import DANISH, PRESETS, STALEMATE, Play, Take, legal_moves
from danish.engine.dealing import position
from danish.engine.state import apply
from danish.i18n import LANGUAGES, Catalog
from danish.text.choices import label
from danish.text.narrator import Narrator
from tests.positions import positions

ENGLISH = LANGUAGES["en"].entries
# Each sentence is its own key, so that the test can tell which were said.
KEYS = Catalog(
    "en",
    ENGLISH | {key: f"{key} " for key in ENGLISH if key.startswith(("ruling.", "tell.", "label."))},
)
NAMES = "ABCDEFGHIJKLMNOP"


def claims(before, after):
    """For each sentence about an effect, whether the two tables bear it out."""
    event, goes_on = after.history[-1], after.turn is not None
    turned = goes_on and after.direction != before.direction
    skipped = goes_on and event.skipped
    again = after.turn == before.turn
    copied = goes_on and before.pile and after.demand == before.demand
    burned = event.cards and not after.pile
    given = before.pile and (after.aiming or not after.pile)
    return {
        "ruling.mirror": copied,
        "label.power.mirror": copied,
        "ruling.mirror_nothing": goes_on and not before.demand and not after.demand,
        "label.power.reset": goes_on and before.pile and not after.demand,
        "label.power.lower": goes_on and after.demand and after.demand.lower,
        **dict.fromkeys(("ruling.reverse", "tell.reverse", "label.power.reverse"), turned),
        **dict.fromkeys(("ruling.skip", "tell.skip", "tell.skip_round"), skipped),
        **dict.fromkeys(("ruling.again", "tell.again", "label.again"), again),
        **dict.fromkeys(("ruling.burn", "ruling.four", "tell.burn", "label.burns"), burned),
        **dict.fromkeys(("ruling.give", "tell.given", "label.gives"), given),
        "ruling.give_nothing": after.pile == before.pile,
        "ruling.leads": goes_on and not after.pile,
        "ruling.take": not (before.rules.chance and event.source == "hand"),
        "ruling.take_or_chance": before.rules.chance and isinstance(event.move, Take),
    }


def moves():
    for seed, rules in enumerate([*PRESETS.values(), *[None] * 12]):
        yield from pairwise(state.public for state in positions(seed, rules, 2 + seed % 3))
    # Cards with a power that end the game, by going out or by a stalemate.
    for rules in (DANISH, PRESETS["palace"], PRESETS["ace_nine"]):
        for card in ("2C", "3C", "7C", "8C", "9C", "JK"):
            for kept, idle in (([], 0), (["4C"], STALEMATE - 2)):
                state = position(rules, [["5C", "4D"], [card, *kept]], [[], []], [[], []])
                state = state._replace(public=state.public._replace(idle=idle))
                state = apply(state, Play(("4D",)))
                if Play((card,)) in legal_moves(state.view(1)):
                    yield state.public, apply(state, Play((card,))).public


def test_every_effect_that_is_told_happened():
    said = Counter()
    for before, after in moves():
        event, narrator = after.history[-1], Narrator(NAMES, KEYS, before.rules)
        text = f"{narrator.move(event)} {narrator.ruling(event)}"
        if isinstance(event.move, Play):
            text += " " + label(before, event.move, NAMES, KEYS)
        true = claims(before, after)
        for key in true.keys() & text.split():
            assert true[key], (key, event)
            said[key] += 1
    assert said.keys() == true.keys()
