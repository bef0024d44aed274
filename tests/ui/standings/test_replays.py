"""/history, /replay, and voiding from a replay."""

import json
from dataclasses import replace
from unittest.mock import Mock

import discord
import pytest

from danish.engine.record import Record
from danish.render.table import draw_table
from danish.storage import archive
from tests.storage.results import result, save_result

from .helpers import attached, listed


async def test_history_pages_and_leads_to_a_replay(club, record):
    ann, bob, cy = club.people(3)
    assert "has no finished game" in (await club.say(ann, "history")).text
    first = await record(ann, bob, places=[1, 1], ending="stalemate")
    games = [await record(bob, "easy", cy) for _ in range(6)]
    history = await club.say(ann, "history")
    assert history.private
    assert history.text.count("🏆 **bob** · 💩 **cy**") == 6
    assert history.text.index(f"#{games[5].id}`") < history.text.index(f"#{games[0].id}`")
    history = await club.tap(ann, history, "Next")
    assert "🤝 **ann** and **bob**" in history.text and "stalemate" in history.text
    history = await club.tap(ann, history, "Mine")
    assert "place 1 of 2" in history.text and "**cy**" not in history.text
    assert f"Game #{first.id}" in (await club.choose(ann, history, str(first.id))).text
    assert (await club.say(ann, "history", player=cy)).text.count("place 3 of 3") == 6


async def test_the_result_opens_a_replay_with_every_card_showing(club):
    people = club.people(2)
    await club.rig(people, ["9H", "4C JD"], down=["AS", "7D"])
    await club.finish(people)
    result, show = club.table(), club.services.emojis.show
    replay = await club.tap(club.person("onlooker"), result, "replay")
    assert replay.private and replay.pictures
    assert f"**bob** {show(['4C', 'JD'])}\n-# face down {show(['7D'])}" in replay.text
    assert f"**ann** {show(['9H'])}\n-# face down {show(['AS'])}" in replay.text
    assert club.table().text == result.text


async def test_stepping_and_jumping_follow_the_record(club, record):
    ann, bob = club.people(2)
    game = await record(ann, bob, stand_in=(1,))
    await club.services.settings.change(club.guild.id, pictures=False)
    states = list(game.record.replay())
    last = len(states) - 1
    replay = await club.say(bob, "replay")
    assert not replay.pictures and "face up" in replay.text
    for button, move in [(2, 1), (2, 2), (1, 1), (3, last), (1, last - 1)]:
        replay = await club.tap(bob, replay, replay.ids[button])
        assert f"**Move {move}** of {last}" in replay.text
        assert ("stand-in" in replay.text) == (move == 2)
        for card in sum(states[move].hands, ()):
            assert club.services.emojis.show([card]) in replay.text

    (menu,) = (control for control in replay.controls if "options" in control)
    sizes = [len(event.taken) for event in states[-1].public.history]
    biggest = str(sizes.index(max(sizes)) + 1)
    assert {biggest, str(last)} <= {option["value"] for option in menu["options"]}
    assert f"{max(sizes)} cards" in (await club.choose(bob, replay, biggest)).text


async def test_the_download_is_a_record_without_discord_ids(club, record):
    ann, bob = club.people(2)
    game = await record(ann, bob)
    data = attached(club, await club.tap(ann, await club.say(ann, "replay"), "Download"))
    assert Record.from_json(json.loads(data)) == game.record
    assert not any(b"%d" % each.id in data for each in (ann, bob, club.guild))


async def test_a_game_can_be_named_as_people_would(club, record):
    ann, bob, cy = club.people(3)
    assert "has no finished game" in (await club.say(ann, "replay")).text
    game = await record(ann, bob)
    await record(cy, "easy")
    (choice,) = await cy.autocomplete(club.channel, "replay", "game", "ANN")
    for typed in (choice["value"], choice["name"], f" #{game.id} "):
        assert f"Game #{game.id}" in (await club.say(cy, "replay", game=typed)).text
    assert f"Game #{game.id}" in (await club.say(ann, "replay")).text
    for typed in ("last", "-1", "1.5", "9" * 30, "²"):
        assert "not a game’s number" in (await club.say(cy, "replay", game=typed)).text


async def test_a_live_game_and_another_servers_are_never_shown(club, record):
    people = club.people(2)
    elsewhere = club.env.create_guild("elsewhere")
    strangers = [club.person(name, guild=elsewhere) for name in ("xena", "yuri")]
    theirs = await record(*strangers, people[0], guild=elsewhere)
    await club.begin(people)
    mod = club.person("mod", manage_messages=True)
    screen = await club.say(mod, "privacy")
    for game_id in (club.live().id, theirs.id):
        answers = [await club.say(mod, "replay", game=str(game_id))]
        for button in ("replay:{}", "replay_at:{}:0:0:next:1", "replay_record:{}", "void:{}:1"):
            answers.append(await club.tap_stale(mod, screen, button.format(game_id)))
        assert all(f"no finished game #{game_id}" in answer.text for answer in answers)
    assert not (await club.services.store.read(archive.find, theirs.id)).voided

    await record("easy", people[1])
    for command in ("leaderboard", "stats", "history", "replay"):
        text = (await club.say(people[0], command)).text
        assert "xena" not in text and "**ann**" not in text
    assert not await mod.autocomplete(club.channel, "replay", "game", "xena")


async def test_a_moderator_voids_a_game_and_restores_it(club, record):
    ann, bob, cy = club.people(3)
    mod = club.person("mod", manage_messages=True)
    game = await record(cy, ann)
    await record(ann, bob)
    before = (await club.say(mod, "leaderboard")).text

    replay = await club.say(bob, "replay", game=str(game.id))
    assert "Void" not in replay.labels
    for button in (f"ask_void:{game.id}", f"void:{game.id}:1"):
        assert "Only a moderator" in (await club.tap_stale(bob, replay, button)).text
    question = await club.tap(mod, await club.say(mod, "replay", game=str(game.id)), "Void")
    assert (await club.say(mod, "leaderboard")).text == before

    done = await club.tap(mod, question, "Void it")
    done = await club.tap_stale(mod, done, f"void:{game.id}:1")  # a double click
    assert "**cy**" not in (await club.say(mod, "leaderboard")).text
    assert "from 1500" in (await club.say(ann, "stats")).pictures[0]["description"]
    assert "**1** game" in (await club.say(ann, "stats")).text
    assert "voided" in (await club.say(cy, "history")).text

    question = await club.tap(mod, await club.tap(mod, done, "Back"), "Restore")
    await club.tap(mod, question, "Restore it")
    assert (await club.say(mod, "leaderboard")).text == before


@pytest.mark.parametrize("moves", [0, 5])
async def test_a_forfeit_ends_where_it_stood_with_the_recorded_places(club, monkeypatch, moves):
    ann, bob = club.people(2)
    game = result(1, [ann.id, bob.id], club.guild.id, [2, 1], ["ann", "bob"], ending="forfeit")
    game = replace(
        game,
        record=replace(game.record, moves=game.record.moves[:moves]),
        seats=(replace(game.seats[0], status="left"), game.seats[1]),
    )
    await save_result(club.services.store, game, "{}")
    monkeypatch.setattr("danish.ui.widgets.position.draw_table", draw := Mock(wraps=draw_table))

    history = await club.say(bob, "history")
    assert "🏆 **bob** · 💩 **ann**" in history.text and "forfeit" in history.text
    replay = await club.choose(bob, history, "1")
    if moves:
        assert "▶️" in replay.text and "forfeit" not in replay.text
        assert [label.place for label in draw.call_args.args[1]] == [None, None]
        replay = await club.tap(bob, replay, replay.ids[3])
    assert "by forfeit" in replay.text and "**ann** *(left)*" in replay.text
    assert "face up" in replay.text and ("No move was made" in replay.text) == (not moves)
    assert "▶️" not in replay.text and "opens" not in replay.text
    assert [label.place for label in draw.call_args.args[1]] == [2, 1]
    assert "🥇 **bob**" in (await club.say(bob, "leaderboard")).text


async def test_a_replay_goes_back_to_the_page_it_came_from(club, record):
    ann, bob = club.people(2)
    mod = club.person("mod", manage_messages=True)
    games = [await record(ann, "easy") for _ in range(7)]
    await record(bob, "easy")
    page = await club.tap(mod, await club.say(mod, "history", player=ann), "Next")
    replay = await club.choose(mod, page, str(games[0].id))
    replay = await club.tap(mod, replay, replay.ids[2])
    replay = await club.tap(mod, await club.tap(mod, replay, "Void"), "Back")
    back = await club.tap(mod, replay, "Games")
    assert (back.text, listed(back)) == (page.text, [games[0].id])


async def test_a_control_that_no_longer_exists_gets_an_answer(club, record):
    ann, bob = club.people(2)
    game = await record(ann, bob)
    answer = await club.tap_stale(ann, await club.say(ann, "history"), f"history_pick:{game.id}")
    assert "out of date" in answer.text


async def test_answers_keep_their_pictures_without_attach_files(club, record):
    ann, bob = club.people(2)
    await record(ann, bob)
    bot = club.env.bot.user
    channel = club.guild.create_text_channel(
        "plain", overwrites={bot: discord.PermissionOverwrite(attach_files=False)}
    )
    for command in ("replay", "stats"):
        assert (await club.say(ann, command, channel)).pictures
