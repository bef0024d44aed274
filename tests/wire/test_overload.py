"""More clicks than the bot can answer, and what a host sees of it."""

import asyncio
import signal
import socket

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from danish.ui.core.click_queue import BATCH_SIZE, BUSY_FOR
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


async def test_late_clicks_are_dropped_new_games_wait_no_clock_runs_and_it_recovers(discord):
    port = free_port()
    settings = {"DANISH_PACE": "0.01", "DANISH_METRICS_PORT": str(port)}
    async with Bot(discord, ("tests.wire.slow_command", "1.1"), timers=True, **settings) as bot:
        party = await begun(discord)
        tap = await party.turn()
        await later(party, 50)

        # A crowd and then the move come at once, and the crowd takes all the time that is left.
        bot.process.send_signal(signal.SIGSTOP)
        channel = discord.channel()
        for name in ("crowd", "hog", *["crowd"] * BATCH_SIZE):
            discord.command(discord.person(name), channel, "leave")
        click = party.press(tap)
        await asyncio.sleep(0.2)
        discord.skip(1)
        bot.process.send_signal(signal.SIGCONT)
        while not (await scrape(port))[1]["danish_shed_total", "clicks"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        assert click.acknowledged_in is None and saved(party).move_count == 0

        newcomer = Party(discord)
        assert "too busy" in (await newcomer.say(newcomer.people[0], "join")).text
        await later(party, BUSY_FOR + 2)
        assert saved(party).move_count == 0, "the turn had seven seconds left"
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
