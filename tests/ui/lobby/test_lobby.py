"""Who decides before the deal."""

import pytest

from danish.engine import PRESETS
from danish.games import opening


async def test_the_table_is_the_first_answer_and_the_hand_falls_below_it(club):
    (ann,) = club.people(1)
    result = await ann.slash(club.channel, "join")
    assert not result.response.ephemeral
    assert [followup.ephemeral for followup in result.followups] == [True]
    assert {"Join", "Leave", "Add computer", "Rules", "Start"} <= set(club.table().labels)


async def test_joining_twice_takes_one_seat(club):
    ann, bob = club.people(2)
    await club.lobby([ann, bob, bob, ann])
    assert [player.name for player in club.live().players] == ["ann", "bob"]
    assert len(club.messages(bob)) == 2


async def test_others_may_start_after_two_minutes(club):
    ann, bob, cy = club.people(3)
    await club.lobby([ann, bob])
    assert "Anyone seated can" in (await club.say(bob, "start")).text
    await club.env.advance_time(121)
    assert "Take a seat first" in (await club.tap(cy, club.table(), "Start")).text
    assert "This lobby is" in (await club.say(bob, "start", rules="pub")).text
    assert club.live().phase == "lobby"
    await club.say(bob, "start")
    assert club.live().phase == "swap"


async def test_the_lobby_passes_to_the_next_person_and_closes_with_the_last(club):
    ann, bob = club.people(2)
    await club.lobby([ann], computers=1)
    await club.say(bob, "join")
    assert f"<@{ann.id}>’s" in (await club.tap(bob, club.table(), "Add computer")).text
    await club.tap(ann, club.table(), "Leave")
    assert "👑 **bob**" in club.table().text
    await club.tap(bob, club.table(), "Add computer")
    assert len(club.live().players) == 3
    await club.say(bob, "leave")
    assert club.live() is None
    assert club.messages() == [], "a lobby that came to nothing is tidied away"


async def test_a_moderator_decides_without_a_seat(club):
    ann, bob = club.people(2)
    moderator = club.person("mod", manage_messages=True)
    await club.lobby([ann, bob], computers=1)
    seats = await club.tap(moderator, club.table(), "Seats")
    seats = await club.tap(moderator, seats, "Hard")
    assert "**Pip 🤖** · Hard" in club.table().text
    seats = await club.choose(moderator, seats, "bob")
    (remove,) = seats.starting("unseat")
    await club.tap(moderator, seats, remove)
    assert "You were removed" in club.hand(bob).text
    assert "seats have changed" in (await club.tap_stale(moderator, seats, remove)).text
    await club.tap(moderator, club.table(), "Start")
    assert sorted(player.name for player in club.live().players) == ["Pip", "ann"]


async def test_others_read_the_rules_that_they_cannot_change(club):
    ann, bob = club.people(2)
    await club.lobby([ann, bob])
    assert "as many" in (await club.tap(bob, club.table(), "Rules")).text
    panel = await club.tap(ann, club.table(), "Rules")
    await club.say(ann, "leave")
    assert f"<@{bob.id}>’s" in (await club.choose(ann, panel, "pub")).text
    assert club.live().setup.rules == PRESETS["danish"]


async def test_a_person_displaces_a_computer_and_the_seventeenth_is_told_the_table_is_full(club):
    ann, *others, last = club.people(17)
    await club.lobby([ann], computers=15)
    await club.tap(others[0], club.table(), "Join")
    assert (len(club.live().people), len(club.live().players)) == (2, 16)
    await club.lobby(others)
    assert "full at 16" in (await club.say(last, "join")).text


async def test_a_forgotten_lobby_lapses(club):
    (ann,) = club.people(1)
    await club.lobby([ann])
    await club.env.advance_time(890)
    assert club.live()
    await club.env.advance_time(20)
    assert club.live() is None
    assert club.messages() == []
    await club.restart()
    assert club.live() is None


async def test_a_late_tap_on_leave_does_not_lose_the_game(club):
    ann, bob = people = club.people(2)
    await club.lobby(people)
    lobby = club.table()
    await club.say(ann, "start")
    answer = await club.tap_stale(bob, lobby, lobby.starting("leave")[0])
    assert "just been dealt" in answer.text
    assert not club.live().leavers


async def test_a_clock_applies_in_place_if_it_is_live_or_in_a_thread(club):
    (ann,) = club.people(1)
    await club.lobby([ann])
    panel = await club.tap(ann, await club.tap(ann, club.table(), "Rules"), "Table")
    await club.choose(ann, panel, "300")
    assert "5 minutes a turn" in club.table().text

    thread = await club.thread("slow")
    await club.lobby([ann], thread)
    panel = await club.tap(ann, await club.tap(ann, club.table(thread), "Rules"), "Table")
    await club.choose(ann, panel, "86400")
    assert "a day a turn" in club.table(thread).text
    assert club.live(thread).setup.rules.quick and len(club.channel.threads) == 1


async def test_the_table_speaks_its_language_and_the_hand_its_owners(club):
    ann, _ = people = club.people(2)
    await club.lobby(people)
    panel = await club.tap(ann, await club.tap(ann, club.table(), "Rules"), "Table")
    await club.tap(ann, await club.choose(ann, panel, "Italiano"), "Pictures")
    await club.begin(people)
    assert "Tocca a" in club.table().text
    assert "Mazzo: 36" in club.table().text
    assert not club.table().pictures
    assert "Your turn" in club.hand(club.mover(people)).text


async def test_an_italian_opens_an_italian_table(club):
    ann, bob = club.people(2)
    with club.speaking("it"):
        assert "Hai un posto" in (await club.say(ann, "join")).text
    assert "You have a seat" in (await club.say(bob, "join")).text
    assert "chi gioca?" in club.table().text
    await club.say(bob, "rules")
    await club.tap(bob, club.private(bob), "Show the channel")
    assert "Perde chi resta" in club.table().text


async def test_one_person_at_two_tables(club):
    ann, bob = people = club.people(2)
    other = club.guild.create_text_channel("more")
    await club.rig(people, ["4C 9C", "KC"], down=["5C", "5D"])
    await club.lobby(people, other)
    await club.say(ann, "leave", other)
    await club.say(ann, "play", move="4")
    assert [player.user_id for player in club.live(other).players] == [bob.id]
    assert club.live().move_count == 1


async def test_a_server_has_only_so_many_games(club, monkeypatch):
    monkeypatch.setattr(opening, "MOST_GAMES_A_SERVER", 2)
    ann, bob = club.people(2)
    channels = [club.guild.create_text_channel(name) for name in "abc"]
    answers = [await club.say(ann, "join", channel) for channel in channels]
    assert "already has 2 games" in answers[2].text
    assert "You have a seat" in (await club.say(bob, "join", channels[0])).text
    await club.say(ann, "leave", channels[1])
    assert "You have a seat" in (await club.say(ann, "join", channels[2])).text


@pytest.mark.parametrize("command", ["hand", "table", "leave", "stop", "hint"])
async def test_commands_with_no_game_say_how_to_get_one(club, command):
    answer = await club.say(club.person("ann"), command)
    assert answer.private
    assert "/join opens one" in answer.text


@pytest.mark.parametrize(
    ("switch", "heir", "line"), [(None, "bob", "lost"), ("Winner shuffles", "ann", "won")]
)
async def test_a_rematch_keeps_rules_and_computers_and_chooses_the_dealer(club, switch, heir, line):
    ann, bob = people = club.people(2)
    await club.lobby(people, computers=1)
    if switch:
        await club.customise(ann, "Deal", switch)
    await club.rig(people, ["4C", "5C 6C", "AC"], rules=PRESETS["ace_nine"])
    await club.finish(people)
    result = club.table()
    await club.restart()
    await club.tap(bob, result, "Rematch")
    assert [player.name for player in club.live().players] == ["Pip", "bob"]
    assert "ace and the nine" in club.table().text
    await club.tap(ann, result, "Rematch")
    assert club.live().players[club.live().dealer].name == heir
    assert f"**{heir}** {line} the last game" in club.table().text


async def test_the_lobbys_menus_go_at_the_deal_and_leave_the_hand_under_the_table(club):
    (ann,) = club.people(1)
    await club.lobby([ann], computers=1)
    await club.tap(ann, club.table(), "Seats")
    await club.customise(ann)
    await club.tap(ann, club.table(), "Start")
    assert [message.id for message in club.messages(ann)] == [club.table().id, club.hand(ann).id]
