"""Tries and role holders that a database of schema 2 has on the day of its upgrade."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

from danish.storage import Store, daily, role_holders
from tests.releases.server import HERE
from tests.storage import results


async def test_todays_tries_and_the_role_holders_are_carried_over(tmp_path):
    path = shutil.copyfile(HERE / "1.1.0.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        (today,) = db.execute("SELECT date('now')").fetchone()
        for user_id, day in ((1, today), (2, "2020-01-01")):
            db.execute("INSERT INTO daily_results VALUES (?, ?, 'lost', 1, 1, 0)", [user_id, day])
        game_id, playing = db.execute(
            "SELECT game_id, user_id FROM private_games WHERE kind = 'daily'"
        ).fetchone()
        db.execute(
            "UPDATE tables SET document = json_set(document, '$.tags.daily', ?) WHERE game_id = ?",
            [today, game_id],
        )
        db.execute("INSERT INTO role_holders VALUES (7, 8, 9)")
    store, tried = await Store.open(path), set()
    for user_id in (1, 2, playing):
        await results.erase(store, user_id)
        if await store.read(daily.tried_before_erasure, user_id, date.fromisoformat(today)):
            tried.add(user_id)
    holders = await store.read(role_holders.on_server, 8)
    await store.close()
    assert tried == {1, playing} and holders == {(7, 9): False}
