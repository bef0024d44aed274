"""Games where the bot has only tokens, and private games across processes."""

import sqlite3
from contextlib import closing
from copy import copy

import pytest

from tests.ui.solo.helpers import LONGER, WINNING, rig
from tests.ui.solo.helpers import saved as saved_private

from . import Bot, Discord, Party
from .audit import results, saved, saved_tables
from .conftest import UNHURRIED
from .duel import Duel
from .rest import DM_FOLLOW_UPS, TOKEN_LIFE
from .steps import begun, later, shown

shared_bot = pytest.mark.asyncio(loop_scope="module")
CHANNEL_ROUTE = ("post", "edit", "delete")
PAUSE = TOKEN_LIFE + 100


def result_in(discord, channel):
    (game,) = (game for game in results(discord.database) if game.channel_id == channel.id)
    return game


async def open_rigged(discord, person, channel, hands):
    await discord.command(person, channel, "solo").answer()
    await discord.until(lambda: is_computer_ready(discord, person))
    rig(discord.database, person, hands)
    return await discord.command(person, channel, "solo").answer()


def is_computer_ready(discord, person):
    return any(player.ready for player in saved_private(discord.database, person).table.players)


async def next_turn(discord, channel, screen):
    """The message, once it offers something other than it did."""
    old = screen.buttons("ready", "move", "count")

    def changed():
        now = channel.messages[screen.id]
        offered = now.buttons("ready", "move", "count", "solo_again")
        return offered and offered != old and now

    return copy(await discord.until(changed))


@shared_bot
async def test_a_solo_game_in_the_bots_dm_with_a_long_pause(live):
    ann, dm = live.person("ann"), live.channel(dm="bot")
    route = live.trouble(lambda r: r.channel is dm and r.kind in CHANNEL_ROUTE, status=403)
    screen, taps = await live.command(ann, dm, "solo", level="easy").answer(), 0
    while offered := screen.buttons("ready", "move", "count"):
        live.click(ann, screen, offered[0])
        screen = await next_turn(live, dm, screen)
        if (taps := taps + 1) == 3:
            live.age(PAUSE)
    assert taps > 3 and len(dm.messages) == 1 and not route.hits
    (game,) = (g for g in results(live.database) if ann.id in (s.user_id for s in g.seats))
    assert game.private and not game.rated and game.record.end().public.turn is None


@shared_bot
async def test_a_slow_challenge_in_a_group_dm_is_played_in_place_on_tokens_alone(live):
    duel = Duel(live, channel=live.channel(dm=True))
    route = live.trouble(lambda r: r.channel is duel.channel and r.kind in CHANNEL_ROUTE)
    ann, bob = duel.people
    asked = await duel.say(ann, "challenge", opponent=bob)
    await duel.tap(bob, asked, *asked.buttons("accept"))
    ping = await duel.next_ping(1)
    assert ping.pings == [ann.id]  # Whoever accepts has their hand already.
    hand = await live.until(lambda: duel.hand(bob))
    await duel.tap(bob, hand, *hand.buttons("ready"))
    while "the game is over" not in ping.text:
        seen = len(duel.pings)
        await duel.visit(ping)
        ping = await duel.next_ping(seen)
    assert duel.over and sorted(ping.pings) == [ann.id, bob.id] and not route.hits
    assert not result_in(live, duel.channel).stand_in


@shared_bot
async def test_three_in_a_group_dm_play_on_tokens_alone_through_a_long_pause(live):
    party = Party(live, 3, live.channel(dm=True), patience=60)
    route = live.trouble(lambda r: r.channel is party.channel and r.kind in CHANNEL_ROUTE)
    # Time is let pass from another channel, since any command here would bring a token.
    elsewhere = Party(live, 1)
    await party.begin()
    for _ in range(6):
        await party.move()
    await party.turn()

    # No follow-up is left for the reminder, and nothing else is tried in its place.
    for interaction in live.rest.interactions.values():
        interaction.follow_ups = DM_FOLLOW_UPS
    capped = live.rest.refusals[40094]
    await later(elsewhere, 25)
    await live.until(lambda: live.rest.refusals[40094] > capped)
    await party.move()
    await party.turn()
    await shown(party)

    # Whoever saw their turn runs out of time. The next cannot be told, so the clock waits.
    before = saved(party)
    live.age(PAUSE)
    await later(elsewhere, 75)
    waiting = await live.until(lambda: saved(party).stand_in and saved(party))
    await later(elsewhere, 300)
    assert saved(party) == waiting and waiting.stand_in[0] == before.move_count
    assert sum(player.timeouts for player in waiting.players) == 1

    # Anyone's tap brings the table up to date, and calls the mover.
    mover = waiting.players[waiting.mover].user_id
    other = next(person for person in party.people if person.id != mover)
    await live.click(other, party.table, party.table.buttons("log")[0]).answer()
    await shown(party)
    await live.until(lambda: [mover] in (alert.pings for alert in party.channel.alerts))

    await party.finish()
    game = result_in(live, party.channel)
    assert (game.guild_id, game.rated, game.stand_in[:1]) == (None, False, waiting.stand_in[:1])
    assert "Unrated" in party.table.text and not route.hits and not party.stalls


@shared_bot
async def test_where_answers_are_forced_private_friends_play_by_their_hands(live):
    party = Party(live, 2, live.channel(dm=True), patience=60)
    party.channel.forces_private = True
    await party.join()
    await live.until(lambda: "only to whoever asked" in party.hand(party.people[0]).text)
    await party.say(party.people[0], "start")
    for _ in range(8):
        await party.move()
    assert saved(party).move_count >= 8 and not saved(party).stand_in and not party.stalls
    assert all(message.owner for message in party.channel.messages.values())

    ann = party.people[0]
    await party.say(ann, "leave")
    assert result_in(live, party.channel).ending == "forfeit"

    screen = await open_rigged(live, ann, party.channel, WINNING)
    result = await live.click(ann, screen, screen.buttons("move")[0]).answer()
    line = await live.click(ann, result, result.buttons("share_solo")[0]).answer()
    await live.until(lambda: "Copy the line" in party.channel.messages[line.id].text)


async def test_a_result_that_meets_a_restart_is_shown_by_the_next_tap_and_only_once(discord):
    async with Bot(discord, DANISH_PACE="0") as bot:
        party = await begun(discord, channel=discord.channel(dm=True))
        bob = (await party.move()).person
        (ann,) = (person for person in party.people if person is not bob)
        edits = discord.trouble(lambda r: r.edits_table or r.kind == "follow_up", status=503)
        await party.say(ann, "leave")
        await discord.until(lambda: results(discord.database) and edits.hits)
        await bot.kill()
        edits.release()
        await bot.start()
        await Party(discord, 1).join()
        assert not party.over

        await discord.click(bob, party.table, "hand").answer()
        await discord.until(lambda: party.over and len(saved_tables(discord.database)) == 1)
        await party.say(bob, "hand")
        assert sum(bool(table.buttons("rematch")) for table in party.channel.tables) == 1


@pytest.mark.soak
async def test_two_processes_share_one_persons_private_games(tmp_path):
    async with Discord(tmp_path, shards=2, **UNHURRIED) as discord:
        first, second = (Bot(discord, shards=[n], DANISH_PACE="0") for n in (0, 1))
        async with first, second:
            here, there = (discord.channel(shard=n) for n in (0, 1))
            ann, database = discord.person("ann"), discord.database
            old = await open_rigged(discord, ann, here, LONGER)

            # She plays on under the second process, while the first still has the game in memory.
            screen = await discord.command(ann, there, "solo").answer()
            discord.click(ann, screen, screen.buttons("move")[0])
            screen = await next_turn(discord, there, screen)
            played = saved_private(database, ann).record
            assert played.moves

            # Neither her options nor an old button there take a move back.
            options = await discord.click(ann, old, "options").answer()
            await discord.click(ann, options, "auto_play:1").answer()
            assert saved_private(database, ann).record == played
            late = await discord.click(ann, old, old.buttons("move")[1]).answer()
            assert "moved on" in late.text and late.buttons("move") == screen.buttons("move")

            # Her one try at the daily deal is one under both.
            with closing(sqlite3.connect(database)) as db, db:
                db.execute("INSERT INTO daily_deals VALUES (date('now'), 0)")
            begun = await discord.command(ann, here, "daily").answer()
            resumed = await discord.command(ann, there, "daily").answer()
            assert resumed.buttons("ready") == begun.buttons("ready")
            asked = await discord.click(ann, resumed, resumed.buttons("give_up")[0]).answer()
            await discord.click(ann, asked, asked.buttons("gave_up")[0]).answer()
            late = await discord.click(ann, begun, begun.buttons("ready")[0]).answer()
            assert "has ended" in late.text
            assert "You gave up" in (await discord.command(ann, here, "daily").answer()).text

            # Erased under the second, she is not written back by the first.
            assert "You are erased" in (await discord.click(ann, screen, "erase").answer()).text
            await discord.click(ann, options, "auto_play:0").answer()
            assert saved_tables(database) == []
        assert " ERROR " not in first.log + second.log
