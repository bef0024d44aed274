"""Schema 1's history, as release 1.0.0 left it, under today's schema."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from danish.storage import (
    Shards,
    Store,
    Viewer,
    boards,
    history,
    people,
    personal,
    preferences,
    profiles,
    upkeep,
)
from tests.releases.server import FIRST_ID, HERE

from .results import finish, query, standings_in, standings_of

ANN, BOB, CY = (FIRST_ID + number for number in (11, 12, 13))


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(HERE / "1.0.0.db", tmp_path / "old.db")


@pytest.fixture
async def upgrade(old):
    stores = []

    async def upgrade():
        stores.append(store := await Store.open(old))
        await standings_of(store).catch_up(Shards.of(None, None))
        return store

    yield upgrade
    await stores[0].close()


async def test_its_standings_are_unchanged_and_go_on(old, upgrade):
    before = standings_in(old)
    store = await upgrade()
    assert standings_in(old) == before
    await upkeep.recount(store, FIRST_ID)
    assert standings_in(old) == before
    listed = await store.browse(history.history, Viewer(CY, FIRST_ID), None)
    assert [[seat.name for seat in game.seats] for game in listed.games] == [
        ["ann", "cy", "bob"],
        ["ann", "bob"],
    ]
    await finish(store, [ANN, BOB], guild_id=FIRST_ID)
    assert (await store.browse(profiles.profile, FIRST_ID, ANN, ANN)).career.games == 3


async def test_its_games_are_exported_with_their_start_unless_damaged(old, upgrade):
    query(old, "UPDATE records SET zipped_json = x'00' WHERE game = 2")
    (server,) = (await (await upgrade()).browse(personal.export, ANN))["servers"]
    exported = json.loads((HERE / "1.0.0.jsonl").read_text("utf-8").splitlines()[0])
    assert [game["started_at"] for game in server["games"]] == [exported["started_at"], None]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Élan", "élan", "ÉLAN"], ["Élan", "élan (2)", "ÉLAN (3)"]),
        (["Robin (2)", "Robin", "Robin"], ["Robin 2", "Robin", "Robin (2)"]),
        (["\ufe0f", "\u0301", "cy"], ["?", "? (2)", "cy"]),
    ],
)
async def test_its_namesakes_get_labels_that_last(old, upgrade, names, labels):
    users = [user for (user,) in query(old, "SELECT user_id FROM people ORDER BY id")]
    for user, name in zip(users, names, strict=True):
        query(old, f"UPDATE people SET name = '{name}' WHERE user_id = {user}")
    store = await upgrade()
    rows = (await store.browse(boards.board, FIRST_ID, ANN)).rows
    assert {row.user_id: row.name for row in rows} == dict(zip(users, labels, strict=True))
    assert await store.write(people.take_label, FIRST_ID, users[1], names[1]) == labels[1]
    assert await store.write(people.take_label, FIRST_ID, 1, names[2]) not in labels


async def test_a_game_against_two_computers_of_a_level_is_recounted_as_one(old, upgrade):
    ann = f"(SELECT id FROM people WHERE user_id = {ANN})"
    query(
        old, f"UPDATE seats SET person = NULL, level = 'normal' WHERE game = 2 AND person != {ann}"
    )
    query(old, f"INSERT INTO rivals SELECT id, {ann}, 'normal', 1, 1, 0 FROM books")
    store = await upgrade()
    assert (await store.browse(profiles.profile, FIRST_ID, ANN, ANN)).computers == (
        ("normal", 0, 1, 0),
    )


async def test_an_option_that_was_on_in_schema_2_stays_on(old, upgrade):
    shutil.copyfile(HERE / "1.1.0.db", old)
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("INSERT OR IGNORE INTO auto_play VALUES (?)", (ANN,))
    store = await upgrade()
    assert await store.read(preferences.read, ANN) == preferences.Preferences(auto_play=True)
