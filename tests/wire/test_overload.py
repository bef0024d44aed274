"""More clicks than the bot can answer, and what a host sees of it."""

import asyncio
import signal
import socket

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from danish.ui.core.load import CALM_AFTER, TOO_OLD
from danish.ui.core.metrics import REPORT_EVERY

from . import Bot, Party
from .audit import saved
from .steps import begun, later


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def scrape(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        text = await response.text()
    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    return text, {(s.name, *s.labels.values()): s.value for s in samples}


async def test_a_stall_reads_as_its_length_and_turns_nobody_away(discord):
    port = free_port()
    async with Bot(discord, timers=True, DANISH_PACE="0", DANISH_METRICS_PORT=str(port)) as bot:
        party = await begun(discord)
        await later(party, 25)
        bot.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(1)
        bot.process.send_signal(signal.SIGCONT)
        assert await Party(discord, 1).join()
        # The upper bound leaves room for a busy machine, but not for the 25 s that were skipped.
        assert 0.85 < (await scrape(port))[1]["danish_loop_lag_seconds",] < 5


async def test_late_clicks_are_dropped_new_games_wait_no_clock_runs_and_it_recovers(discord):
    port = free_port()
    settings = {"DANISH_PACE": "0", "DANISH_METRICS_PORT": str(port)}
    async with Bot(discord, ("tests.wire.slow_command", "0.4"), timers=True, **settings) as bot:
        party = await begun(discord)
        tap = await party.turn()
        await later(party, 45)

        # Each of these commands stalls the bot, until it starts to drop them.
        channel = discord.channel()
        while not (await scrape(port))[1]["danish_shed_total", "clicks"]:
            discord.command(discord.person("hog"), channel, "leave")
            await asyncio.sleep(0.3)
        bot.process.send_signal(signal.SIGSTOP)
        click = party.press(tap)
        await asyncio.sleep(0.2)
        discord.skip(TOO_OLD)
        bot.process.send_signal(signal.SIGCONT)

        # Whoever is dropped asks again, as people do.
        newcomer, joins = Party(discord), []
        while not any(join.answers for join in joins):
            joins.append(discord.command(newcomer.people[0], newcomer.channel, "join"))
            await asyncio.sleep(0.5)
        assert "too busy" in (await next(join for join in joins if join.answers).answer()).text
        assert click.acknowledged_in is None and saved(party).move_count == 0
        await later(party, CALM_AFTER + 8)
        assert saved(party).move_count == 0, "the turn had under 13 seconds left"
        await later(party, 40)
        assert saved(party).move_count == 0, "it starts again from its full length"
        await newcomer.begin()
        assert (await party.press(tap).answer()) and saved(party).move_count

        text, metrics = await scrape(port)
        assert metrics["danish_moves_total",] == saved(party).move_count
        assert metrics["danish_shed_total", "new_games"] >= 1 and metrics["danish_open_games",] >= 2
        assert not any(str(id_) in text for id_ in (party.channel.id, tap.person.id))
        await later(newcomer, REPORT_EVERY)
        (line,) = (line for line in bot.log.splitlines() if "open games;" in line)
        assert "new games" in line and "clicks answered in" in line
