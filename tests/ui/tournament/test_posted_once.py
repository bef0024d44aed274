"""A post that arrived just before a crash is found again, however long the bot was down."""

from contextlib import contextmanager
from unittest.mock import patch

from danish.storage import StorageError
from danish.storage import tournaments as stored
from danish.tournaments import steps

from .test_calendar import announce, until


@contextmanager
def never_saved(name):
    add_post = stored.add_post

    def add(db, tournament_id, saved_as, discord_id):
        if saved_as.startswith(name):
            raise StorageError("failed")
        add_post(db, tournament_id, saved_as, discord_id)

    with patch.object(stored, "add_post", add):
        yield


async def test_the_reminder(club, night):
    start = await announce(night, 1, when="20m")
    with never_saved("reminder"):
        await club.restart(down_for=until(club, start - steps.REMINDER + 1))
        (first,) = night.posts("⏰")
    await club.restart(down_for=1200)
    assert [each.id for each in night.posts("⏰")] == [first.id]
    await night.manage("Call it off", "Call it off")
    assert not night.posts("⏰")


async def test_the_last_word(club, night):
    await announce(night, 0)
    with never_saved("ending"):
        await night.manage("Call it off", "Call it off")
        before = [each.id for each in club.messages()]
    await club.restart(down_for=1200)
    assert [each.id for each in club.messages()] == before and len(before) == 2
