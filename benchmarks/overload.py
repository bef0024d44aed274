"""Three times what the bot can serve, on a machine made slow enough for one core to offer that."""

import asyncio
import math
import threading
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager

import psutil

from tests.wire import Party
from tests.wire.audit import results, saved_tables

from .crowd import Crowd, Spell, loopback, percentile, playing
from .saved import under_way
from .targets import Targets, heading

#: The share of a core that the bot is left, in turns of this many seconds.
SHARE, SLICE = 0.3, 0.02
GAMES = 1000
EVERY = 18  # seconds between a game's moves, at first
STEP = 1.1  # from one rate of moves to the next
#: Over three, since people who are waiting for an answer make no move.
FLOOD = 3.3
SETTLE, RECOVERY = 5, 30  # seconds from a change of pace until it is measured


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
    """Two bots run at once, so that whatever slows the machine slows both.

    One's games are played faster and faster until it has passed its peak. All the while the other
    is offered three times as much. A tap that fails is made again.
    """
    heading("Offered/s  Served/s  Ack p50, ms  Dropped  Requests a move  Stolen")
    positions = under_way(GAMES)
    async with AsyncExitStack() as stack:
        servers = [await stack.enter_async_context(loopback()) for _ in range(2)]
        plays = (playing(discord, positions, EVERY) for discord in servers)
        paced, flooded = await asyncio.gather(*map(stack.enter_async_context, plays))
        for crowd in (paced, flooded):
            stack.enter_context(slowed(crowd.process))
        rate, pairs, failed = GAMES / EVERY, [], 0
        while failed < 2:
            offers = _offer(paced, rate, seconds / 4), _offer(flooded, FLOOD * rate, seconds / 4)
            pairs.append(pair := await asyncio.gather(*offers))
            _print(*pair)
            failed += pair[0].answered_moves < 0.95 * pair[0].moves
            rate *= STEP
        best, worst = max(pairs, key=lambda pair: _served(pair[0]))
        peak = _served(best)
        paced.change_pace(EVERY)
        flooded.change_pace(GAMES / (peak / 2))
        await asyncio.sleep(RECOVERY)
        _print(after := await flooded.watch(seconds / 4))
        newcomer = Party(flooded.discord, 1)
        turned_away = not await newcomer.join()
        made_for = [table.stand_in for each in servers for table in saved_tables(each.database)]
        made_for += [game.stand_in for each in servers for game in results(each.database)]
    targets.note("Offered beside the peak, times the peak", worst.moves / worst.seconds / peak)
    targets.at_most("Short of the peak then, %", 100 * (1 - _served(worst) / peak), 30)
    targets.at_most("Games in which somebody timed out", sum(map(bool, made_for)), 0)
    heading(f"{RECOVERY} s after the load fell to half the peak")
    targets.at_most("Moves not served, %", 100 * (1 - after.answered_moves / after.moves), 0)
    targets.at_most("Table behind, most, s", after.behind[-1], 3)
    targets.at_most("New games turned away", int(turned_away), 0)
    targets.note("Tables with their picture, %", 100 * after.pictured)


async def _offer(crowd: Crowd, rate: float, seconds: float) -> Spell:
    crowd.change_pace(GAMES / rate)
    await asyncio.sleep(SETTLE)
    return await crowd.watch(seconds, wait_for_tables=False)


def _print(*spells: Spell) -> None:
    for spell in spells:
        answered = [wait for wait in spell.acknowledged if wait != math.inf] or [math.inf]
        print(
            f"{spell.moves / spell.seconds:9.0f}{_served(spell):10.0f}"
            f"{1000 * percentile(answered, 50):13.0f}{spell.acknowledged.count(math.inf):9}"
            f"{spell.requests / max(spell.answered_moves, 1):17.2f}{spell.stolen:8.0%}"
        )
    print(flush=True)


def _served(spell: Spell) -> float:
    return spell.answered_moves / spell.seconds
