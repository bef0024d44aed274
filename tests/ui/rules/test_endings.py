"""Overtime and the quick game, in every place where a rule shows."""

from dataclasses import replace
from random import Random

import pytest

from danish.engine import (
    DANISH,
    OPTIONS,
    OVERTIME,
    PRESETS,
    Play,
    Take,
    legal_moves,
    rule_code,
)
from danish.engine.dealing import deal
from danish.engine.state import apply
from danish.i18n import LANGUAGES
from danish.text.choices import label
from danish.text.narrator import Narrator
from danish.text.rules import rules_page
from danish.ui.core.emojis import without_emojis

ENGLISH = LANGUAGES["en"]
IN_OVERTIME = "Overtime: pick-ups discard the last play"


async def circle(club, people, moves):
    """Each 8 comes back to its player, who picks it up: two moves without progress."""
    while club.live().move_count < moves:
        await club.say(club.mover(people), "play", move="8")


async def test_overtime_is_announced_shown_and_explained(club):
    ann, bob = people = club.people(2)
    await club.rig(people, ["8C 4C 5C 5H", "8D 4D 6D"], rules=DANISH)
    await circle(club, people, OVERTIME - 12)
    assert "⏳" not in club.table().text
    await circle(club, people, OVERTIME - 10)
    assert "No progress: overtime in 10 moves" in club.table().text
    assert "8 · then you pick up" in club.hand(club.mover(people)).labels
    await circle(club, people, OVERTIME)
    assert IN_OVERTIME in club.table().text and IN_OVERTIME in club.hand(bob).text
    assert IN_OVERTIME in club.table().pictures[0]["description"]
    assert "8 · skips" in club.hand(bob).labels

    await club.say(bob, "play", move="4")
    await club.say(ann, "play", move="5 5")
    told = "**bob** picks up 1 card. ⏳ `5♧` `5♥` leave the game."
    assert told in without_emojis(club.table().text)
    await club.say(ann, "play", move="8")
    assert "**ann** picks up nothing. ⏳ `8♧` leaves the game." in without_emojis(club.table().text)
    log = (await club.tap(ann, club.table(), "Log")).text
    assert log.count("so overtime begins") == 1
    assert log.count("In overtime the last play leaves the game") == 2

    await club.finish(people)
    replay = await club.choose(ann, await club.say(ann, "replay"), "50. ⏳ Overtime begins")
    assert "so overtime begins" in replay.text and IN_OVERTIME in replay.text


async def test_at_a_full_table_a_long_pick_up_takes_the_place_of_the_overtime_line(club):
    people = club.people(5)
    await club.rig(people, ["4C 4D 5C"] * 5, rules=PRESETS["classic"])
    while not club.live().public.overtime or not club.live().public.pile:
        table = club.live()
        view = club.games.view(table.id, club.mover(people).id)
        await club.say(
            club.mover(people), "play", move="take" if view.public.pile else view.hand[0]
        )
    assert IN_OVERTIME in club.table().text
    await club.say(club.mover(people), "play", move="take")
    assert "leaves the game" in club.table().text and IN_OVERTIME not in club.table().text
    assert IN_OVERTIME in club.hand(club.mover(people)).text


async def test_a_game_dealt_by_an_earlier_release_keeps_the_stalemates_words(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["8C 4C", "8D 4D"], old=True)
    await circle(club, people, OVERTIME - 2)
    assert "⏳" not in club.table().text
    await circle(club, people, 80)
    assert "Stalemate in 20 moves" in club.table().text
    assert "Overtime" not in (await club.say(ann, "rules")).text


def test_labels_and_narration_count_what_is_really_picked_up():
    rng, seen = Random(24), set()
    for _ in range(60):
        mix = {name: rng.choice(option.values) for name, option in OPTIONS.items()}
        rules, names = replace(DANISH, **mix), ["A", "B", "C"]
        state = deal(rules, 3, rng)
        state = state._replace(public=state.public._replace(overtime=True))
        while (before := state.public).turn is not None:
            move = rng.choice(legal_moves(state.view(before.turn)))
            state = apply(state, move)
            event = state.public.history[-1]
            if isinstance(move, Play) or not event.picked_up:
                continue
            gained = state.public.seats[event.seat].hand - before.seats[event.seat].hand
            narrator = Narrator(names, ENGLISH, rules, lambda cards: "X" * len(cards))
            told = narrator.move(event)
            assert numbers_in(told) in ([gained], [] if gained < 2 else None), told
            assert f"⏳ {'X' * (len(before.pile) - len(before.would_take))} leave" in told
            assert "In overtime" in narrator.ruling(event)
            if isinstance(move, Take):
                promise, from_pile = label(before, move, names, ENGLISH), gained - bool(move.card)
                stated = numbers_in(promise.partition("my")[0])
                assert stated in ([from_pile], [] if from_pile < 2 else None), promise
                assert ("no cards" in promise or "only" in promise) == (from_pile == 0)
            seen.add((type(move).__name__, bool(before.would_take)))
    assert len(seen) == 6


def numbers_in(text):
    return [int(word) for word in text.split() if word.isdecimal()]


async def test_a_quick_game_says_how_it_ends_and_why_it_did(club):
    ann, *_ = people = club.people(3)
    await club.rig(people, ["9C", "4D 5D 6D", "KH"], rules=PRESETS["palace"].with_quick(True))
    assert "📖 Palace · Quick · first out ends it" in club.table().text
    page = (await club.say(ann, "rules")).text
    assert page.startswith("### 📖 Palace · Quick\nThe first one out ends the game")
    assert "set aside unseen" in page and "The last one with cards" not in page

    await club.move(people)
    why = "The first one out ends the game. The rest place by fewest cards"
    assert why in (await club.tap(ann, club.hand(ann), "log")).text
    replay = await club.say(ann, "replay")
    assert "Palace · Quick" in replay.text and why not in replay.text
    assert all(part.get("label") for part in replay.controls if "options" not in part)
    assert why in (await club.tap(ann, replay, "End")).text


async def test_a_replay_names_the_default_rules_too(club):
    ann, _ = people = club.people(2)
    await club.rig(people, ["9C", "4D"])
    await club.move(people)
    assert " · Danish\n" in (await club.say(ann, "replay")).text


@pytest.mark.parametrize("words", LANGUAGES.values(), ids=LANGUAGES)
def test_rules_tells_of_overtime_unless_the_game_has_none(words):
    sentence = words("rules.overtime", n=OVERTIME)
    assert sentence in rules_page(DANISH, words, str)[-1]
    assert sentence not in rules_page(DANISH, words, str, keeps_stalemate=True)[-1]


async def test_a_half_is_set_alone_and_outlasts_a_change_of_preset(club):
    (ann,) = club.people(1)
    await club.lobby([ann])
    panel = await club.customise(ann, "Deal", "Short stock")
    panel = await club.choose(ann, await club.tap(ann, panel, "Presets"), "palace")
    assert club.live().setup.rules == PRESETS["palace"].with_option("short_stock", True)
    assert "**Palace** ✅" in panel.text and "Palace · short stock" in club.table().text

    first_out = DANISH.with_option("first_out", True)
    form = await ann.click(panel.handle, label="Use a code")
    await ann.submit_modal(form, {"code": rule_code(first_out)})
    assert club.live().setup.rules == first_out


async def test_a_channel_remembers_a_quick_game(club):
    ann, _ = people = club.people(2)
    await club.lobby(people)
    await club.customise(ann, "Deal", "Short stock", "First out ends it")
    await club.say(ann, "start")
    for person in people:
        await club.say(person, "stop")
    await club.lobby([ann])
    assert club.live().phase == "lobby" and "Danish · Quick" in club.table().text


async def test_a_server_makes_quick_its_default_and_saves_it_as_a_set(club):
    boss = club.person("boss", manage_guild=True)
    panel = await club.tap(boss, await club.say(boss, "settings"), "Quick game")
    panel = await club.choose(boss, panel, "pub")
    assert "📖 Pub rules · Quick" in panel.text
    await club.lobby([boss])
    quick = PRESETS["pub"].with_quick(True)
    assert club.live().setup.rules == quick

    saved = await club.tap(boss, panel, "Saved")
    form = await boss.click(saved.handle, label="Save a set")
    await boss.submit_modal(form, {"name": "Lunch", "code": rule_code(quick)})
    panel = await club.say(boss, "settings")
    assert panel.text.count("✅") == 1 and "Lunch** ✅" in panel.text
    assert "**Pub rules** ✅" in (await club.tap(boss, panel, "Quick game")).text


async def test_the_text_table_counts_the_face_down_cards(club):
    ann, _ = people = club.people(2)
    await club.lobby(people)
    await club.tap(ann, await club.customise(ann, "Table"), "Pictures")
    await club.rig(people, ["9C", "4D"], up=["KH", ""], down=["2C 2D 2H", "5S"])
    text = without_emojis(club.table().text)
    assert "✋1 `K♥` · 3 face down" in text and "✋1 · 1 face down" in text and "`?`" not in text
