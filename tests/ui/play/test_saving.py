"""Storage faults, as a player meets them."""

import asyncio

import discord

from tests.storage.results import FAIL_SAVES, MEND_SAVES

DOWN = ["KC", "KD"]


async def test_a_locked_database_refuses_the_move_and_memory_agrees_with_disk(club):
    club.expected_errors = True
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C 9C", "5C"], down=DOWN)
    with club.database() as db:
        db.execute("BEGIN IMMEDIATE")
        answer = await club.say(ann, "play", move="4")
    assert answer.private
    assert "database is busy" in answer.text
    in_memory = club.position()
    await club.restart()
    assert club.position() == in_memory
    await club.say(ann, "play", move="4")
    assert club.live().move_count == 1


async def test_a_result_that_cannot_be_saved_is_not_shown_and_later_counts_once(club):
    club.expected_errors = True
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    with club.failing_saves():
        assert "nothing changed" in (await club.say(ann, "play", move="4")).text
    assert "wins" not in club.table().text
    assert club.finished() == []
    await club.say(ann, "play", move="4")
    assert len(club.finished()) == 1


async def test_the_clock_tries_again_after_a_failed_save(club):
    people = club.people(2)
    await club.rig(people, ["4C 9C", "5C"], down=DOWN)
    with club.failing_saves():
        await club.env.advance_time(61)
    assert club.live().move_count == 0
    await club.env.advance_time(61)
    assert club.live().move_count == 1


async def test_a_move_that_was_not_saved_leaves_no_trace_in_the_next_save(club):
    club.expected_errors = True
    ann, _ = people = club.people(2)
    await club.rig(people, ["4C 9C", "5C"], down=DOWN)
    with club.failing_saves():
        await club.say(ann, "play", move="9")
    await club.say(ann, "play", move="4")
    await club.restart()
    assert [event.cards for event in club.live().public.history] == [("4C",)]


async def test_the_queue_gets_its_lobby_once_that_can_be_saved(club):
    *people, cy = club.people(3)
    await club.rig(people, ["4C", "5C"])
    await club.say(cy, "join")
    with club.database() as db:
        db.execute(FAIL_SAVES.replace("BEGIN", f"WHEN NEW.game_id != {club.live().id} BEGIN"))
        await club.move(people)
        db.execute(MEND_SAVES)
    await club.env.advance_time(20)
    assert [player.name for player in club.live().players] == ["cy"]


async def test_a_result_is_posted_once_although_its_table_cannot_be_dropped(club, monkeypatch):
    _, bob = people = club.people(2)
    await club.rig(people, ["4C", "5C"])
    await club.say(bob, "hand")
    edit, failed = discord.Interaction.edit_original_response, []

    async def bobs_edits_fail_slowly(interaction, **fields):
        if interaction.user.id != bob.id:
            return await edit(interaction, **fields)
        await asyncio.sleep(10)
        failed.append(fields)
        raise TimeoutError

    monkeypatch.setattr(discord.Interaction, "edit_original_response", bobs_edits_fail_slowly)
    with club.database() as db:
        db.execute(FAIL_SAVES.replace("INSERT", "DELETE"))
        await club.move(people)
    await club.env.advance_time(11)
    assert failed
    assert len(club.messages()) == 1


async def test_unreadable_games_are_set_aside_and_the_rest_load(club, caplog):
    club.expected_errors = True
    people = club.people(2)
    damage = [
        "substr(document, 9)",
        "json_set(document, '$.record.moves', json('[\"play AS AS AS\"]'))",
        "json_set(document, '$.players[0].presence', 7)",
        "json_set(document, '$.dealer', 9)",
        "json_set(document, '$.setup.clock', 7)",
    ]
    channels = [club.guild.create_text_channel(f"c{n}") for n in range(len(damage))]
    for channel in [*channels, club.channel]:
        await club.begin(people, channel)
    with club.database() as db:
        for channel, change in zip(channels, damage, strict=True):
            db.execute(
                f"UPDATE tables SET document = {change} WHERE game_id = ?", [club.live(channel).id]
            )
    await club.restart()
    assert [club.live(channel) for channel in channels] == [None] * len(damage)
    assert caplog.text.count("set aside") == len(damage)
    await club.move(people)
    await club.say(people[0], "join", channels[0])
    await club.restart()
    assert caplog.text.count("set aside") == len(damage)
    assert club.live(channels[0]).phase == "lobby"
