"""One person has one label on every screen."""

import re

from danish.storage import people


def bold(screen):
    return {name.replace("\\", "") for name in re.findall(r"\*\*(.+?)\*\*", screen.text)}


async def test_namesakes_keep_their_labels_whoever_wins(club, record):
    first, second = (club.person(name, nick="Robin") for name in ("one", "two"))
    for person in (first, second):
        await club.services.store.write(people.take_label, club.guild.id, person.id, "Robin")
    await record(second, first, names=["Robin (2)", "Robin"])
    winner = r"**Robin \(2\)**"
    assert f"🏆 {winner} · 💩 **Robin**" in (await club.say(first, "history")).text
    assert f"🏆 {winner} · 💩 **Robin**" in (await club.say(first, "replay")).text
    assert f"🥇 {winner}" in (await club.say(first, "leaderboard")).text
    assert f"📊 {winner}" in (await club.say(second, "stats")).text
    assert f"Against {winner}: 0–1" in (await club.say(second, "stats", player=first)).text


async def test_computers_are_named_or_numbered_in_seat_order(club, record):
    ann = club.person("ann")
    await record(ann, "easy", "easy", places=[2, 3, 1])
    await record("hard", ann, names=["Ada", "ann"])
    history = await club.say(ann, "history")
    assert "🏆 **Ada 🤖**" in history.text
    outcome = r"🏆 **Easy bot \(2\)** · 💩 **Easy bot**"
    assert outcome in history.text
    assert outcome in (await club.say(ann, "replay", game="1")).text


async def test_nobody_passes_for_a_computer_or_for_someone_erased(club, record):
    people = club.people(4)
    names = ["hard BOT", "Ada 🤖", "Bot facile", "Former player", "hard", "Ada", ""]
    await record(*people, "hard", "easy", None, names=names)
    posers = {"hard BOT 👤", "Ada", "Bot facile 👤", "Former player 👤"}
    replay = await club.say(people[0], "replay")
    assert bold(replay) >= posers | {"Hard bot", "Ada 🤖", "Former player"}
    assert bold(await club.say(people[0], "leaderboard")) >= posers


async def test_a_new_name_reaches_the_tables_where_a_person_already_sits(club):
    ann, bob = people = club.people(2)
    newcomer, elsewhere = club.person("new", nick="ann"), club.guild.create_text_channel("other")
    await club.rig(people, ["4C", "5C"])
    club.rename(ann, "Zed")
    await club.lobby([ann, newcomer], elsewhere)
    await club.say(ann, "play", move="4")
    assert "**Zed** wins" in club.table().text and "ann" not in bold(club.table())
    assert "🏆 **Zed**" in (await club.say(bob, "history")).text
