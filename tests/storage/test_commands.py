"""danish export, backup and rebuild, beside a store that is open."""

import asyncio
import json
import shutil
import threading

import pytest

from danish.cli import main
from danish.engine.record import Record
from danish.storage import Store, boards, connection, inspect_database, upkeep

from .results import GUILD, finish, query, saved_tables, standings_in, standings_of


@pytest.fixture
def danish(path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DANISH_DB", str(path))

    async def run(*args):
        code = await asyncio.to_thread(main, list(map(str, args)))
        return code, *capsys.readouterr()

    return run


async def test_export_prints_finished_games_as_records(store, danish):
    games = [
        await finish(store, [1, "hard", 2], names=["ann", "\x1b[2J\n", "più"], stand_in=(5,)),
        await finish(store, [1, None], guild_id=GUILD + 1, voided=True),
    ]
    await store.save_table(99, GUILD, "a live game")
    code, out, _ = await danish("export")
    assert code == 0
    assert out.isascii() and "\x1b" not in out
    first, second = map(json.loads, out.splitlines())
    assert Record.from_json(first).end() == games[0].record.end()
    assert [(s["name"], s["user_id"], s["level"], s["place"]) for s in first["seats"]] == [
        ("ann", "1", None, 1),
        ("\x1b[2J\n", None, "hard", 2),
        ("più", "2", None, 3),
    ]
    assert (first["guild_id"], first["stand_in"], first["rated"]) == (str(GUILD), [5], True)
    assert (first["ended_at"], second["rated"]) == ("2027-01-15T08:00:00+00:00", False)


async def test_export_skips_a_damaged_game_and_says_so(store, path, danish):
    for _ in range(3):
        await finish(store, [1, 2])
    query(path, "UPDATE records SET zipped_json = x'00' WHERE game = 2")
    code, out, err = await danish("export")
    assert (code, [json.loads(line)["id"] for line in out.splitlines()]) == (1, [1, 3])
    assert "game 2 is damaged" in err


@pytest.mark.parametrize("command", ["export", "rebuild", "backup copy.db"])
async def test_a_missing_database_is_named_and_not_created(path, danish, command):
    code, _, err = await danish(*command.split())
    assert code == 1
    assert f"no database at {path}" in err
    assert not path.parent.exists()


async def test_a_backup_of_a_busy_database_restores(store, path, tmp_path, danish):
    await finish(store, [1, 2])
    await store.save_table(1000, GUILD, "a live game")
    backup = asyncio.create_task(danish("backup", "copies/monday.db"))
    while not backup.done():
        await finish(store, [2, 1, 3])
    assert backup.result()[0] == 0
    assert [file.name for file in (tmp_path / "copies").iterdir()] == ["monday.db"]
    await store.close()

    path.unlink()
    shutil.copy(tmp_path / "copies/monday.db", path)
    restored = await Store.open(path)
    await standings_of(restored).update(GUILD)
    standings = standings_in(path)
    assert (1000, "a live game") in await saved_tables(restored)
    await upkeep.recount(restored, GUILD)
    assert standings_in(path) == standings, "its games and its standings are of one instant"
    await finish(restored, [4, 1])
    assert (await restored.browse(boards.board, GUILD, 4)).own.games == 1
    await restored.close()


async def test_a_backup_replaces_nothing_unasked(store, path, tmp_path, danish):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    for args in [(notes,), (tmp_path, "--force"), (path, "--force"), (f"{path}-wal", "--force")]:
        code, _, err = await danish("backup", *args)
        assert (code, err.startswith("No backup was made")) == (1, True)
    assert notes.read_text() == "mine"
    assert (await danish("backup", notes, "--force"))[0] == 0
    assert query(notes, "PRAGMA integrity_check") == [("ok",)]


async def test_rebuild_recomputes_every_server(store, path, danish):
    store.claim(None, None)
    for guild_id in (GUILD, GUILD + 1, GUILD):
        await finish(store, [1, 2, "easy"], guild_id=guild_id)
    right = standings_in(path)
    query(path, "DELETE FROM standings")
    code, out, _ = await danish("rebuild")
    assert (code, standings_in(path)) == (0, right)
    assert "servers: 2, finished games: 3" in out


async def test_rebuild_does_not_write_during_the_bots_turn(store, path, danish, monkeypatch):
    await finish(store, [1, 2])
    query(path, "DELETE FROM standings")
    monkeypatch.setattr(connection, "LOCK_TIMEOUT", 0.05)
    begun, done = threading.Event(), threading.Event()
    turn = asyncio.create_task(store._writer.run(lambda _: begun.set() or done.wait(60)))
    await asyncio.to_thread(begun.wait)
    code, _, err = await danish("rebuild")
    done.set()
    await turn
    assert code == 1 and "locked" in err and not standings_in(path)["standings"]


async def test_commands_that_only_read_make_no_checkpoint_beside_the_bot(store, path, danish):
    await finish(store, [1, 2])
    before = path.stat()
    assert (await danish("export"))[0] == (await danish("backup", "copy.db"))[0] == 0
    assert "finished games: 1" in inspect_database(path)
    assert path.stat().st_mtime_ns == before.st_mtime_ns
    await store.close()
    assert path.stat().st_mtime_ns != before.st_mtime_ns, "there was something to checkpoint"
