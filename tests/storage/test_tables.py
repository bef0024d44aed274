"""Saving lobbies and live games, in good times and bad."""

import asyncio
import logging
import sqlite3
from contextlib import closing, contextmanager

import pytest

from danish.storage import StorageError, Store, archive, servers, tables
from tests.storage.results import save_result

from .results import GUILD, query, result, saved_tables, standings_in


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def limit_disk(store, pages):
    await store._writer.execute_fetchall(f"PRAGMA max_page_count = {pages}")


async def test_a_save_is_visible_to_others_when_it_returns(store, path):
    await store.save_table(2, GUILD, "first")
    await store.save_table(1, GUILD, "più 🃏")
    await store.save_table(2, GUILD, "second")
    assert query(path, "SELECT game_id, document FROM tables") == [(1, "più 🃏"), (2, "second")]
    assert await store._writer.execute_fetchall("PRAGMA synchronous") == [(2,)]
    await store.write(tables.drop, 1)
    assert await saved_tables(store) == [(2, "second")]


async def test_saves_at_once_share_commits_and_keep_their_order(store):
    statements = []
    await store._writer.set_trace_callback(lambda sql: statements.append(sql.lstrip("- ")[:6]))
    await asyncio.gather(
        *(store.save_table(n % 100, GUILD, str(n)) for n in range(700)),
        store.write(tables.drop, 0),
        store.write(tables.drop, 1),
        store.save_table(1, GUILD, "again"),
    )
    assert await saved_tables(store) == [
        (1, "again"),
        *((n, str(600 + n)) for n in range(2, 100)),
    ]
    assert 0 < statements.count("INSERT") < 350
    # A trip to the writer's thread is a SELECT. There is one for each batch and each drop.
    assert statements.count("SELECT") == statements.count("INSERT") + 2


async def test_a_cancelled_or_odd_save_does_not_harm_those_beside_it(store, path):
    with locked(path):
        saves = [
            asyncio.create_task(store.save_table(n, GUILD, text))
            for n, text in enumerate(["a", "b", "half \ud83c", "d"])
        ]
        await asyncio.sleep(0.01)
        saves[0].cancel()
        saves[1].cancel()
    await asyncio.gather(*saves[2:])
    assert (await saved_tables(store))[-2:] == [(2, "half ?"), (3, "d")]


async def test_a_locked_database_refuses_a_whole_queue_at_once(store, path, monkeypatch):
    for module in ("connection", "tables"):
        monkeypatch.setattr(f"danish.storage.{module}.LOCK_TIMEOUT", 0.2)
    await store.save_table(1, GUILD, "before")
    with locked(path):
        writes = [
            w
            for _ in range(200)
            for w in (store.save_table(1, GUILD, "x"), store.write(tables.drop, 1))
        ]
        # If each waited its own turn, this would take 80 seconds.
        errors = await asyncio.wait_for(asyncio.gather(*writes, return_exceptions=True), 20)
        assert await saved_tables(store) == [(1, "before")]
    assert {error.cause for error in errors} == {"locked"}
    await store.save_table(1, GUILD, "after")
    assert await saved_tables(store) == [(1, "after")]


async def test_a_full_disk_changes_nothing_and_recovers(store, path):
    await store.save_table(1, GUILD, "before")
    await limit_disk(store, 1)
    game, big = result(1, [1, 2]), "x" * 50_000
    writes = (
        store.save_table(1, GUILD, big),
        store.save_table(2, GUILD, big),
        save_result(store, game, big),
    )
    errors = await asyncio.gather(*writes, return_exceptions=True)
    assert [error.cause for error in errors] == ["full"] * 3
    assert await saved_tables(store) == [(1, "before")]
    assert await store.read(archive.find, 1) is None
    assert not any(standings_in(path).values())

    await limit_disk(store, 10_000)
    await save_result(store, game, big)
    assert await store.read(archive.find, 1) == game


async def test_each_process_loads_only_its_own_shards(store):
    for game_id in range(6):
        await store.save_table(game_id, (1000 * 3 + game_id) << 22 | 12345, "{}")
    assert [game for game, _ in await saved_tables(store, [1], 3)] == [1, 4]
    assert [game for game, _ in await saved_tables(store, [0, 2], 3)] == [0, 2, 3, 5]
    assert len(await saved_tables(store, None, 3)) == 6


async def test_many_tables_load_once_each_though_some_are_set_aside_on_the_way(store):
    await asyncio.gather(*(store.save_table(n, n << 22, str(n)) for n in range(1400)))
    loaded = []
    for game_id, document in await saved_tables(store, [0], 2):
        loaded.append((game_id, document))
        if game_id % 100 == 98:
            await store.write(tables.set_aside, game_id, "unreadable")
    assert loaded == [(n, str(n)) for n in range(0, 1400, 2)]


async def test_an_unreadable_table_loads_and_can_be_set_aside_whole(store, path):
    await store.save_table(1, GUILD, "{}")
    query(path, "INSERT INTO tables VALUES (2, 5, CAST(x'ff00fe' AS TEXT))")
    assert [game for game, _ in await saved_tables(store)] == [1, 2]
    await store.write(tables.set_aside, 2, "not JSON")
    assert await saved_tables(store) == [(1, "{}")]
    assert query(path, "SELECT game_id, hex(document), reason FROM set_aside") == [
        (2, "FF00FE", "not JSON")
    ]


async def test_game_ids_rise_across_stores_and_restarts(store, path):
    other = await Store.open(path)
    ids = await asyncio.gather(*(each.write(tables.new_game_id) for each in (store, other) * 20))
    await other.close()
    await store.close()
    assert sorted(ids) == list(range(1, 41))
    again = await Store.open(path)
    assert await again.write(tables.new_game_id) == 41
    await again.close()


async def test_a_closed_store_refuses(store):
    await store.close()
    with pytest.raises(StorageError):
        await store.save_table(1, GUILD, "{}")


async def test_settings_and_seasons_belong_to_one_server(store):
    assert (await store.read(servers.settings, GUILD), await store.read(servers.season, GUILD)) == (
        {},
        1,
    )
    await store.write(servers.save_settings, GUILD, {"loser": "'); DROP TABLE servers; --"})
    assert await asyncio.gather(
        store.write(servers.new_season, GUILD, 1), store.write(servers.new_season, GUILD, 1)
    ) == [2, 2]
    assert await store.read(servers.settings, GUILD) == {"loser": "'); DROP TABLE servers; --"}
    assert (
        await store.read(servers.settings, GUILD + 1),
        await store.read(servers.season, GUILD + 1),
    ) == ({}, 1)


async def test_no_document_reaches_a_debug_log(store, caplog):
    caplog.set_level(logging.DEBUG)
    await store.save_table(1, GUILD, "hidden cards")
    await saved_tables(store)
    assert caplog.text
    assert "hidden cards" not in caplog.text
