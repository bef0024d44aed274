"""The real bot while other games fill the queue for the channel route."""

import asyncio

import pytest

from danish.ui.delivery import Traffic
from tests.sent import EDIT, FOLLOW_UP, Watch

from .scene import begin, is_current, tables

TOKEN_LIFE = 900


@pytest.fixture
def crowd(monkeypatch):
    """Once called, a turn on the channel route takes this many seconds to come."""

    def crowd(wait):
        monkeypatch.setattr(Traffic, "crowded", True)
        monkeypatch.setattr(Traffic, "channel_request", lambda _: asyncio.sleep(wait))

    return crowd


async def test_an_old_table_moves_to_the_token_of_a_click(club, crowd):
    club.channel = await club.thread("slow")
    people = await begin(club, clock=86_400)
    await club.env.advance_time(TOKEN_LIFE)
    for person in people:
        await club.say(person, "hand")
    old, watch = club.table().id, Watch(club)
    crowd(0)
    for _ in range(4):
        await club.move(people)
        assert is_current(club)
    (table,) = tables(club)
    assert table.id != old
    assert not watch(EDIT)
    assert len(watch(FOLLOW_UP)) == 1


async def test_after_a_restart_a_click_does_not_wait_in_the_queue(club, crowd):
    people = await begin(club)
    old = club.table().id
    crowd(40)
    await club.restart()
    assert club.table().id == old and not club.alerts()
    await club.move(people)
    assert club.table().id != old and is_current(club)
