import asyncio
import logging
import os
from threading import Thread
from typing import NamedTuple
from unittest import mock

import discord
import pytest
import yarl

from danish.cli import main
from tests.wire import Discord

from .processes import environment


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def wire(monkeypatch, tmp_path_factory):
    """Every test here has a Discord of its own, so that none can reach the real one.

    It runs in a thread, since a command runs its own event loop.
    """
    wire, loop = Discord(tmp_path_factory.mktemp("wire"), limits=False), asyncio.new_event_loop()
    loop.run_until_complete(wire.__aenter__())
    thread = Thread(target=loop.run_forever)
    thread.start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{wire.port}/api")
    gateway = yarl.URL(wire.gateway.url)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    yield wire
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.run_until_complete(wire.__aexit__())
    loop.close()


@pytest.fixture(autouse=True)
def fresh_machine(tmp_path, monkeypatch):
    """An empty folder and no settings. What a command does to the process is undone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    levels = {name: logging.getLogger(name).level for name in ("", "danish", "cogs")}
    with mock.patch.dict(os.environ, environment(), clear=True):
        yield
    logging.captureWarnings(False)
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)


@pytest.fixture
def danish(capsys):
    """Run the command in this process."""
    return lambda *args: Outcome(main([str(arg) for arg in args]), *capsys.readouterr())
