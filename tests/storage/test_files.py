"""Databases that must be refused, second copies, crashes and upgrades."""

import asyncio
import os
import re
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import PureWindowsPath
from random import Random

import pytest

from danish.storage import (
    StorageError,
    Store,
    UnusableDatabase,
    archive,
    files,
    inspect_database,
    schema,
    tables,
)
from danish.storage.connection import JobConnection, lock_file

from .results import finish, query, saved_tables

OTHER_COPY = """
import asyncio, itertools, json, pathlib, sys
from danish.storage import Store

async def main():
    store = await Store.open(pathlib.Path(sys.argv[1]))
    store.claim(*json.loads(sys.argv[2]))
    for move in itertools.count():
        await store.save_table(1, 1, f"{move:5000}")
        print(move, flush=True)
        await asyncio.sleep(0.002)

asyncio.run(main())
"""


@asynccontextmanager
async def other_copy(path, shards):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", OTHER_COPY, path, shards, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await process.stdout.readline()
        yield process
    finally:
        process.kill()
        await process.wait()


def scribble(path):
    data = bytearray(path.read_bytes())
    data[8192:16384] = b"\xa5" * 8192
    path.write_bytes(data)


def damage_an_unused_page(path):
    """Returns the file's bytes."""
    query(path, "CREATE TABLE padding (x)")
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'padding'")
    data = bytearray(path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = b"\xa5" * 4096
    path.write_bytes(data)
    return data


def replace_with_anothers(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


HARMS = {
    "text": (lambda path: path.write_text("my notes\n" * 100), "not a database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "corrupt"),
    "overwritten pages": (scribble, "corrupt"),
    "table gone": (lambda path: query(path, "DROP TABLE records"), "records is missing"),
    "newer": (lambda path: query(path, "PRAGMA user_version = 99"), "newer release"),
    "another's": (replace_with_anothers, "another program"),
}


@pytest.mark.parametrize("harm", HARMS)
async def test_a_bad_database_is_named_and_left_untouched(store, path, harm):
    await finish(store, [1, 2])
    await store.close()
    spoil, cause = HARMS[harm]
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(UnusableDatabase, match=cause):
        await Store.open(path)
    with pytest.raises(UnusableDatabase, match=cause):
        inspect_database(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_damaged_database_is_not_upgraded(path, monkeypatch):
    files.prepare(path)
    before = damage_an_unused_page(path)
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, "CREATE TABLE one (x);\n"])
    with pytest.raises(UnusableDatabase, match="corrupt"):
        files.prepare(path)
    assert path.read_bytes() == before


async def test_damage_anywhere_is_refused_or_harmless_to_opening(store, path):
    await finish(store, [1, 2])
    await store.close()
    sound, rng, refused = path.read_bytes(), Random(1), 0
    statements = [found.start() for found in re.finditer(b"CREATE ", sound)]
    for _ in range(150):
        data = bytearray(sound)
        # The header and the schema have the most ways to go wrong.
        in_schema = rng.choice(statements) + rng.randrange(60)
        start = rng.choice([rng.randrange(100), in_schema, rng.randrange(len(data) - 8)])
        data[start : start + 8] = rng.randbytes(8)
        path.write_bytes(data)
        try:
            inspect_database(path)
        except UnusableDatabase as error:
            refused += 1
            assert str(error).isprintable()
    assert refused > 40


@pytest.mark.skipif(os.name != "posix", reason="file size limits are Unix's")
async def test_a_disk_with_no_room_is_not_taken_for_corruption(store, path):
    await store.close()
    script = (
        "import pathlib, resource, sys; from danish.storage import inspect_database;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0));"
        "inspect_database(pathlib.Path(sys.argv[1]))"
    )
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, path, stderr=asyncio.subprocess.PIPE
    )
    _, errors = await process.communicate()
    assert b"has free space" in errors.splitlines()[-1]


async def test_a_path_that_cannot_hold_a_database_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UnusableDatabase, match="is not a folder"):
        await Store.open(tmp_path / "file" / "data" / "danish.db")
    with pytest.raises(UnusableDatabase, match="is a folder"):
        await Store.open(tmp_path)


@pytest.mark.parametrize("share", [r"\\nas\games", r"\\?\UNC\nas\games"])
def test_a_windows_network_path_is_named_as_one(share):
    with pytest.raises(UnusableDatabase, match=r"is on a network share.*local disk"):
        files.prepare(PureWindowsPath(share, "danish.db"))


@pytest.mark.parametrize("drive", ["Z:\\", "\\\\?\\Z:\\"])
def test_a_windows_drive_that_is_missing_is_named_as_one(drive):
    with pytest.raises(UnusableDatabase, match="Connect that drive"):
        files.prepare(PureWindowsPath(drive, "danish.db"))


def test_an_error_that_is_not_damage_is_not_called_corruption(path):
    files.prepare(path)
    with pytest.raises(UnusableDatabase, match="mode") as refusal, files.read_only(path):
        sqlite3.connect("file::memory:?mode=nonsense", uri=True)
    assert "corrupt or" not in str(refusal.value) and "afresh" not in str(refusal.value)


async def test_inspecting_creates_nothing(tmp_path, path):
    assert "will be created" in inspect_database(path)
    assert not list(tmp_path.iterdir())
    store = await Store.open(path)
    await finish(store, [1, 2])
    assert "finished games: 1" in inspect_database(path)
    await store.close()
    assert "finished games: 1" in inspect_database(path)
    assert set(path.parent.iterdir()) == {path, lock_file(path)}


@pytest.mark.skipif(os.name != "posix", reason="file modes are Unix's")
async def test_only_its_owner_can_read_the_database(store, path):
    assert {file.stat().st_mode & 0o077 for file in path.parent.iterdir()} == {0}


@pytest.mark.parametrize("attempt", range(4))
async def test_stores_that_start_together_create_one_database(path, attempt):
    stores = await asyncio.gather(*(Store.open(path) for _ in range(4)))
    assert sorted([await store.write(tables.new_game_id) for store in stores]) == [1, 2, 3, 4]
    for store in stores:
        await store.close()


async def test_a_new_connection_waits_while_another_has_the_whole_file(store, path):
    """As the last one to close has, for its checkpoint."""
    await store.close()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        asyncio.get_running_loop().call_later(0.1, other.close)
        async with JobConnection(path) as db:
            assert await db.run(schema.version_of) == len(schema.MIGRATIONS)


async def test_no_other_process_commits_between_a_commit_and_its_checkpoint(store, path):
    """SQLite's own write lock is free by then, which is the opening for its WAL-reset bug."""

    def commit_and_checkpoint(db):
        db.execute("UPDATE tables SET document = 'mine'")
        time.sleep(0.1)
        db.execute("PRAGMA wal_checkpoint").fetchall()
        return query(path, "SELECT document FROM tables")

    async with other_copy(path, "[[0], 2]"), asyncio.timeout(60):
        assert await store._writer.run(commit_and_checkpoint) == [("mine",)]
        while await saved_tables(store) == [(1, "mine")]:  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_a_stores_readers_cannot_write(store):
    for reader in (store.read, store.browse):
        with pytest.raises(StorageError, match="readonly"):
            await reader(lambda db: db.execute("DELETE FROM tables"))


async def test_a_second_copy_needs_other_shards_of_the_same_split(store, path):
    async with other_copy(path, "[[0, 1], 4]") as process:
        for shards in [(None, None), ([1, 2], 4), ([2], 3)]:
            with pytest.raises(UnusableDatabase, match=f"process {process.pid}.*shards 0,1 of 4"):
                store.claim(*shards)
        store.claim([2, 3], 4)
        await finish(store, [1, 2])
    # Killed, it holds nothing, and this process is no rival to itself.
    store.claim(None, None)


async def test_every_save_that_returned_survives_a_kill(path):
    async with other_copy(path, "[null, null]") as process:
        for _ in range(20):
            saved = await process.stdout.readline()
    *_, saved = (saved + await process.stdout.read()).split()
    store = await Store.open(path)
    ((_, document),) = await saved_tables(store)
    await store.close()
    assert int(document) - int(saved) in (0, 1)


async def test_an_open_store_does_not_keep_a_process_alive(path):
    script = (
        "import asyncio, pathlib, sys; from danish.storage import Store;"
        "store = asyncio.run(Store.open(pathlib.Path(sys.argv[1])))"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", script, path)
    assert await asyncio.wait_for(process.wait(), 60) == 0


@pytest.fixture
def migrations():
    released = list(schema.MIGRATIONS)
    yield schema.MIGRATIONS
    schema.MIGRATIONS[:] = released


async def test_each_migration_has_a_backup_and_is_all_or_nothing(store, path, migrations):
    game = await finish(store, [1, 2])
    await store.close()
    version = len(migrations)
    migrations += ["CREATE TABLE one (x);\n", "CREATE TABLE two (x);\nnonsense;\n"]
    with pytest.raises(UnusableDatabase):
        await Store.open(path)
    assert query(path, "PRAGMA user_version") == [(version + 1,)]
    assert query(path, "SELECT name FROM sqlite_master WHERE name IN ('one', 'two')") == [("one",)]
    for old in (version, version + 1):
        backup = path.with_name(f"danish.db.schema-{old}.bak")
        assert query(backup, "PRAGMA user_version") == [(old,)]
        assert query(backup, "SELECT id FROM games") == [(game.id,)]

    migrations[-1] = "CREATE TABLE two (x);\n"
    store = await Store.open(path)
    assert await store.read(archive.find, game.id) == game
    await store.close()


async def test_no_migration_runs_under_an_older_copy(path, migrations):
    async with other_copy(path, "[[0], 2]"):
        migrations.append("CREATE TABLE one (x);\n")
        with pytest.raises(UnusableDatabase, match="Another copy"):
            await Store.open(path)
    assert query(path, "PRAGMA user_version") == [(len(migrations) - 1,)]
