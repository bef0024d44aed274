"""The presets, rule codes and a server's saved sets."""

import pytest

from danish.engine import DANISH, OPTIONS, PRESETS, RANKS, Power, Rules, rule_code
from danish.ui.settings.setup_screen import QUESTIONS

OURS = PRESETS["palace"].with_power("7", Power.LOWER).with_option("hand_size", 5)


async def rules_menu(club, person):
    await club.lobby([person])
    return await club.tap(person, club.table(), "Rules")


async def submit(club, person, screen, button, **fields):
    form = await person.click(screen.handle, label=button)
    await person.submit_modal(form, fields)
    return club.private(person)


@pytest.mark.parametrize("preset", ["palace", "vandtia"])
async def test_a_preset_from_the_menu_is_dealt_and_played_by_buttons(club, preset):
    people = club.people(3)
    await club.choose(people[0], await rules_menu(club, people[0]), preset)
    await club.begin(people)
    for _ in range(20):
        await club.move(people)
    assert club.live().move_count >= 20 and club.position().public.rules == PRESETS[preset]


async def test_rules_opens_on_the_presets_each_with_its_line(club):
    (ann,) = club.people(1)
    panel = await rules_menu(club, ann)
    for line in ("**Danish** ✅", "**Palace**\n-# American", "**Vändtia**\n-# Swedish"):
        assert line in panel.text
    assert "Customise" in panel.labels and "Saved" not in panel.labels


async def test_customise_offers_every_value_of_every_option(club):
    (ann,) = club.people(1)
    panel = await club.choose(ann, await rules_menu(club, ann), "pub")
    scope, offered = club.live().id, set()
    for question in QUESTIONS:
        panel = await club.tap_stale(ann, panel, f"setup:{scope}:{question}")
        for menu in panel.controls:
            name = menu["custom_id"].split(":")[-1]
            for option in menu.get("options", []) if name in OPTIONS else []:
                await ann.select(panel.handle, [option["value"]], custom_id=menu["custom_id"])
                value = getattr(club.live().setup.rules, name)
                assert str(value).lower() == option["value"]
                offered.add((name, value))
    assert offered == {(name, value) for name, each in OPTIONS.items() for value in each.values}


async def test_a_code_from_rules_sets_up_another_server(club):
    (ann,) = club.people(1)
    panel = await club.choose(ann, await rules_menu(club, ann), "palace")
    panel = await club.choose(ann, await club.tap(ann, panel, "Customise"), "7")
    panel = await club.tap(ann, await club.choose(ann, panel, "lower"), "Deal")
    panel = await club.choose(ann, panel, "5 cards in hand")
    assert "Palace, but 7: go low · 5 cards in hand" in panel.text
    assert "based on Palace" in club.table().text
    page = await club.say(ann, "rules")
    assert "Draw back up to 5" in page.text and rule_code(OURS) not in page.text
    code = (await club.tap(ann, page, "Code")).text.split("`")[1]

    elsewhere = club.env.create_guild("Other")
    hall, eve = elsewhere.create_text_channel("hall"), club.person("eve", guild=elsewhere)
    await club.say(eve, "join", hall)
    panel = await club.tap(eve, club.table(hall), "Rules")
    for typed, rules in [(code[:-1], DANISH), (code.lower().replace("-", " "), OURS)]:
        form = await eve.click(panel.handle, label="Use a code")
        await eve.submit_modal(form, {"code": typed})
        assert ("isn’t a rule code" in club.private(eve, hall).text) == (rules == DANISH)
        assert club.live(hall).setup.rules == rules


async def test_a_code_for_rules_that_make_no_game_is_refused(club):
    (ann,) = club.people(1)
    code = rule_code(Rules.from_json({"powers": dict.fromkeys(RANKS, "reset")}))
    panel = await submit(club, ann, await rules_menu(club, ann), "Use a code", code=code)
    assert "nothing to beat" in panel.text
    assert club.live().setup.rules == DANISH


async def test_a_saved_set_appears_beside_the_presets_until_it_is_deleted(club):
    (ann,) = club.people(1)
    boss, code = club.person("boss", manage_guild=True), rule_code(OURS)
    page = await club.tap(boss, await club.say(boss, "settings"), "Saved")
    await submit(club, boss, page, "Save a set", name="**Friday** @everyone", code=code)
    await club.restart()

    panel = await rules_menu(club, ann)
    assert "⭐ \\*\\*Friday\\*\\* @\u200beveryone**\n-# Palace, but 7: go low" in panel.text
    panel = await club.choose(ann, panel, code)
    assert club.live().setup.rules == OURS
    for target in ("saved:0", "ask_save:0", f"save:0:Mine:{code}", f"unsave:0:{code}"):
        assert "Manage Server" in (await club.tap_stale(ann, panel, target)).text

    page = await club.tap(boss, await club.say(boss, "settings"), "Saved")
    assert f"still works: `{code}`" in (await club.choose(boss, page, code)).text
    assert "Friday" not in (await club.tap(ann, club.table(), "Rules")).text
    assert club.live().setup.rules == OURS


async def test_saving_never_replaces_or_repeats_a_set(club):
    boss = club.person("boss", manage_guild=True)
    codes = [rule_code(DANISH.with_power(rank, Power.GIVE)) for rank in RANKS]
    page = await club.tap(boss, await club.say(boss, "settings"), "Saved")
    for name, code, answer in [
        ("Ours", codes[0], "Saved as"),
        ("ours", codes[1], "has that name"),
        ("Twin", codes[0], "in the list already"),
        ("Plain", rule_code(DANISH), "in the list already"),
        ("\u200b", codes[1], "needs a name"),
        ("Typo", codes[1][1:], "isn’t a rule code"),
        *((f"Set {n}", codes[n], "Saved as") for n in range(1, 5)),
        ("Sixth", codes[5], "up to 5"),
    ]:
        page = await submit(club, boss, page, "Save a set", name=name, code=code)
        assert answer in page.text
    saved = (await club.services.settings.of(club.guild.id)).rule_sets
    assert [each.code for each in saved] == codes[:5]


async def test_start_takes_a_code_and_a_mistyped_one_opens_nothing(club):
    (ann,) = club.people(1)
    code = rule_code(OURS)
    assert "isn’t a rule code" in (await club.say(ann, "start", code=code[:-1])).text
    assert "Give either" in (await club.say(ann, "start", rules="pub", code=code)).text
    assert club.live() is None
    await club.say(ann, "start", code=code)
    assert (club.live().setup.rules, len(club.position().hands[0])) == (OURS, 5)


async def test_rules_follows_a_private_game(club):
    (ann,) = club.people(1)
    await club.say(ann, "solo", rules="vandtia")
    page = await club.say(ann, "rules")
    assert "Vändtia" in page.text
    assert "Ready" in (await club.tap(ann, page, "My hand")).labels
    await club.tap(ann, await club.say(ann, "rules"), "Show the channel")
    assert "Vändtia" in club.table().text


async def test_between_games_rules_shows_what_the_channel_last_played(club):
    ann, _ = people = club.people(2)
    await club.choose(ann, await rules_menu(club, ann), "palace")
    await club.rig(people, ["4C", "5C"], rules=PRESETS["palace"])
    await club.move(people)
    assert club.live() is None
    assert "Palace" in (await club.say(ann, "rules")).text
