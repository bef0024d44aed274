"""What any release stored opens whole, and its games play on."""

import json
import shutil
from dataclasses import replace

import pytest

from danish import __version__
from danish.engine import PRESETS
from danish.engine.record import Record
from danish.games import document
from tests.storage.results import query

from .server import HERE, furnish

RELEASES = sorted(HERE.glob("*.db"))


def test_this_release_has_left_a_database():
    assert HERE / f"{__version__}.db" in RELEASES


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.stem)
def test_its_live_games_stand_where_their_records_lead(tmp_path, stored):
    rows = query(shutil.copyfile(stored, tmp_path / "old.db"), "SELECT document FROM tables")
    begun = [text for (text,) in rows if "record" in json.loads(text)]
    assert begun
    for text in begun:
        assert document.read(text).state == Record.from_json(json.loads(text)["record"]).end()


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.stem)
async def test_it_opens_and_plays_on(club, tmp_path, stored):
    (lobby, swap, live), (ann, bob, cy) = furnish(club)
    club.config = replace(club.config, database=shutil.copyfile(stored, tmp_path / "old.db"))
    await club.restart()

    exported = list(map(json.loads, stored.with_suffix(".jsonl").read_text("utf-8").splitlines()))
    assert len(exported) == 2
    for old, game in zip(exported, club.finished(), strict=True):
        assert old.items() <= game.to_json().items()
        assert Record.from_json(old).end().public.turn is None
    assert (await club.say(ann, "leaderboard", swap)).text.count("2 games") == 2
    assert (await club.games.settings.of(club.guild.id)).setup.rules == PRESETS["ace_nine"]

    assert "**cy**" in club.table(lobby).text
    await club.say(ann, "start", lobby)
    assert len(club.live(lobby).players) == 3

    await club.say(ann, "play", swap, move="ready")
    assert club.live(swap).phase == "play"

    assert club.live(live).move_count >= 10
    for person in (ann, bob):
        await club.say(person, "hand", live)
    await club.finish([ann, bob], live)
    assert len(club.finished()) == 3
    assert [player.user_id for player in club.live(live).players] == [cy.id]
