"""CPU a move, and hundreds of live games: `python -m benchmarks.load [PART ...]`.

The unmodified bot runs as a process of its own, against the loopback Discord
with its rate limits. Parties of four play on from random points of real games, by the buttons that
they are shown, and start another when theirs ends.
"""

import asyncio
import math
from contextlib import AsyncExitStack

from tests.wire import Party

from .crowd import Spell, loopback, percentile, playing
from .idle import idle, slow
from .overload import overload
from .saved import under_way
from .targets import Targets, heading, run_parts

GAMES, EVERY = 500, 5  # seconds between a game's moves
HARD_GAMES = 50
RAMP, MANY_GAMES = (750, 1000, 1250, 1500, 2000, 3000), 1250
SLOWEST_P99, SLOWEST_P99_OF_MANY = 50, 250  # ms
MOST_BEHIND = 3  # s
TAPS_A_SECOND = (5, 50)
# A bot that has just started draws its sprites, and brings every table up to date.
WARM_UP = 10


async def cost(targets: Targets, seconds: float) -> None:
    """The three bots run at once, so that whatever slows the machine slows them alike."""
    for rate in TAPS_A_SECOND:
        await _cost_at(targets, seconds, rate)


async def _cost_at(targets: Targets, seconds: float, rate: int) -> None:
    """A bot that shed table edits would look cheap, so each move must reach its table."""
    every = 2
    positions = under_way(rate * every)
    async with AsyncExitStack() as stack:
        plays = []
        for module, pictures in (("benchmarks.floor", False), ("danish", False), ("danish", True)):
            discord = await stack.enter_async_context(loopback(limits=False))
            plays.append(playing(discord, positions, every, pictures=pictures, module=module))
        crowds = await asyncio.gather(*map(stack.enter_async_context, plays))
        await asyncio.sleep(WARM_UP)
        floor, text, drawn = await asyncio.gather(*(crowd.watch(seconds) for crowd in crowds))

    heading(f"At {rate} taps a second")
    for name, spell in (("The floor", floor), ("Text tables", text), ("Pictures", drawn)):
        requests = spell.requests / spell.moves
        targets.note(f"{name}: CPU a move ({requests:.2f} requests), ms", spell.cpu_a_move)
        targets.note(f"{name}: median answer, ms", 1000 * spell.median_answer)
    targets.at_most("Table behind, most, s", max(text.behind[-1], drawn.behind[-1]), every)
    for name, spell in (("Text tables", text), ("Pictures", drawn)):
        ratio = spell.median_answer / floor.median_answer
        targets.at_most(f"{name}: median answer, times the floor's", ratio, 3)
    targets.at_most("Text tables: CPU, times the floor's", text.cpu_a_move / floor.cpu_a_move, 2.1)
    extra = (drawn.cpu_a_move - text.cpu_a_move) / drawn.pictured if drawn.pictured else math.inf
    targets.note("A picture adds, ms", extra)
    if rate == max(TAPS_A_SECOND):  # A few games take minutes to draw all their sprites.
        targets.at_most("A picture adds, floors", extra / floor.cpu_a_move, 0.7)


async def live(targets: Targets, seconds: float) -> None:
    async with loopback() as discord, playing(discord, under_way(GAMES), EVERY) as crowd:
        await asyncio.sleep(WARM_UP)
        # In two steps, so that the tokens of hands are renewed by play, as they would be.
        discord.age(600)
        _judge(targets, f"{GAMES} games", GAMES, await crowd.watch(seconds))
        discord.age(300)
        title = "The same, from the moment that every table's token expires"
        _judge(targets, title, GAMES, await crowd.watch(seconds))
        await crowd.add([Party(discord, 1) for _ in range(HARD_GAMES)], EVERY, level="hard")
        title = f"The same, and {HARD_GAMES} more games against hard"
        _judge(targets, title, GAMES + HARD_GAMES, await crowd.watch(seconds))


def _judge(targets: Targets, title: str, games: int, spell: Spell) -> None:
    heading(f"{title}: {spell.moves:,} moves in {spell.seconds:.0f} s")
    acknowledged = spell.acknowledged
    targets.at_most("Moves due and not made, %", _shortfall(games, spell), 3)
    targets.note("Acknowledgement, median, ms", 1000 * spell.median_answer)
    targets.at_most("Acknowledgement, p99, ms", 1000 * percentile(acknowledged, 99), SLOWEST_P99)
    targets.at_most("Acknowledgement, slowest, ms", 1000 * acknowledged[-1], 3000)
    targets.at_most("Table behind, most, s", spell.behind[-1], MOST_BEHIND)
    targets.at_most("Tables without their picture, %", 100 * (1 - spell.pictured), 5)
    targets.note(
        f"Requests that Discord refused {spell.refusals or ''}", sum(spell.refusals.values())
    )
    targets.note("The bot's CPU, % of a core", 100 * spell.cpu / spell.seconds)
    targets.note("Time that the machine lost to its neighbours, %", 100 * spell.stolen)


def _shortfall(games: int, spell: Spell) -> float:
    return max(0.0, 100 * (1 - spell.moves / (games * spell.seconds / EVERY)))


async def ramp(targets: Targets, seconds: float) -> None:
    """More games on a fresh bot each time, until a click is lost or play cannot keep its pace."""
    heading(
        "Games  Moves/s  Ack p99, ms  Lost  Behind p50, most, s  Pictures  Bot CPU  Load CPU"
        "  Stolen"
    )
    slowest = math.inf
    for games in RAMP:
        async with loopback() as discord, playing(discord, under_way(games), EVERY) as crowd:
            await asyncio.sleep(WARM_UP)
            spell = await crowd.watch(seconds / 2)
        lost = spell.acknowledged.count(math.inf)
        print(
            f"{games:5}{spell.moves / spell.seconds:9.0f}"
            f"{1000 * percentile(spell.acknowledged, 99):13.0f}{lost:6}"
            f"{percentile(spell.behind, 50):12.1f}{spell.behind[-1]:9.1f}{spell.pictured:10.0%}"
            f"{spell.cpu / spell.seconds:9.0%}{spell.own_cpu / spell.seconds:10.0%}"
            f"{spell.stolen:8.0%}",
            flush=True,
        )
        if games == MANY_GAMES:
            slowest = 1000 * percentile(spell.acknowledged, 99)
        if games >= MANY_GAMES and (lost or _shortfall(games, spell) > 10):
            break
    targets.at_most(
        f"Acknowledgement at {MANY_GAMES:,} games, p99, ms", slowest, SLOWEST_P99_OF_MANY
    )


if __name__ == "__main__":
    run_parts(__doc__, cost, live, ramp, overload, idle, slow)
