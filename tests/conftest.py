import logging

import pytest

from tests.club import open_club


@pytest.fixture
async def club(tmp_path, caplog):
    """The real bot on SimCord and a real database. An error in its log fails the test."""
    async with open_club(tmp_path / "danish.db") as club:
        club.expected_errors = False
        yield club
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert club.expected_errors or not errors
