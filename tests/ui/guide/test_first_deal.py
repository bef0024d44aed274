"""The line about unusual rules on a person's first deal."""

import pytest

from danish.engine import DANISH, PRESETS, rule_code
from danish.i18n import LANGUAGES
from danish.storage import personal
from tests.club import locale_of
from tests.ui.solo.helpers import count

COUNT = "Match the count too"


def tip(screen):
    texts = (part.get("content", "") for part in screen.parts)
    return next((text for text in texts if text.startswith("💡")), "")


async def deal(club, person, **options):
    """Gives the tip of a solo game, which is then given up."""
    screen = await club.say(person, "solo", **options)
    await club.tap(person, await club.say(person, "leave"), "Give up")
    return tip(screen)


async def test_it_is_private_lasts_through_the_swap_and_is_told_once(club):
    ann, bob = club.people(2)
    assert await deal(club, bob) == (
        "💡 **Match the count too:** here a pair asks for a pair or more.\n"
        "-# Also different here: 3: copies · 7: go low · 8: skips · jokers are 8s that reverse"
        " · pick-up: attacker leads"
    )
    await club.lobby([ann, bob])
    await club.say(ann, "start")
    told = tip(club.hand(ann))
    assert told == "💡 **Match the count too:** a pair asks for a pair or more. See Rules."
    assert "Ready" in club.hand(bob).labels and not tip(club.hand(bob))
    assert COUNT not in club.table().text
    assert tip(await club.tap(ann, club.hand(ann), "pick")) == told
    await club.restart()
    assert tip(await club.say(ann, "hand")) == told
    assert not tip(await club.tap(ann, club.hand(ann), "Ready"))
    await club.say(club.person("mod", manage_messages=True), "stop")
    assert not tip(await club.say(ann, "solo"))


async def test_it_names_only_what_is_new_and_in_force(club):
    ann = club.person("ann")
    assert await deal(club, ann, rules="classic") == await deal(club, ann, rules="palace") == ""
    assert await deal(club, ann, rules="pub") == (
        "💡 **Different here:** 3: see-through · 7: go low · 8: skips"
    )
    danish = await deal(club, ann)
    assert COUNT in danish and "3: copies" in danish and "7:" not in danish
    assert await deal(club, ann, rules="ace_nine") == (
        "💡 **Different here:** 9: reverses · A: picks who is next"
    )
    assert await deal(club, ann, rules="pub") == ""


async def test_many_differences_are_cut_short(club):
    rules = PRESETS["ace_nine"].with_option("hand_size", 5).with_option("chance", True)
    told = await deal(club, club.person("ann"), code=rule_code(rules))
    assert COUNT in told and told.count("·") == 6 and told.endswith("more in Rules")


async def test_someone_who_played_before_there_was_a_tip_is_spared_it(club):
    ann = club.person("ann")
    await deal(club, ann)
    with club.database() as db:
        db.execute("DELETE FROM rules_met")
    more = rule_code(DANISH.with_option("hand_size", 4))
    assert await deal(club, ann, code=more) == "💡 **Different here:** 4 cards in hand"


@pytest.mark.parametrize("language", LANGUAGES)
async def test_it_speaks_the_persons_language(club, language):
    words = LANGUAGES[language]
    with club.speaking(locale_of(language)):
        told = tip(await club.say(club.person("ann"), "solo", quick=True))
    assert words("first_deal.count") in told and words("option.first_out.true.name") in told


async def test_it_is_exported_and_erased(club):
    ann = club.person("ann")
    await deal(club, ann)
    with club.database() as db:
        assert "match_count=true" in [
            met["rule"] for met in personal.export(db, ann.id)["rules_met"]
        ]
    await club.as_bot(club.games.erase(ann.id))
    assert count(club, "rules_met") == 0
    assert COUNT in await deal(club, ann)


async def test_a_hand_is_shown_even_if_the_tip_cannot_be_saved(club):
    with club.database() as db:
        db.execute("CREATE TRIGGER t BEFORE INSERT ON rules_met BEGIN SELECT RAISE(FAIL, ''); END")
    club.expected_errors = True
    screen = await club.say(club.person("ann"), "solo")
    assert "Ready" in screen.labels and not tip(screen)
