"""`danish doctor`: check an installation, changing nothing, and say how to mend each fault."""

import argparse
import asyncio
import logging
import os
import platform
from pathlib import Path

from danish import __version__
from danish.config import Config, ConfigError

from .envfile import PORTAL, load_env, read_token
from .logs import start_logging

DISCORD_TIMEOUT = 20  # seconds for all that is asked of Discord


class Report:
    def __init__(self) -> None:
        self.faults = 0

    def ok(self, subject: str, text: str) -> None:
        self._say("ok", subject, text)

    def note(self, subject: str, text: str) -> None:
        self._say("note", subject, text)

    def fault(self, subject: str, text: object) -> None:
        self.faults += 1
        self._say("FAULT", subject, str(text))

    def _say(self, verdict: str, subject: str, text: str) -> None:
        print(f"{verdict:<7}{subject:<10}" + text.replace("\n", "\n" + " " * 17), flush=True)


def add_parser(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "doctor",
        help="check the settings, the database, the token and the commands",
        description="Check the settings, the database, the token and the commands that Discord "
        "has, and say how to fix each fault. It changes nothing, and the bot may be running. "
        "Exits 1 if there is a fault.",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    print(f"Danish {__version__} on Python {platform.python_version()}")
    report = Report()
    _check_env_file(report)
    if config := _check_settings(report):
        _check_database(report, config.database)
    try:
        token = read_token()
    except ConfigError as error:
        report.fault("Token", error)
    else:
        start_logging(logging.ERROR, token)
        asyncio.run(_check_discord(report, token))
    print(f"Faults to fix: {report.faults}." if report.faults else "No faults found.")
    return 1 if report.faults else 0


def _check_env_file(report: Report) -> None:
    try:
        path = load_env()
    except ConfigError as error:
        report.fault(".env", error)
        return
    if path is None:
        report.note(".env", f"None in {Path.cwd()} or above it, so only the environment counts.")
    elif os.name == "posix" and path.stat().st_mode & 0o004:
        report.note(".env", f"Every user of this machine can read it.\nRun: chmod 600 {path}")
    else:
        report.ok(".env", str(path))


def _check_settings(report: Report) -> Config | None:
    try:
        config = Config.from_environment()
    except ConfigError as error:
        report.fault("Settings", error)
        return None
    report.ok("Settings", "All valid.")
    if config.privacy_url is None:
        report.note(
            "Privacy",
            "Discord requires every app to link a privacy notice.\n"
            "Publish docs/privacy.md, and set DANISH_PRIVACY_URL to its address.",
        )
    return config


def _check_database(report: Report, path: Path) -> None:
    from danish.storage import StorageError, UnusableDatabase, inspect_database

    try:
        report.ok("Database", inspect_database(path))
    except (StorageError, UnusableDatabase) as error:
        report.fault("Database", error)


async def _check_discord(report: Report, token: str) -> None:
    import discord

    from danish.app import command_names

    from .connection import explain, invite_link

    try:
        async with (
            asyncio.timeout(DISCORD_TIMEOUT),
            discord.Client(intents=discord.Intents()) as client,
        ):
            await client.login(token)
            report.ok("Token", f"Discord knows it as {client.user}.")
            app = await client.application_info()
            commands = await discord.app_commands.CommandTree(client).fetch_commands()
    except Exception as error:
        if not (advice := explain(error)):
            raise
        report.fault("Discord", advice)
        return

    page = f"{PORTAL}/{app.id}"
    if app.interactions_endpoint_url:
        report.fault(
            "App",
            "Discord sends commands to a web address, and not to the bot.\n"
            f"Clear Interactions Endpoint URL at {page}/information",
        )
    if app.bot_require_code_grant:
        report.fault(
            "App",
            f"The invite link cannot work.\nSwitch off Requires OAuth2 Code Grant at {page}/bot",
        )
    _check_commands(report, set(command_names()), {command.name for command in commands})
    say = report.ok if app.approximate_guild_count else report.note
    say("Servers", f"About {app.approximate_guild_count}. To add one:\n{invite_link(app.id)}")


def _check_commands(report: Report, ours: set[str], registered: set[str]) -> None:
    faults = [
        f"{cause}: {' '.join(f'/{name}' for name in sorted(names))}"
        for cause, names in (("Not registered", ours - registered), ("Not ours", registered - ours))
        if names
    ]
    if faults:
        fix = "Start the bot with `danish run`, and let no other program use this token."
        report.fault("Commands", "\n".join([*faults, fix]))
    else:
        report.ok("Commands", f"All {len(ours)} are registered.")
