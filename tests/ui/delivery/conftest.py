"""These tests count requests, and move the clock themselves."""

import pytest

from danish.app import create_bot
from danish.config import Config


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(Config(database=tmp_path / "danish.db", pace=0))


@pytest.fixture
def club(club):
    with club.env.held():
        yield club
