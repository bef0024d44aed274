import gc
import logging

import pytest

from danish.app import create_bot
from danish.config import Config
from danish.storage import files
from tests import shortcuts
from tests.club import Club
from tests.still import StillEnv

# SimCord keeps a copy of every request, and Python would walk them all again and again.
gc.set_threshold(50_000, 20, 20)


def pytest_collection_modifyitems(items):
    """Tests that wait for real start first, or one worker would finish them while others idle."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/wire/"))


def pytest_collection_finish():
    """What has been imported stays to the end, so no collection of garbage need look at it."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def quick_simcord():
    with pytest.MonkeyPatch.context() as monkeypatch:
        shortcuts.speed_up_simcord(monkeypatch)
        shortcuts.prepare_commands_once(monkeypatch)
        yield


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "danish.db"
    files.prepare(path)
    return path


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(Config(database=tmp_path / "danish.db"))


@pytest.fixture
async def simcord_env(simcord_bot, empty_database, monkeypatch):
    """As SimCord's own fixture, for a bot that has been started once before."""
    shortcuts.skip_disk_syncs(monkeypatch)
    shortcuts.think_in_threads(monkeypatch)
    env = StillEnv(simcord_bot)
    shortcuts.already_installed(env, empty_database)
    await env.start()
    yield env
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def club(simcord_env, caplog):
    """The real bot on SimCord and a real database. An error in its log fails the test."""
    club = Club(simcord_env, simcord_env.bot.config, seed=0)
    club.expected_errors = False
    yield club
    await club.as_bot(club.env.bot.close_services())
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert club.expected_errors or not errors


@pytest.fixture
def held(club):
    """No time passes in this test but by `advance_time`."""
    with club.env.held():
        yield
