"""A gateway that drops, and shards."""

import pytest

from . import Bot, Discord, Party
from .audit import saved
from .conftest import UNHURRIED
from .steps import begun, later, settled, shown


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("greeting", ["resume", "identify"])
async def test_time_off_the_gateway_counts_against_nobody(live, greeting):
    party, gateway = await begun(live), live.gateway
    await later(party, 25)
    old = set(gateway.links)
    gateway.open.clear()
    gateway.drop(resumable=greeting == "resume")
    await live.until(lambda: gateway.links - old)
    live.skip(45)
    gateway.open.set()
    await live.until(lambda: gateway.online([0]), skipping=12)
    await settled(party)
    assert gateway.greetings[-1] == (greeting, 0)
    assert saved(party).move_count == 0
    # The clock runs on from where it stopped.
    await later(party, 40)
    assert await live.until(lambda: saved(party).stand_in) == (0,)


@pytest.mark.asyncio(loop_scope="module")
async def test_a_servers_own_outage_counts_against_nobody(live):
    party, other = await begun(live), await begun(live)
    guild_id = party.channel.guild_id
    live.gateway.emit(guild_id, "GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    await settled(other)
    await later(other, 61)
    await live.until(lambda: saved(other).move_count > 0)
    assert saved(party).move_count == 0
    live.gateway.announce(guild_id, [party.channel])
    # While a shard is starting, discord.py waits two seconds for more servers.
    await later(party, 3)
    await later(party, 61)
    assert await live.until(lambda: saved(party).stand_in) == (0,)


@pytest.mark.asyncio(loop_scope="module")
async def test_a_click_replayed_too_late_by_a_resume_is_played_once(live):
    party = await begun(live)
    tap = await party.turn()
    live.gateway.drop()
    click = party.press(tap)
    click.sent_at -= live.rest.deadline
    await live.until(lambda: tap.id not in tap.message.ids)
    await shown(party)
    assert click.acknowledged_in is None and saved(party).move_count > 0
    assert (await party.move()).answers


async def test_clicks_that_the_gateway_held_up_are_answered_and_do_not_make_the_bot_busy(discord):
    async with Bot(discord, timers=True, DANISH_PACE="0.01"):
        party, gateway = await begun(discord), discord.gateway
        for seconds in (1.2, 2.2, 10):
            tap, before, old = await party.turn(), saved(party).move_count, set(gateway.links)
            gateway.open.clear()
            gateway.drop()
            await discord.until(lambda: gateway.links - old, skipping=5)  # noqa: B023
            strangers = (discord.person("stranger") for _ in range(3))
            clicks = [discord.command(each, party.channel, "leave") for each in strangers]
            clicks.append(party.press(tap))
            discord.skip(seconds)
            gateway.open.set()
            await discord.until(lambda: all(click.answers for click in clicks))  # noqa: B023
            assert saved(party).move_count > before
            assert await Party(discord, 1).join(), "a new game is not turned away"


async def test_discord_chooses_the_shards_and_one_dropping_holds_only_its_own_clocks(tmp_path):
    async with (
        Discord(tmp_path, shards=2, **UNHURRIED) as discord,
        Bot(discord, timers=True, DANISH_PACE="0") as bot,
    ):
        gateway = discord.gateway
        assert gateway.greetings == [("identify", 0), ("identify", 1)]
        online, cut_off = [await begun(discord, channel=discord.channel(shard=n)) for n in (0, 1)]
        await later(online, 25)
        old = set(gateway.links)
        gateway.open.clear()
        gateway.drop(1)
        await discord.until(lambda: gateway.links - old)
        await later(online, 40)
        assert await discord.until(lambda: saved(online).stand_in) == (0,)
        assert saved(cut_off).move_count == 0

        await gateway.hang_up(4004)
        gateway.open.set()
        assert await bot.ended() == 1
        assert "refused DISCORD_TOKEN" in bot.log and "Traceback" not in bot.log


@pytest.mark.soak
async def test_two_processes_split_the_shards_of_one_database_and_a_third_is_refused(tmp_path):
    async with Discord(tmp_path, shards=2, emojis=False, **UNHURRIED) as discord:
        first, second = (Bot(discord, shards=[n], timers=True, DANISH_PACE="0") for n in (0, 1))
        uploads = discord.trouble(lambda r: r.method == "POST" and r.path.endswith("emojis"))
        syncs = discord.trouble(lambda request: request.method == "PUT")
        async with second:
            parties = [Party(discord, channel=discord.channel(shard=n)) for n in (0, 1)]
            await parties[1].begin()
            assert not uploads.hits and not syncs.hits
            async with first:
                await parties[0].begin()
                assert "Loaded 0 open games" in first.log and len(syncs.hits) == 1
                for party in parties * 3:
                    assert (await party.move()).answers
                assert saved(parties[0]).id != saved(parties[1]).id

                third = Bot(discord, shards=[1])
                await third.launch()
                assert await third.ended() == 1 and "Another copy of the bot" in third.log
                assert len(discord.gateway.greetings) == 2

                # The second finds the emojis that the first uploads.
                await discord.until(lambda: len(discord.rest.emojis) == 54)
                await later(parties[1], 31)
                while "<:card" not in (await parties[1].say(parties[1].people[0], "hand")).text:
                    await later(parties[1], 25)
                assert len(uploads.hits) == 54

            assert (await parties[1].move()).answers
            await second.kill()
            await second.start()
            assert "Loaded 1 open games" in second.log
            assert (await parties[1].move()).answers
