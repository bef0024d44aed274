"""Labels, tags, and games that do not count."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from danish.names import tidy
from danish.storage import (
    Shards,
    Viewer,
    archive,
    history,
    people,
    personal,
    servers,
    upkeep,
)
from danish.storage.retention import GAME_RETENTION, SERVER_RETENTION
from tests.storage import results
from tests.storage.results import save_result

from .results import DAY, GUILD, NOW, finish, query, result, standings_in, standings_of

EVERY_SHARD = Shards.of(None, None)


async def test_a_label_is_unique_and_stays_until_its_person_renames(store):
    async def labels(*names):
        return [
            await store.write(people.take_label, GUILD, user, name)
            for user, name in enumerate(names, 1)
        ]

    assert await labels("Robin", "ROBIN", "Ｒo\u200dbin") == [
        "Robin",
        "ROBIN (2)",
        "Ｒo\u200dbin (3)",
    ]
    assert await labels("Rob", "robin") == ["Rob", "robin (2)"]
    assert await store.write(people.take_label, GUILD, 4, "Robin") == "Robin"
    assert await store.write(people.take_label, GUILD + 1, 2, "Robin") == "Robin"
    assert await store.write(people.take_label, None, 2, "Robin") == "Robin"
    at_once = await asyncio.gather(
        *(store.write(people.take_label, GUILD, user, "Élan") for user in (5, 6, 5))
    )
    assert sorted(set(at_once)) == ["Élan", "Élan (2)"]
    assert at_once[0] == at_once[2]


async def test_an_unchanged_label_is_not_written(store, path):
    for user in (1, 2):
        await store.write(people.take_label, GUILD, user, "Robin")
    query(path, "CREATE TRIGGER no BEFORE INSERT ON people BEGIN SELECT raise(FAIL, 'no'); END")
    assert await store.write(people.take_label, GUILD, 2, "Robin") == "Robin (2)"


@pytest.mark.parametrize(
    "name",
    ["Robin (2)", "Robin(2)", "Robin （２）", "Robin ⑵", "Robin ((2))", "Robin (\u200d2)\ufe0f"],
)
async def test_nobody_can_choose_a_number(store, name):
    assert await store.write(people.take_label, GUILD, 1, name) == "Robin 2"


def test_a_name_that_would_not_show_is_empty():
    invisible = "\u3164\u2800\u115f\u200b\u200d\u2065\ufe0f\u034f\u0301\u20dd\u180b\U000e0041"
    invisible += "\U000e0100\U000e0fff\U0001d159\u17b4\u00ad"
    assert [tidy(char * 3) for char in invisible] == [""] * len(invisible)
    assert tidy(invisible) == tidy("\u0301" * 32 + "a") == ""
    for name in ("❤️", "👩‍🚀", "e\u0301", "नमस्ते", "."):
        assert tidy(name) == name


async def test_finishing_a_game_does_not_undo_a_rename(store):
    for user in (1, 2):
        await store.write(people.take_label, GUILD, user, "Robin")
    await store.write(people.take_label, GUILD, 1, "Rob")
    game = await finish(store, [1, 2], names=["Robin", "Robin (2)"])
    assert (await store.read(archive.find, game.id)).record.names == ("Rob", "Robin (2)")


async def test_tags_are_kept_exported_and_indexed(store, path):
    tags = {"daily": "2026-12-26", "tournament": {"id": 3, "round": 1}, "id": "not the game's"}
    first = await finish(store, [1, "hard", 2], names=["a", "Ada", "b"], tags=tags, voided=True)
    other = await finish(store, [2, 1], guild_id=None, tags={"daily": "2026-12-26"})
    last = await finish(store, [1, 2], tags={"tournament": {"id": 4}, "series": {"id": 3}})
    assert await store.read(archive.find, first.id) == first
    assert (tags | {"id": first.id}).items() <= first.to_json().items()

    _, found = (await store.browse(history.history, Viewer(1, GUILD), None)).games
    assert (found.id, found.voided) == (first.id, True)
    assert [(seat.user_id, seat.name, seat.place) for seat in found.seats] == [
        (1, "a", 1),
        (None, "Ada", 2),
        (2, "b", 3),
    ]
    indexed = query(path, "SELECT id, name, value FROM game_tags JOIN games ON seq = game")
    assert sorted(indexed) == [
        (first.id, "daily", "2026-12-26"),
        (first.id, "id", "not the game's"),
        (first.id, "tournament", 3),
        (other.id, "daily", "2026-12-26"),
        (last.id, "series", 3),
        (last.id, "tournament", 4),
    ]


@pytest.mark.parametrize(
    "where", [{"counts": False}, {"private": True}, {"guild_id": None, "channel_id": None}]
)
async def test_a_game_that_does_not_count_is_unrated_and_expires(store, path, where):
    kept = await finish(store, [1, 2])
    before = standings_in(path)
    game = await finish(store, [1, 2], tags={"retry": {"id": 1, "move": 0}}, **where)
    await upkeep.recount(store, GUILD)
    assert standings_in(path) == before
    assert not game.rated and not await standings_of(store).rating_changes(game.id)

    await upkeep.purge_expired(store, {GUILD}, EVERY_SHARD, NOW + GAME_RETENTION - 1)
    assert await store.read(archive.find, game.id) == game
    await upkeep.purge_expired(store, {GUILD}, EVERY_SHARD, NOW + GAME_RETENTION)
    (server,) = (await store.browse(personal.export, 1))["servers"]
    assert [each["id"] for each in server["games"]] == [kept.id]
    assert query(path, "SELECT game FROM records UNION ALL SELECT game FROM game_tags") == [(1,)]
    # The next game takes the deleted one's place in the order, and still counts.
    assert await standings_of(store).rating_changes((await finish(store, [1, 2])).id)


async def test_such_a_game_outlives_its_server(store):
    await finish(store, [1, 2])
    game = await finish(store, [1, None, 2, "easy"], counts=False)
    for now in (NOW, NOW + SERVER_RETENTION):
        await upkeep.purge_expired(store, set(), EVERY_SHARD, now)
    assert await store.read(archive.find, game.id) == replace(game, guild_id=None, channel_id=None)
    listed = await store.browse(history.history, Viewer(2, None), 2)
    assert [each.id for each in listed.games] == [game.id]


async def test_a_finished_game_shows_that_a_server_is_in_use(store):
    await store.write(servers.mark_left, GUILD, NOW - SERVER_RETENTION + DAY)
    await save_result(store, result(1, [1, 2]), "{}")
    await upkeep.purge_expired(store, set(), EVERY_SHARD, NOW + DAY)
    assert await store.read(archive.find, 1)


async def test_erasing_clears_the_log_file_although_a_read_is_under_way(store, path):
    await finish(store, [1, 2], names=["zebedee", "bob"])
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        erasing = asyncio.create_task(results.erase(store, 1))
        await asyncio.wait([erasing], timeout=0.1)
        reader.execute("COMMIT")
        await erasing
    assert not any(b"zebedee" in file.read_bytes() for file in path.parent.iterdir())
