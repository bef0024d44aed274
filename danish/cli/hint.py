"""`danish hint`: the move that a computer would make next."""

import argparse
import sys
from random import Random

from danish.engine import IllegalMove, Record, apply
from danish.players import PLAYERS, choose

from .records import read_records


class NoMove(Exception):
    """The message says why a record has no next move."""


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "hint",
        help="print the move a computer would make next",
        description="Print the move that a computer would make next, one line for each record.",
        epilog='A game that is over, or holds an illegal move, gets "none" and exit status 1.',
    )
    parser.add_argument("file", metavar="FILE", help="one game record, or one a line")
    parser.add_argument(
        "--level", type=str.lower, choices=PLAYERS, default="hard", help="default: %(default)s"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="for its guesses (default: %(default)s)"
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    status = 0
    for number, record in enumerate(read_records(args.file), 1):
        try:
            print(_hint(record, args.level, args.seed), flush=True)
        except NoMove as error:
            # Still a line, so that the answers stay in step with the records.
            print("none", flush=True)
            print(f"Record {number} has no next move: {error}.", file=sys.stderr)
            status = 1
    return status


def _hint(record: Record, level: str, seed: int) -> str:
    state = record.start
    for index, move in enumerate(record.moves):
        try:
            state = apply(state, move)
        except IllegalMove:
            raise NoMove(
                f"move {index} ({move}) is illegal, and `danish replay` says why"
            ) from None
    if state.public.turn is None:
        raise NoMove("the game is over")
    # A fresh generator, so that an answer does not depend on the records before it.
    return str(choose(level, state.view(state.public.turn), Random(seed)))
