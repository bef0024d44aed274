"""A large database is played on while it is checked, and a corrupt one is never written to."""

import asyncio
import logging
import threading

import pytest

from danish.storage import Store, UnusableDatabase, files
from danish.storage.connection import lock_file

from .results import GUILD, finish, query, saved_tables


@pytest.fixture(autouse=True)
async def large(store, path, monkeypatch):
    await finish(store, [1, 2])
    await store.close()
    query(path, "CREATE TABLE padding (x)")
    monkeypatch.setattr(files, "LARGE_FILE", 0)


@pytest.fixture
def go_on(monkeypatch):
    """The check of the pages waits for this event, as if it were slow."""
    event, check = threading.Event(), files.check_pages
    monkeypatch.setattr(files, "check_pages", lambda *args: event.wait(60) and check(*args))
    yield event
    event.set()


def spoil(path):
    """Damage a page that no game reads. Returns the file's bytes."""
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'padding'")
    data = bytearray(path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xa5" * 4096
    path.write_bytes(data)
    return data


async def play(store):
    """Write more than SQLite would leave in its log, and erase someone, which empties the log."""
    await store.save_table(7, GUILD, "x" * 5_000_000)
    await store.save_table(7, GUILD, "a move")
    await store.erase(1)


async def test_play_starts_before_the_check_and_reaches_the_file_after_it(path, go_on, caplog):
    caplog.set_level(logging.INFO, "danish")
    before, store = path.read_bytes(), await Store.open(path, check_later=True)
    await play(store)
    assert path.read_bytes() == before
    go_on.set()
    async with asyncio.timeout(60):
        while path.with_name("danish.db-wal").stat().st_size:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    assert b"a move" in path.read_bytes() and "passed its check" in caplog.text
    await store.check.guard(store.save_table(8, GUILD, "later"))
    await store.close()
    assert set(path.parent.iterdir()) == {path, lock_file(path)} and b"later" in path.read_bytes()


async def test_a_failed_check_ends_play_and_the_next_start_is_refused(path, go_on):
    sound, before = path.read_bytes(), spoil(path)
    store = await Store.open(path, check_later=True)
    await play(store)
    go_on.set()
    with pytest.raises(UnusableDatabase, match=r"corrupt.*-wal"):
        await store.check.guard(asyncio.sleep(60))
    await store.close()
    with pytest.raises(UnusableDatabase, match="corrupt"):
        await Store.open(path, check_later=True)
    assert path.read_bytes() == before

    for file in path.parent.glob("*-[ws][ah][lm]"):
        file.unlink()
    path.write_bytes(sound)
    await (await Store.open(path, check_later=True)).close()
    assert set(path.parent.iterdir()) == {path, lock_file(path)}


async def test_stopping_before_the_check_ends_loses_no_move_and_writes_nothing(path, monkeypatch):
    endless = "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT count(*) FROM n"
    monkeypatch.setattr(files, "check_pages", lambda db, _: db.execute(endless))
    before = spoil(path)
    for earlier in (False, True):
        store = await Store.open(path, check_later=True)
        assert ((7, "a move") in await saved_tables(store)) == earlier
        await play(store)
        await store.close()
        assert path.read_bytes() == before and not files.failure_marker(path).exists()


async def test_an_upgrade_waits_for_the_whole_check(path, monkeypatch):
    before = spoil(path)
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, "CREATE TABLE one (x);\n"])
    with pytest.raises(UnusableDatabase, match="corrupt"):
        await Store.open(path, check_later=True)
    assert path.read_bytes() == before
