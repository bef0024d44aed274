"""Servers that have not added the bot, and registering the commands for them."""

from unittest.mock import PropertyMock, patch

import discord
import pytest

from .helpers import WINNING, play_out, rigged

NEED_A_SERVER = ("leaderboard", "settings", "tournament", "tournaments")


@pytest.fixture
def guest(club):
    """Ann has installed the app for herself, and the server has not."""
    ann, bob = club.people(2)
    with club.as_guests(ann):
        yield ann, bob


async def test_a_game_there_runs_on_tokens_and_is_unrated(club, guest):
    ann, bob = guest
    asked = len(club.env.http_requests)
    await club.begin([ann, bob])
    await club.move([ann, bob])
    await club.say(bob, "leave")
    assert "Unrated: ratings need a server that has added me" in club.table().text
    (game,) = club.finished()
    assert (game.guild_id, game.counts, game.rated) == (None, False, False)
    assert not [r.path for r in club.env.http_requests[asked:] if "/channels/" in r.path]

    await club.restart(down_for=91 * 86_400)
    assert club.finished() == []


async def test_commands_that_need_a_server_say_so(club, guest):
    boss = club.person("boss", administrator=True)
    for command in (*NEED_A_SERVER, "stats"):
        answer = await club.say(boss, command)
        assert answer.private and "a server that has added" in answer.text, command


async def test_the_daily_deal_there_has_no_board(club, guest):
    ann, _ = guest
    await rigged(club, ann, WINNING, "daily")
    result = await play_out(club, ann)
    assert "Boards are for servers that have added me" in result.text


@pytest.mark.parametrize(
    ("portal", "refusals", "installs", "contexts"),
    [(None, 0, [0], [0, 1]), (True, 0, [0, 1], [0, 1, 2]), (True, 1, [0], [0, 1])],
    ids=["off", "on", "refused"],
)
async def test_the_bot_starts_whatever_the_portal_says_of_user_install(
    club, portal, refusals, installs, contexts
):
    if refusals:
        club.env.inject_error("PUT", "/applications/*/commands", status=400, code=50035, times=1)
    with patch.object(
        discord.AppInfo, "user_integration_config", PropertyMock(return_value=portal)
    ):
        await club.restart()
    *_, sync = (r for r in club.env.http_requests if r.method == "PUT" and "commands" in r.path)
    assert {"solo", "daily", "join"} < {command["name"] for command in sync.json}
    for command in sync.json:
        where = [0] if command["name"] in (*NEED_A_SERVER, "remove") else contexts
        assert (command["integration_types"], command["contexts"]) == (installs, where)
    assert "Ready" in (await club.say(club.person("ann"), "solo")).labels
