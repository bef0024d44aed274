"""`danish export`: every finished game, as one record a line."""

import argparse
import json
import sys

from danish.config import Config


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    subparsers.add_parser(
        "export",
        help="print every finished game, one record a line",
        description="Print every finished game in the database as one JSON record a line, "
        "oldest first. The bot may be running.",
        epilog="The records hold players' names and Discord ids: keep them as private as the "
        "database.",
    )


def run(args: argparse.Namespace) -> int:
    from danish.storage import FinishedGame, every_game

    status = 0
    for game in every_game(Config.from_environment().database):
        if isinstance(game, FinishedGame):
            print(json.dumps(game.to_json()))
        else:
            print(f"Skipped: {game.detail}. A backup may still hold it.", file=sys.stderr)
            status = 1
    return status
