import discord
import pytest

from danish.engine import PRESETS, rule_code
from danish.tournaments import steps


async def test_people_sign_up_and_withdraw_on_one_board_that_states_the_terms(club, night):
    await night.open(2)
    board, (ann, bob), cy = night.board, night.people, club.person("cy", nick="p0")
    for said in ("3 rounds", "2 signed up", "at least 4", "12 points", "20 minutes"):
        assert said in board.text
    assert "You’re in" in (await club.tap(cy, board, "Join")).text
    await club.tap(cy, board, "Join")
    assert "**p0**, **p1** and **p0 \\(2\\)**" in night.board.text

    await club.say(ann, "leave")
    await club.tap(bob, board, "Leave")
    assert "nothing to leave" in (await club.say(bob, "leave")).text
    assert "1 signed up" in night.board.text and night.board.id == board.id
    assert club.live() is None and "already has" in (await club.say(night.org, "tournament")).text


async def test_only_the_organiser_starts_and_only_with_four(club, night):
    await night.open(3)
    assert "takes 4 people" in (await club.say(night.org, "start")).text
    await night.arrive("di")
    for command in ("start", "stop"):
        assert "Only the organiser" in (await club.say(night.people[0], command)).text
    stop = f"tournament_stop:{night.now.id}"
    assert "Only the organiser" in (await club.tap_stale(night.people[0], night.board, stop)).text
    assert not night.threads
    await club.say(night.org, "start")
    assert len(night.threads) == 1 and "already begun" in (await club.say(night.org, "start")).text


async def test_the_time_starts_it(club, night):
    with club.env.held():
        await night.open(4, starts_in=2)
    await club.env.advance_time(110)
    assert not night.threads
    await club.env.advance_time(11)
    assert len(night.threads) == 1


async def test_too_few_get_extra_time_and_then_the_channel_is_free(club, night):
    await night.open(3, starts_in=1)
    await club.env.advance_time(61)
    assert f"<t:{int(night.now.deadline)}:R>" in night.board.text
    await club.env.advance_time(steps.EXTRA_SIGN_UP)
    assert "Too few people signed up" in night.board.text and not night.board.ids
    await club.say(night.people[0], "join")
    assert club.live().phase == "lobby"
    assert "game or a lobby" in (await club.say(night.org, "tournament")).text


async def test_missing_permissions_are_named_before_anything_is_posted(club, night):
    denied = discord.PermissionOverwrite(create_public_threads=False, attach_files=False)
    channel = club.guild.create_text_channel("bare", overwrites={club.guild.me: denied})
    await club.env.settle()
    answer = await club.say(night.org, "tournament", channel)
    assert answer.private and "Create Public Threads and Attach Files" in answer.text
    thread = await club.thread("chat")
    assert "ordinary text channel" in (await club.say(night.org, "tournament", thread)).text
    assert not club.messages(channel=channel) and not night.service.under_way()


@pytest.mark.parametrize(
    "spelling", [str, lambda key: rule_code(PRESETS[key])], ids=["key", "code"]
)
async def test_its_tables_play_by_the_chosen_rules_at_a_brisk_clock(club, night, spelling):
    preset = [*PRESETS][-1]
    await club.services.settings.change(club.guild.id, clock=300)
    assert "isn’t a rule code" in (await club.say(night.org, "tournament", rules="nope")).text
    offered = await night.org.autocomplete(club.channel, "tournament", "rules", "")
    assert [choice["value"] for choice in offered] == [*PRESETS]
    await night.open(4, rules=spelling(preset))
    rules = await club.tap(night.org, night.board, "Rules")
    assert rule_code(PRESETS[preset]) in (await club.tap(night.org, rules, "Code")).text
    await club.say(night.org, "start")
    setup = club.live(night.threads[0]).setup
    assert (setup.rules, setup.clock) == (PRESETS[preset], 60)


@pytest.mark.soak
async def test_a_hundred_with_the_longest_names_fit_and_each_finds_their_row(club, night):
    await club.say(night.org, "tournament", rounds=1)
    for number in range(100):
        await night.arrive(f"p{number}", nick=f"{number:02}" + "*😀"[number % 2] * 30)
    assert "full at 100" in (await night.arrive("late")).text
    assert "100 signed up" in night.board.text
    assert "👈" in (await club.tap(night.people[99], night.board, "Standings")).text

    await club.say(night.org, "start")
    threads = night.threads
    await night.finish(*threads[:7])
    assert len(threads) == 25 and all(thread.mention in night.board.text for thread in threads)
    assert len(night.board.text.encode("utf-16-le")) // 2 <= 4000
    for number in range(0, 100, 9):
        mine = await club.tap(night.people[number], night.board, "Standings")
        (row,) = [line for line in mine.text.splitlines() if line.endswith("👈")]
        assert mine.private and f"**{number:02}" in row


async def test_a_server_that_opens_the_command_to_all_still_needs_manage_events(club, night):
    guest, command = club.person("guest"), club.env.backend.find_command("tournament", None)
    club.guild.set_command_permissions(int(command["id"]), {guest: True})
    told = await club.say(guest, "tournament")
    assert "Manage Events" in told.text and night.now is None


@pytest.mark.parametrize("command", ["hand", "table"])
async def test_asking_for_a_game_beside_the_board_points_to_ones_table(club, night, command):
    await night.open(4)
    ann = night.people[0]
    assert "I’ll ping you" in (await club.say(ann, command)).text
    await club.say(night.org, "start")
    assert f"<#{night.thread_of(ann).id}>" in (await club.say(ann, command)).text
