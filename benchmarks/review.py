"""Whether reviews are right, what they cost, and whether they delay live games."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

from danish.coach.review import Mistake, review
from danish.coach.trial import Gain, Trial, run_here
from danish.coach.turns import SeenGame, seen_by
from danish.engine import DANISH, PRESETS, Rules, SeatView
from danish.players.matches import play_game
from tests.club import open_club
from tests.storage.results import finish

from .targets import Targets, heading

FRESH_DEALS = 1000
ASKED_AT_ONCE, SAMPLES = 20, 100


class Reviewed(NamedTuple):
    level: str
    seconds: float
    fresh: list[Gain]  # for each mistake named


def reviews_of(players: Sequence[str], rules: Rules, number: int, seats: int) -> list[Reviewed]:
    """Play a game, and review its first few seats."""
    record, found = play_game(players, rules, 15, number).record, []
    for seat in range(seats):
        started = process_time()
        seen = seen_by(record, seat)
        mistakes = review(seen, 0).mistakes
        seconds = process_time() - started
        fresh = [on_fresh_deals(seen, mistake) for mistake in mistakes]
        found.append(Reviewed(record.names[seat], seconds, fresh))
    return found


def on_fresh_deals(seen: SeenGame, mistake: Mistake) -> Gain:
    [turn] = [turn for turn in seen.turns if turn.number == mistake.move]
    trial = Trial(turn, "fresh", run_here)
    trial.solve()
    trial.keep([mistake.better])
    trial.sample(FRESH_DEALS, 0, FRESH_DEALS)
    return trial.gain(mistake.better)


def verdicts(targets: Targets, duels: int) -> None:
    heading(f"Both seats of {duels} duels between hard and baseline")
    usual = [r for n in range(duels) for r in reviews_of(("hard", "baseline"), DANISH, n, 2)]
    hard, baseline = (
        fmean(len(each.fresh) for each in usual if each.level == level)
        for level in ("hard", "baseline")
    )
    targets.note("mistakes named a game, baseline", baseline)
    targets.at_most("mistakes named a game, hard", hard, round(baseline / 2, 2))
    targets.at_most("CPU seconds a review, median", median(each.seconds for each in usual), 10)
    targets.note("CPU seconds a review, longest", max(each.seconds for each in usual))

    tables = [(rules, 3 + number % 2) for number, rules in enumerate(PRESETS.values())]
    tables += [(DANISH, 8), (DANISH, 16)]
    heading(f"One seat of {len(tables)} games of easy: each preset at 3 or 4 seats, then 8 and 16")
    others = [
        reviews_of(["easy"] * size, rules, number, 1)[0]
        for number, (rules, size) in enumerate(tables)
    ]
    targets.note("mistakes named a game", fmean(len(each.fresh) for each in others))
    targets.at_most("CPU seconds a review, median", median(each.seconds for each in others), 10)
    targets.note("CPU seconds at 16 seats", others[-1].seconds)

    gains = [gain for each in usual + others for gain in each.fresh]
    heading(f"All {len(gains)} mistakes named, on {FRESH_DEALS:,} fresh deals each")
    unclear = fmean(gain.mean <= 2 * gain.error for gain in gains)
    targets.at_most("% whose better move is not two standard errors ahead", 100 * unclear, 5)
    targets.note("% whose better move is not ahead", 100 * fmean(g.mean <= 0 for g in gains))


async def delays(targets: Targets) -> None:
    """Wall-clock times on the real bot, so run it on a quiet machine."""
    record = play_game(("baseline", "baseline"), DANISH, 15, 0).record
    seen = seen_by(record, 0)
    views: list[SeatView] = [turn.view for turn in seen.turns if turn.others]
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "danish.db") as club:
            people = [club.person(f"guest{n}") for n in range(ASKED_AT_ONCE)]
            for person in people:
                game = replace(record, names=(person.name, "hard"))
                order, store = [person.id, "hard"], club.services.store
                await finish(store, order, guild_id=club.guild.id, record=game)
            players, pool = club.people(2), club.services.pool
            await club.begin(players)

            async def measure() -> tuple[list[float], ...]:
                clicks, moves, timers = [], [], []
                for sample in range(SAMPLES):
                    hand, started = club.hand(players[0]), perf_counter()
                    await club.tap(players[0], hand, "refresh")
                    clicked = perf_counter()
                    await pool.choose("hard", views[sample % len(views)], sample, exact=True)
                    clicks.append(1000 * (clicked - started))
                    moves.append(1000 * (perf_counter() - clicked))
                    slept = perf_counter()
                    await asyncio.sleep(0.05)
                    timers.append(1000 * (perf_counter() - slept - 0.05))
                return clicks, moves, timers

            await pool.choose("hard", views[0], 0, exact=True)  # starts the worker
            quiet = await measure()
            for person in people:
                await club.say(person, "review")
            busy = await measure()
            assert "ahead of yours" in club.private(people[-1]).text

    heading(f"{SAMPLES} clicks and computers' moves, before and during {ASKED_AT_ONCE} reviews")
    limits = {"a click": 25, "a computer's move": 150, "the event loop's lag": 25}
    for (what, most), before, during in zip(limits.items(), quiet, busy, strict=True):
        slow_before, slow_during = (quantiles(each, n=20)[-1] for each in (before, during))
        targets.note(f"ms for {what}, median, before", median(before))
        targets.note(f"ms for {what}, median, during", median(during))
        targets.at_most(f"ms added to {what}, 95th percentile", slow_during - slow_before, most)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("verdicts", "delays"), help="both by default")
    parser.add_argument("--duels", type=int, default=16, help="default: %(default)s")
    args, targets = parser.parse_args(), Targets()
    if args.part != "delays":
        verdicts(targets, args.duels)
    if args.part != "verdicts":
        asyncio.run(delays(targets))
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
