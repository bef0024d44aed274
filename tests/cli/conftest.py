import logging
import os
from typing import NamedTuple
from unittest import mock

import discord
import pytest
import yarl

from danish.cli import main

from .discord_stub import serving
from .processes import environment


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def stub(monkeypatch):
    """Every test here has a Discord of its own, so that none can reach the real one."""
    with serving() as stub:
        monkeypatch.setattr(discord.http.Route, "BASE", stub.api)
        gateway = yarl.URL(stub.gateway)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield stub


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
