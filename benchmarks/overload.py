"""Three times what the bot can serve, on a machine made slow enough for one core to offer that."""

import asyncio
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean

import psutil

from tests.wire.audit import results, saved_tables

from .crowd import Spell, loopback, percentile, playing
from .saved import under_way
from .targets import Targets, heading

#: The share of a core that the bot is left, in turns of this many seconds.
SHARE, SLICE = 0.3, 0.02
GAMES = 1000
EVERY = 18  # seconds between a game's moves, at first
STEP = 1.25  # from one rate of moves to the next
SATURATED = 1.15  # times the best rate served, so that the bot and not the offer sets the peak
TURNS = 3  # that the peak and three times the peak each get
SETTLE, RECOVERY = 6, 20  # seconds from a change of pace until it is measured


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
    """The same games are played faster and faster, and a tap that fails is made again.

    Its peak and three times its peak then take turns, so that a noisy machine slows both.
    """
    heading("Offered/s  Served/s  Ack p50, ms  Dropped  Requests a move  Stolen")
    async with loopback() as discord, playing(discord, under_way(GAMES), EVERY) as crowd:

        async def offer(rate: float, seconds: float, settle: float = 3) -> Spell:
            crowd.change_pace(GAMES / rate)
            await asyncio.sleep(settle)
            spell = await crowd.watch(seconds, wait_for_tables=False)
            answered = [wait for wait in spell.acknowledged if wait != math.inf] or [math.inf]
            print(
                f"{spell.moves / spell.seconds:9.0f}{_served(spell):10.0f}"
                f"{1000 * percentile(answered, 50):13.0f}{spell.acknowledged.count(math.inf):9}"
                f"{spell.requests / max(spell.answered_moves, 1):17.2f}{spell.stolen:8.0%}",
                flush=True,
            )
            return spell

        with slowed(crowd.process):
            rate, best = GAMES / EVERY, 0.0
            while True:
                spell = await offer(rate, seconds / 4)
                best, rate = max(best, _served(spell)), rate * STEP
                if spell.answered_moves < 0.9 * spell.moves:
                    break
            full, worst = [], []
            for _ in range(TURNS):
                full.append(await offer(SATURATED * best, seconds / TURNS, SETTLE))
                worst.append(await offer(3.1 * best, seconds / TURNS, SETTLE))
            peak = mean(map(_served, full))
            after = await offer(peak / 2, seconds / 4, RECOVERY)
        made_for = [table.stand_in for table in saved_tables(discord.database)]
        made_for += [game.stand_in for game in results(discord.database)]
    targets.note(
        "Offered at the most, times its peak", mean(w.moves / w.seconds for w in worst) / peak
    )
    targets.at_most("Short of its peak then, %", 100 * (1 - mean(map(_served, worst)) / peak), 10)
    targets.at_most("Games in which somebody timed out", sum(map(bool, made_for)), 0)
    targets.at_most(
        "Moves not served once the load fell, %", 100 * (1 - after.answered_moves / after.moves), 0
    )


def _served(spell: Spell) -> float:
    return spell.answered_moves / spell.seconds
