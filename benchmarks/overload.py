"""Three times what the bot can serve, on a machine made slow enough for one core to offer that."""

import asyncio
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from tests.wire.audit import saved_tables

from .crowd import loopback, percentile, playing
from .saved import under_way
from .targets import Targets, heading

#: The share of a core that the bot is left, in turns of this many seconds.
SHARE, SLICE = 0.2, 0.02
EVERY = 5  # seconds between a game's moves
GAMES = (200, 300, 900)  # around its capacity, and then three times the most


@contextmanager
def slowed(process: psutil.Process) -> Iterator[None]:
    done = threading.Event()

    def throttle() -> None:
        while not done.wait(SLICE * SHARE):
            process.suspend()
            time.sleep(SLICE * (1 - SHARE))
            process.resume()

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


async def overload(targets: Targets, seconds: float) -> None:
    heading("Games  Moves due/s  Served/s  Ack p50, ms  Dropped  Timeouts  Lost once it is over")
    served = []
    for games in GAMES:
        async with loopback() as discord, playing(discord, under_way(games), EVERY) as crowd:
            with slowed(crowd.process):
                await asyncio.sleep(2 * EVERY)
                spell = await crowd.watch(seconds, wait_for_tables=False)
                served.append(spell.answered_moves / spell.seconds)
            timeouts = sum(len(table.stand_in) for table in saved_tables(discord.database))
            await asyncio.sleep(4 * EVERY)
            after = await crowd.watch(EVERY, wait_for_tables=False)
        answered = [wait for wait in spell.acknowledged if wait != math.inf] or [math.inf]
        print(
            f"{games:5}{games / EVERY:13.0f}{served[-1]:10.0f}"
            f"{1000 * percentile(answered, 50):13.0f}"
            f"{spell.acknowledged.count(math.inf):9}{timeouts:10}"
            f"{after.acknowledged.count(math.inf):22}",
            flush=True,
        )
    targets.at_most(
        "Short of its peak at the highest load, %", 100 * (1 - served[-1] / max(served)), 10
    )
    targets.at_most("Moves made by a stand-in at that load", timeouts, 0)
