"""`danish simulate`: computers against each other."""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import TextIO

from tqdm import tqdm

from danish.engine import DANISH, MAX_SEATS, MIN_SEATS, PRESETS, BadCode, Rules, read_code
from danish.players import PLAYERS
from danish.players.matches import Tally, play_games


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "simulate",
        help="play computers against each other",
        description="Play computers against each other, and report their places and speed.",
    )
    parser.add_argument(
        "--players",
        type=_players,
        default="baseline,baseline",
        metavar="A,B",
        help=f"{MIN_SEATS} to {MAX_SEATS} of {', '.join(PLAYERS)} (default: %(default)s)",
    )
    parser.add_argument(
        "--games", type=_positive, default=100, metavar="N", help="how many (default: %(default)s)"
    )
    parser.add_argument(
        "--seed", type=int, metavar="S", help="the same seed plays the same games (default: random)"
    )
    parser.add_argument(
        "--rules",
        type=_rules,
        default=DANISH,
        metavar="JSON",
        help=f'a rule set such as \'{{"jokers": "none"}}\', a rule code from /rules, '
        f"or one of {', '.join(PRESETS)}",
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="play quick games of those rules: a short stock, and the first player out ends it",
    )
    parser.add_argument(
        "--records", type=Path, metavar="FILE", help="write each game's record here, one a line"
    )
    parser.add_argument(
        "--jobs",
        type=_positive,
        default=os.cpu_count() or 1,
        metavar="N",
        help="how many processes (default: one a core)",
    )


def run(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        try:
            records = args.records and stack.enter_context(args.records.open("w", encoding="utf-8"))
        except OSError as error:
            print(
                f"Cannot write {args.records}: {error.strerror}. Give --records another file.",
                file=sys.stderr,
            )
            return 2
        _simulate(args, records)
    return 0


def _simulate(args: argparse.Namespace, records: TextIO | None) -> None:
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    tallies = [Tally() for _ in args.players]
    rules = args.rules.with_quick(True) if args.quick else args.rules
    moves = overtimes = 0
    started = perf_counter()
    games = play_games(args.players, rules, seed, args.games, args.jobs)
    for game in tqdm(games, total=args.games, unit="game", leave=False):
        moves += len(game.record.moves)
        overtimes += game.reached_overtime
        for tally, outcome in zip(tallies, game.outcomes, strict=True):
            tally.outcomes.append(outcome)
        if records:
            print(json.dumps(game.record.to_json()), file=records)
    seconds = perf_counter() - started

    print(f"Games: {args.games:,}   Seed: {seed}   Reached overtime: {overtimes:,}\n")
    _print_table(args.players, tallies)
    print("\nBrackets hold 95% confidence intervals.")
    print(
        f"{moves:,} moves in {seconds:.1f} s: "
        f"{args.games / seconds:,.1f} games and {moves / seconds:,.0f} moves a second."
    )


def _print_table(players: Sequence[str], tallies: Sequence[Tally]) -> None:
    places = range(len(players))
    rows = [("player", "first", "last", "CPU a decision", f"games in places 1-{len(players)}")]
    for player, tally in zip(players, tallies, strict=True):
        counts = " ".join(str(tally.placed(place)) for place in places)
        cost = f"{tally.milliseconds:.2f} ms"
        rows.append((player, tally.share(0), tally.share(places[-1]), cost, counts))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _players(text: str) -> list[str]:
    players = text.lower().replace(",", " ").split()
    for player in players:
        if player not in PLAYERS:
            raise argparse.ArgumentTypeError(f"unknown player {player!r}: use {', '.join(PLAYERS)}")
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise argparse.ArgumentTypeError(
            f"name {MIN_SEATS} to {MAX_SEATS} players, such as hard,baseline"
        )
    return players


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _rules(text: str) -> Rules:
    if preset := PRESETS.get(text.strip().lower()):
        return preset
    try:
        data = read_code(text).to_json() if text[:1].isalpha() else json.loads(text)
    except (ValueError, RecursionError) as error:
        if isinstance(error, BadCode) and error.newer:
            raise argparse.ArgumentTypeError("that code needs a newer release") from None
        raise argparse.ArgumentTypeError(
            f'{text!r:.60} is neither JSON, such as \'{{"jokers": "none"}}\', '
            f"nor a rule code, nor one of {', '.join(PRESETS)}"
        ) from None
    try:
        return Rules.from_json(data)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
