"""How strong each level is, and what its thinking costs. Fails if a level misses its target.

python -m benchmarks.strength [MATCH ...]
"""

import argparse
import os
from collections.abc import Callable
from typing import NamedTuple

from tqdm import tqdm

from danish.engine import PRESETS
from danish.players import search
from danish.players.matches import Tally, interval, play_games

#: Nothing was trained or tuned on this seed.
SEED = 2026


class Match(NamedTuple):
    level: str
    rival: str
    seats: int
    games: int
    target: Callable[[Tally, int], bool]
    rules: str = "danish"


def wins_duels(tally: Tally, seats: int) -> bool:
    return tally.placed(0) >= 0.86 * len(tally.outcomes) and tally.milliseconds <= 30


def wins_at_four(tally: Tally, seats: int) -> bool:
    games = len(tally.outcomes)
    return tally.placed(0) >= 0.42 * games and tally.placed(seats - 1) <= 0.06 * games


def seldom_last(tally: Tally, seats: int) -> bool:
    """For large tables, where first place is mostly luck."""
    at_most = interval(tally.placed(seats - 1), len(tally.outcomes))[1]
    return at_most < 1 / seats and tally.milliseconds <= 100


def clearly_better(tally: Tally, seats: int) -> bool:
    return interval(tally.placed(0), len(tally.outcomes))[0] > 1 / seats


def clearly_worse(tally: Tally, seats: int) -> bool:
    return interval(tally.placed(seats - 1), len(tally.outcomes))[0] > 1 / seats


MATCHES = {
    "duel": Match("hard", "baseline", 2, 1_000, wins_duels),
    "four": Match("hard", "baseline", 4, 300, wins_at_four),
    "normal": Match("hard", "normal", 2, 100, clearly_better),
    "random": Match("hard", "random", 2, 40, clearly_better),
    "classic": Match("hard", "baseline", 2, 50, clearly_better, "classic"),
    "eight": Match("hard", "baseline", 8, 200, seldom_last),
    "sixteen": Match("hard", "baseline", 16, 96, seldom_last),
    "normal-baseline": Match("normal", "baseline", 2, 500, clearly_better),
    "normal-easy": Match("normal", "easy", 2, 300, clearly_better),
    "easy-baseline": Match("easy", "baseline", 2, 500, clearly_worse),
    "easy-random": Match("easy", "random", 2, 500, clearly_better),
}


def measure(match: Match, seed: int, jobs: int) -> Tally:
    players = [match.level] + [match.rival] * (match.seats - 1)
    games = play_games(players, PRESETS[match.rules], seed, match.games, jobs)
    return Tally([game.outcomes[0] for game in tqdm(games, total=match.games, leave=False)])


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the levels' strength and cost.")
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=" ".join(MATCHES))
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--budget", type=int, help="try hard on another budget, with no targets")
    args = parser.parse_args()
    if args.budget:
        search.BUDGET, args.jobs = args.budget, 1  # other processes would not see it
    if unknown := set(args.matches) - set(MATCHES):
        parser.error(f"unknown match {min(unknown)!r}: use {', '.join(MATCHES)}")

    print(
        "| Level | Against | Rules | Games | First | Last | Stalemate | CPU a decision | Target |"
    )
    print("|---|---|---|--:|--:|--:|--:|--:|---|")
    missed = False
    for name in args.matches or MATCHES:
        match = MATCHES[name]
        tally = measure(match, args.seed, args.jobs)
        verdict = "none" if args.budget else "met" if match.target(tally, match.seats) else "MISSED"
        missed |= verdict == "MISSED"
        print(
            f"| {match.level} | {match.seats - 1} {match.rival} | {match.rules} | {match.games:,} "
            f"| {tally.share(0)} | {tally.share(match.seats - 1)} "
            f"| {tally.placed(None) / match.games:.1%} | {tally.milliseconds:.2f} ms "
            f"| {verdict} |",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
