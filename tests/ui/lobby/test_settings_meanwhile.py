"""A change to /settings while a table is open, or between a game and its rematch."""

import pytest

from danish.engine import PRESETS

from .test_next_game import played


async def set_default(club, preset):
    boss = club.person("boss", manage_guild=True)
    await club.env.advance_time(1)
    await club.choose(boss, await club.say(boss, "settings"), preset)
    await club.env.advance_time(1)


async def next_setup(club):
    await club.say(club.person("mod", manage_messages=True), "stop")
    await club.say(club.person("new"), "join")
    return club.live().setup


@pytest.mark.parametrize("chosen", [None, "pub"])
async def test_an_open_lobbys_old_rules_do_not_become_the_channels(club, chosen):
    (ann,) = club.people(1)
    await club.lobby([ann])
    panel = await club.tap(ann, club.table(), "Rules")
    if chosen:
        panel = await club.choose(ann, panel, chosen)
    await set_default(club, "classic")
    await club.choose(ann, await club.tap(ann, panel, "Table"), "300")
    await club.say(ann, "start")
    assert club.live().setup.rules == PRESETS[chosen or "danish"]
    setup = await next_setup(club)
    assert (setup.rules, setup.clock) == (PRESETS["classic"], 300)


async def test_nor_do_those_of_a_rematch(club):
    people = club.people(2)
    result = await played(club, people, rules=PRESETS["pub"])
    await set_default(club, "classic")
    for person in people:
        await club.tap(person, result, "Rematch")
    assert club.live().setup.rules == PRESETS["pub"]
    assert (await next_setup(club)).rules == PRESETS["classic"]


async def test_with_someone_queued_a_rematch_keeps_its_rules_and_hints(club):
    *people, cy = club.people(3)
    await club.lobby(people)
    panel = await club.tap(people[0], await club.tap(people[0], club.table(), "Rules"), "Table")
    await club.tap(people[0], panel, "Hints for all")
    await club.rig(people, ["4C", "5C"], rules=PRESETS["pub"])
    await club.say(cy, "join")
    await set_default(club, "classic")
    await club.move(people)
    (result,) = [m for m in club.messages() if m.starting("rematch")]
    for person in people:
        await club.tap(person, result, "Rematch")
    table = club.live()
    assert (table.phase, table.setup.rules, table.setup.hints) == ("swap", PRESETS["pub"], True)
