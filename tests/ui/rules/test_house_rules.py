"""House rules, /settings, /rules and the guided game."""

from danish.engine import PRESETS, Rules
from danish.storage import servers
from danish.text.lessons import LESSONS


async def house_rules(club, person):
    await club.lobby([person])
    return await club.tap(person, await club.tap(person, club.table(), "Rules"), "Customise")


async def test_any_power_on_any_rank_and_every_option_by_menus(club):
    ann, _ = people = club.people(2)
    panel = await house_rules(club, ann)
    for rank, power in [("5", "burn"), ("10", "none"), ("K", "lower")]:
        panel = await club.choose(ann, await club.choose(ann, panel, rank), power)
    panel = await club.choose(ann, panel, "glass")
    for question, answer in [
        ("Play", "Any number of cards"),
        ("Stuck", "Pick-up: next player leads"),
        (None, "Pick up at will"),
    ]:
        panel = await club.tap(ann, panel, question) if question else panel
        panel = await club.choose(ann, panel, answer)
    powers = {"2": "reset", "3": "mirror", "5": "burn", "7": "lower", "8": "skip", "K": "lower"}
    options = {"jokers": "glass", "match_count": False, "after_pickup": "next", "free_pickup": True}
    rules = Rules.from_json({"powers": powers} | options)
    assert club.live().setup.rules == rules
    for change in ("House rules", "5: burns", "10: no power", "see-through jokers", "changed"):
        assert change in club.table().text

    await club.rig(people, ["5C KC 10C", "AC 4C"], down=["6C", "6D"], rules=rules)
    assert club.hand(ann).labels[:3] == ["10", "K · go low", "5 · burns"]
    await club.say(ann, "play", move="K")
    assert "asks for K or lower" in (await club.say(people[1], "play", move="A")).text
    page = (await club.say(ann, "rules")).text
    assert "any number of cards" in page
    assert "_5H:" in next(line for line in page.splitlines() if "Burns the pile" in line)


async def test_senseless_rules_are_refused_with_the_reason(club):
    (ann,) = club.people(1)
    panel = await club.choose(ann, await house_rules(club, ann), "eight_no_skip")
    panel = await club.choose(ann, await club.choose(ann, panel, "8"), "none")
    assert "only make sense while 8s skip" in panel.text
    assert club.live().setup.rules.power["8"] == "skip"


async def test_a_preset_from_the_menu(club):
    (ann,) = club.people(1)
    await club.lobby([ann])
    await club.choose(ann, await club.tap(ann, club.table(), "Rules"), "Pub rules")
    assert club.live().setup.rules == PRESETS["pub"]
    assert "a see-through 3" in club.table().text


async def test_settings_shape_new_tables_and_never_one_under_way(club):
    ann, _ = people = club.people(2)
    boss = club.person("boss", manage_guild=True)
    await club.begin(people)
    before = club.live().setup
    panel = await club.choose(boss, await club.say(boss, "settings"), "classic")
    panel = await club.choose(boss, await club.tap(boss, panel, "Table"), "86400")
    panel = await club.tap(boss, await club.choose(boss, panel, "it"), "Pictures")
    panel = await club.tap(boss, panel, "Server")
    form = await boss.click(panel.handle, label="Rename the loser")
    await boss.submit_modal(form, {"title": " il **Pollo**\u202e "})
    assert club.live().setup == before

    await club.restart()
    other = club.guild.create_text_channel("more")
    await club.lobby(people, other)
    setup = club.live(other).setup
    assert (setup.rules, setup.language, setup.pictures) == (PRESETS["classic"], "it", False)
    assert setup.clock == 300, "a day a turn is for threads"
    await club.rig(people, ["4C", "5C"], channel=other)
    await club.say(ann, "play", other, move="4")
    assert r"**bob** è il \*\*Pollo\*\*." in club.table(other).text

    elsewhere = club.env.create_guild("Other")
    hall = elsewhere.create_text_channel("hall")
    await club.say(club.person("eve", guild=elsewhere), "join", hall)
    assert club.live(hall).setup == before


async def test_games_only_in_the_chosen_channels_and_their_threads(club):
    (ann,) = club.people(1)
    boss = club.person("boss", manage_guild=True)
    other = club.guild.create_text_channel("more")
    panel = await club.tap(boss, await club.say(boss, "settings"), "Server")
    await boss.select(panel.handle, [club.channel], custom_id="channels")
    for command in ("join", "start"):
        assert f"Try <#{club.channel.id}>" in (await club.say(ann, command, other)).text
    thread = await club.thread("side")
    await club.say(ann, "join", thread)
    assert club.live(thread)
    await boss.select(panel.handle, [], custom_id="channels")
    await club.say(ann, "join", other)
    assert club.live(other)


async def test_the_permission_is_checked_on_every_click(club):
    (ann,) = club.people(1)
    screen = await club.say(ann, "rules")
    for target in [
        "setup:0:rules",
        "setup:0:server",
        "set:0:rules:no_jokers:on",
        "channels",
        "ask_loser",
        "loser:x",
        "roles",
        "role:loser_role",
        "ask_forfeit",
        "forfeit:x",
        "ask_season:1",
        "season:1",
    ]:
        assert "Manage Server" in (await club.tap_stale(ann, screen, target)).text
    assert await club.services.store.read(servers.settings, club.guild.id) == {}
    assert await club.services.store.read(servers.season, club.guild.id) == 1


async def test_a_new_season_is_confirmed_and_starts_once(club):
    boss = club.person("boss", manage_guild=True)
    panel = await club.tap(boss, await club.say(boss, "settings"), "Server")
    question = await club.tap(boss, panel, "New season")
    assert await club.services.store.read(servers.season, club.guild.id) == 1
    await club.tap(boss, question, "Start season 2")
    assert "season 2" in (await club.tap_stale(boss, question, "season:1")).text


async def test_the_guided_game_explains_wrong_tries(club):
    (ann,) = club.people(1)
    screen = await club.tap(ann, await club.say(ann, "help"), "Guided game")
    script = [
        ("4", "Too low", "9"),
        ("A", "Too few", "Q Q"),
        (None, None, "10"),
        ("J", "Too high", "5"),
        ("Q", "skips nobody", "Joker"),
        ("A A", "Too few", "J"),
        ("Flip #1", "Face-down cards wait", "Q"),
        (None, None, "Flip #1"),
    ]
    assert len(script) == len(LESSONS)
    for number, (wrong, why, right) in enumerate(script, 1):
        if wrong:
            screen = await club.tap(ann, screen, wrong)
            assert why in screen.text
        assert f"{number}/8" in screen.text
        screen = await club.tap(ann, screen, right)
        assert "✅" in screen.text
    assert "No cards left" in screen.text
    assert club.messages() == []
    assert "Ready" in (await club.tap(ann, screen, "Play for real")).labels


async def test_a_barred_channel_takes_no_queue_and_a_deleted_one_bars_nothing(club):
    ann, bob = club.people(2)
    boss = club.person("boss", manage_guild=True)
    other = club.guild.create_text_channel("more")
    await club.begin([ann])
    panel = await club.tap(boss, await club.say(boss, "settings"), "Server")
    await boss.select(panel.handle, [other], custom_id="channels")
    assert f"Try <#{other.id}>" in (await club.say(bob, "join")).text
    await club.move([ann])
    await club.env.bot.get_channel(other.id).delete()
    await club.env.settle()
    assert "within two minutes" in (await club.say(bob, "join")).text
