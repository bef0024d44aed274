import asyncio

import pytest

from tests import shortcuts

from .running import StillLoop


@pytest.fixture
def run(monkeypatch):
    """Runs a coroutine on a loop whose time stands still."""
    shortcuts.skip_disk_syncs(monkeypatch)
    shortcuts.think_in_threads(monkeypatch)
    with asyncio.Runner(loop_factory=StillLoop) as runner:
        yield runner.run
