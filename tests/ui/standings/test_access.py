"""Who may list and open which finished games."""

import discord
import pytest

from tests.sent import CHANNEL_ROUTE, Watch, fail
from tests.ui.delivery.scene import deny

from .helpers import listed

OPENERS = ("replay:{}", "replay_at:{}:0:0:next:1", "history_open:0:0:{}", "replay_record:{}")


async def opens(club, person, game, channel=None):
    """Whether the game opens for this person. Every way to it must agree."""
    screen = await club.say(person, "privacy", channel)
    answers = [await club.say(person, "replay", channel, game=str(game.id))]
    answers += [await club.tap_stale(person, screen, each.format(game.id)) for each in OPENERS]
    (opened,) = {bool(answer.parts) for answer in answers}
    return opened


async def suggested(club, person, typed=""):
    choices = await person.autocomplete(club.channel, "replay", "game", typed)
    return [int(choice["value"]) for choice in choices]


async def test_a_hidden_channels_games_are_for_its_players_and_those_who_see_it(club, record):
    ann, bob, outsider, insider = club.people(4)
    vip = club.guild.create_text_channel(
        "vip",
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            insider: discord.PermissionOverwrite(view_channel=True),
        },
    )
    secret = await record(ann, bob, channel=vip)
    for options in ({}, {"player": ann}):
        empty = await club.say(outsider, "history", **options)
        assert "in the channels that you can see" in empty.text
    assert "in the channels that you can see" in (await club.say(outsider, "replay")).text

    public = await record(bob, ann, channel=club.guild.create_text_channel("other"))
    admin = club.person("admin", administrator=True)
    for person, sees in [(ann, True), (insider, True), (admin, True), (outsider, False)]:
        games = [public.id, secret.id] if sees else [public.id]
        assert listed(await club.say(person, "history")) == games
        assert listed(await club.say(person, "history", player=bob)) == games
        assert await suggested(club, person, "bob") == games
        assert await opens(club, person, secret) == sees


@pytest.mark.parametrize("cached", [True, False], ids=["active", "archived"])
async def test_a_private_threads_games_open_only_inside_it(club, record, cached):
    ann, bob, cy = club.people(3)
    parent = club.env.bot.get_channel(club.channel.id)
    invited = await parent.create_thread(name="private", type=discord.ChannelType.private_thread)
    public = await club.thread("public")
    private = next(thread for thread in club.channel.threads if thread.name == "private")
    games = [await record(ann, bob, channel=thread) for thread in (public, private)]
    games.append(await record(ann, bob, channel_id=55))  # deleted since
    if not cached:
        parent.guild._clear_threads()

    assert listed(await club.say(cy, "history")) == [games[0].id]
    assert [await opens(club, cy, game) for game in games] == [True, False, False]
    assert all([await opens(club, ann, game) for game in games])
    await invited.add_user(discord.Object(cy.id))
    assert await opens(club, cy, games[1], private)
    asked = [r.path for r in club.env.http_requests if r.method == "GET" and "channels" in r.path]
    assert len(asked) == (1 if cached else 3), "Discord is asked about each only once"


async def test_no_keystroke_asks_discord_and_a_refusal_is_not_asked_for_again(club, record):
    ann, bob, cy = club.people(3)
    for channel_id in range(50, 62):
        await record(ann, bob, channel_id=channel_id)
    fail(club, CHANNEL_ROUTE, 50001, 403, times=None)
    sent = Watch(club)
    for command in ("replay", "review"):
        assert len(await ann.autocomplete(club.channel, command, "game", "")) >= 10
        assert not await cy.autocomplete(club.channel, command, "game", "")
    assert not sent(CHANNEL_ROUTE)

    for command in ("history", "replay", "review", "history"):
        await club.say(cy, command)
    await club.say(cy, "replay", game="1")
    assert len(sent(CHANNEL_ROUTE)) == 12


@pytest.mark.parametrize("after", ["an hour", "a change of permissions"])
async def test_a_thread_that_was_refused_is_listed_once_the_bot_is_let_in(club, record, after):
    ann, bob, cy = club.people(3)
    game = await record(ann, bob, channel=await club.thread("archived"))
    club.env.bot.get_guild(club.guild.id)._clear_threads()
    fail(club, CHANNEL_ROUTE, 50001, 403)
    assert not listed(await club.say(cy, "history"))
    if after == "an hour":
        await club.env.advance_time(3601)
    else:
        await deny(club, "attach_files")
    assert listed(await club.say(cy, "history")) == await suggested(club, cy) == [game.id]


@pytest.mark.parametrize("where", [{}, {"guild_id": None, "channel_id": None}])
async def test_a_private_game_is_its_one_persons(club, record, where):
    ann, bob = club.people(2)
    admin = club.person("admin", administrator=True)
    solo = await record(ann, "hard", private=True, **where)
    history = await club.say(ann, "history")
    assert listed(history) == await suggested(club, ann) == [solo.id]
    assert "private" in history.text
    assert not listed(await club.tap(ann, history, "Everyone’s"))
    assert await opens(club, ann, solo)

    public = await record(ann, bob)
    for other in (bob, admin):
        assert listed(await club.say(other, "history")) == [public.id]
        assert listed(await club.say(other, "history", player=ann)) == [public.id]
        assert await suggested(club, other, str(solo.id)) == []
        assert not await opens(club, other, solo)
    stats = (await club.say(bob, "stats", player=ann)).text
    assert "**1** game" in stats and "Not counted" not in stats


async def test_a_moderator_cannot_void_their_own_game_on_another_server(club, record):
    mod = club.person("mod", manage_messages=True)
    game = await record(2, mod, guild=club.env.create_guild("elsewhere"))
    replay = await club.say(mod, "replay", game=str(game.id))
    assert "Download" in replay.labels and "Void" not in replay.labels
    await club.tap_stale(mod, replay, f"void:{game.id}:1")
    assert not club.finished()[0].voided


async def test_suggestions_search_every_game(club, record):
    ann, bob, cy = club.people(3)
    first = await record(cy, "hard", "easy", names=["Ciro È", "hard", "Ada"])
    games = [(await record(ann, bob)).id for _ in range(30)]
    assert await suggested(club, ann) == games[::-1][:25]
    for typed in ("ciro è", "Hard", "ada"):
        assert await suggested(club, ann, typed) == [first.id]
    assert await suggested(club, ann, "#1") == [1, *range(19, 9, -1)]
    assert await suggested(club, ann, "%") == []
