"""`danish run`: the bot on Discord."""

import argparse
import logging
import os
import sys

from danish import __version__
from danish.config import Config

from .envfile import misspelling, read_token
from .event_loop import run_loop
from .logs import start_logging
from .stopping import until_stopped

log = logging.getLogger(__name__)


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    subparsers.add_parser(
        "run",
        help="run the bot on Discord",
        description="Run the bot on Discord until Ctrl-C, and print its invite link. "
        "It needs DISCORD_TOKEN, from the environment or from a file named .env.",
    )


def run(args: argparse.Namespace) -> int:
    config, token = Config.from_environment(), read_token()
    start_logging(config.log_level, token)
    for advice in filter(None, map(misspelling, os.environ)):
        log.warning("In the environment, %s", advice)

    from danish.storage import StorageError, UnusableDatabase

    from .connection import explain

    try:
        run_loop(_serve(config, token))
    except (StorageError, UnusableDatabase):
        raise
    except Exception as error:
        if explanation := explain(error):
            log.debug("The connection failed", exc_info=True)
            print(explanation, file=sys.stderr)
        else:
            # Python's own report would not be redacted.
            log.exception("The bot stopped on an unexpected error")
        return 1
    return 0


async def _serve(config: Config, token: str) -> None:
    from danish.app import create_bot
    from danish.ui.core.invite import invite_link

    from .sign_ins import wait_for_allowance

    bot = create_bot(config)

    async def connect() -> None:
        await bot.login(token)
        log.info("Danish %s is signed in as %s", __version__, bot.user)
        print(f"To add the bot to a server, open {invite_link(bot)}", flush=True)
        await wait_for_allowance(bot, config.shard_count)
        await bot.connect()

    await until_stopped(connect(), bot.close)
