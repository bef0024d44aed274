"""How many moves a game takes, ordinary and quick, and how often it reaches overtime.

python -m benchmarks.length
"""

import argparse
import os
from math import ceil
from statistics import median

from danish.engine import DANISH
from danish.players.matches import play_games

SEED = 2026
SEATS = (2, 3, 4, 5, 8)


def cells(level: str, seats: int, quick: bool, games: int, jobs: int) -> str:
    played = list(play_games([level] * seats, DANISH.with_quick(quick), SEED, games, jobs))
    moves = sorted(len(game.record.moves) for game in played)
    overtime = sum(game.reached_overtime for game in played) / games
    return f"{median(moves):.0f} | {moves[ceil(0.99 * games) - 1]} | {overtime:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the length of games, in moves.")
    parser.add_argument("--baseline", type=int, default=400, help="its games for each figure")
    parser.add_argument("--normal", type=int, default=100, help="its games for each figure")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args()
    if min(args.baseline, args.normal) < 1:
        parser.error("each level needs at least 1 game")

    print("| Players | Seats | Median | p99 | Overtime | Quick: median | p99 | Overtime |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for level, games in (("baseline", args.baseline), ("normal", args.normal)):
        for seats in SEATS:
            ordinary, quick = (cells(level, seats, on, games, args.jobs) for on in (False, True))
            print(f"| `{level}` | {seats} | {ordinary} | {quick} |", flush=True)


if __name__ == "__main__":
    main()
