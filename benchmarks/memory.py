"""What grows with games and with history: `python -m benchmarks.memory [PART ...]`.

As in the load benchmark, the unmodified bot is a process of its own on the loopback Discord.
"""

import asyncio
import re
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from random import Random
from statistics import mean

import psutil
from tqdm import tqdm

from danish.storage import every_game
from tests.wire import Bot, Channel, Discord, Party

from .crowd import loopback, megabytes, playing
from .saved import drawn_out, seat, under_way, without_history
from .standings import build
from .targets import Targets, heading, run_parts

SAVED = 10_000
FINISHED = 5_000
# What counts as the same cost, and as flat.
SAME, FLAT_MB = 1.15, 2


async def start(targets: Targets, seconds: float) -> None:
    """The whole process counts: Python, discord.py's servers, and every game's publisher."""
    positions = under_way(SAVED)
    async with loopback() as discord:
        parties = await seat(discord, positions, pictures=True)
        began = time.monotonic()
        async with Bot(discord) as bot:
            took, process, sizes = time.monotonic() - began, psutil.Process(bot.process.pid), []
            await discord.until(lambda: any(party.channel.table_writes for party in parties))
            # Less than a turn, so that no clock runs out.
            for _ in range(min(int(seconds), 40)):
                await asyncio.sleep(1)
                sizes.append(megabytes(process))
            loaded = re.search(rf"Loaded {SAVED} open games in ([\d.]+) s", bot.log)
            if not loaded:
                raise RuntimeError(f"some games did not load:\n{bot.log[-3000:]}")
            last = parties[-1]
            click = discord.command(last.people[0], last.channel, "hand")
            await discord.until(lambda: last.channel.table_writes)
    heading(
        f"{SAVED:,} saved games, {mean(table.table.move_count for table in positions):.0f} moves in"
    )
    targets.at_most("Loading them, s", float(loaded[1]), 10)
    targets.at_most("From launch until connected, s", took, 10)
    targets.at_most("The whole process at its largest, MB", max(sizes), 300)
    behind = last.channel.table_writes[0].at - click.sent_at
    targets.at_most("From a click until the last table in line is redrawn, s", behind, 3)


async def growth(targets: Targets, seconds: float) -> None:
    """Four bots at once, with text tables and the same number of moves a second."""
    games, finished, moves, rate = 50, 5_000, 600, 30
    rng = Random(0)
    long = [drawn_out(rng, moves) for _ in range(games)]
    short = [without_history(table) for table in long]
    cases = {
        f"{games} live games and {finished:,} finished, ms": (short, finished),
        f"With {10 * games} live games, times that": (10 * short, finished),
        f"With {10 * finished:,} finished, times that": (short, 10 * finished),
        f"With {moves} more moves behind each game, times that": (long, finished),
    }
    async with AsyncExitStack() as stack:
        servers = [await stack.enter_async_context(loopback(limits=False)) for _ in cases]
        for discord, (_, count) in zip(servers, cases.values(), strict=True):
            build(discord.database, count, count // 10, 365)
        plays = (
            playing(discord, positions, len(positions) / rate, pictures=False, pace=0)
            for discord, (positions, _) in zip(servers, cases.values(), strict=True)
        )
        crowds = await asyncio.gather(*map(stack.enter_async_context, plays))
        base, *larger = await asyncio.gather(*(crowd.watch(seconds) for crowd in crowds))
    heading("CPU a move")
    first, *others = cases
    targets.note(first, base.cpu_a_move)
    for name, spell in zip(others, larger, strict=True):
        targets.at_most(name, spell.cpu_a_move / base.cpu_a_move, SAME)


async def flat(targets: Targets, seconds: float) -> None:
    """Every game has a new channel, and new people with new names."""
    sizes: list[float] = []
    async with loopback(limits=False) as discord, Bot(discord, DANISH_PACE="0") as bot:
        discord.rest.deadline = 60  # speed is not in question here
        process, server = psutil.Process(bot.process.pid), discord.channel()

        async def play(numbers: Iterator[int]) -> None:
            for number in numbers:
                await _one_game(discord, server.guild_id, number)
                sizes.append(megabytes(process))

        numbers = iter(tqdm(range(FINISHED), "Playing", leave=False, disable=None))
        await asyncio.gather(*(play(numbers) for _ in range(8)))
        kept = sum(1 for _ in every_game(discord.database))
    heading(f"Memory over {FINISHED:,} finished games")
    targets.at_most("Games with no result", FINISHED - kept, 0)
    for count in range(FINISHED // 5, FINISHED + 1, FINISHED // 5):
        targets.note(f"After {count:,}, MB", sizes[count - 1])
    targets.at_most("Growth in the second half, MB", sizes[-1] - sizes[FINISHED // 2], FLAT_MB)


async def _one_game(discord: Discord, guild_id: int, number: int) -> None:
    """One in fifty is played to its end. The rest are won early, when the other player leaves."""
    # Not announced, or discord.py would rightly keep every one of them.
    channel = Channel(discord.clock.snowflake(), guild_id)
    discord.channels[channel.id] = channel
    party = Party(discord, 2, channel)
    party.people = [discord.person(f"{person.name}{number}") for person in party.people]
    while not await party.begin():  # noqa: ASYNC110
        await asyncio.sleep(1)
    if number % 50:
        await party.move()
        await party.move()
        await party.say(party.people[0], "leave")
    await party.finish()


if __name__ == "__main__":
    run_parts(__doc__, start, growth, flat)
