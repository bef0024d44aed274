"""What any release stored opens whole, and its games play on."""

import json
import shutil
from dataclasses import replace

import pytest

from danish import __version__
from danish.engine import PRESETS
from danish.engine.record import Record
from danish.games import document
from danish.storage import files
from danish.tournaments import steps
from tests.club import few_pictures
from tests.storage.results import query
from tests.ui.solo.helpers import play_out, saved

from .server import HERE, furnish, furnish_more, thread_maker

RELEASES = sorted(HERE.glob("*.db"))


def test_this_release_has_left_a_database():
    assert HERE / f"{__version__}.db" in RELEASES


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.stem)
def test_its_live_games_stand_where_their_records_lead(tmp_path, stored):
    path, documents = shutil.copyfile(stored, tmp_path / "old.db"), "SELECT document FROM tables"
    before = [json.loads(text) for (text,) in query(path, documents)]
    files.prepare(path)
    after = [document.read(text) for (text,) in query(path, documents)]
    assert any("record" in old for old in before)
    for old, game in zip(before, after, strict=True):
        assert game.state == (Record.from_json(old["record"]).end() if "record" in old else None)
        assert game.table.origin.tags == old.get("tags", {})
        assert getattr(game.table.origin, "seed", None) == old.get("seed")


@pytest.mark.parametrize("stored", RELEASES, ids=lambda path: path.stem)
async def test_it_opens_and_plays_on(club, tmp_path, stored):
    (lobby, swap, live), (ann, bob, cy) = furnish(club)
    club.config = replace(club.config, database=shutil.copyfile(stored, tmp_path / "old.db"))
    await club.restart()

    exported = list(map(json.loads, stored.with_suffix(".jsonl").read_text("utf-8").splitlines()))
    assert len(exported) == (2 if stored.stem == "1.0.0" else 3)
    for old, game in zip(exported, club.finished(), strict=True):
        assert old.items() <= game.to_json().items()
        assert Record.from_json(old).end().public.turn is None
    assert (await club.say(ann, "leaderboard", swap)).text.count("2 games") == 2
    assert (await club.services.settings.of(club.guild.id)).setup.rules == PRESETS["ace_nine"]

    assert "**cy**" in club.table(lobby).text
    await club.say(ann, "start", lobby)
    assert len(club.live(lobby).players) == 3

    await club.say(ann, "play", swap, move="ready")
    assert club.live(swap).phase == "play"

    assert club.live(live).move_count >= 10
    for person in (ann, bob):
        await club.say(person, "hand", live)
    await club.finish([ann, bob], live)
    assert len(club.finished()) == len(exported) + 1
    assert [player.user_id for player in club.live(live).people] == [cy.id]
    assert {player.user_id for player in club.live(live).missing} == {ann.id, bob.id}


@pytest.mark.parametrize("stored", RELEASES[1:], ids=lambda path: path.stem)
async def test_each_kind_of_game_that_came_after_the_first_release_plays_on(club, tmp_path, stored):
    furnish(club)
    (palace, vandtia, guest, night), (di, ed, flo, gus) = furnish_more(club)
    thread_maker(club)(night.id, "Table 1", club.env.bot.user.id)
    club.config = replace(club.config, database=shutil.copyfile(stored, tmp_path / "old.db"))
    await club.restart()

    async def finish(channel):
        assert club.live(channel).move_count >= 6
        for person in (di, ed):
            await club.say(person, "hand", channel)
        await club.finish([di, ed], channel, sensibly=True)
        return club.finished()[-1]

    for channel in (palace, vandtia):
        assert (await finish(channel)).record.start.public.rules == PRESETS[channel.name]
    with club.as_guests(di):
        assert (await finish(guest)).guild_id is None

    for person, kind in ((di, "retry"), (flo, "solo"), (gus, "daily")):
        table = saved(club.config.database, person, kind).table
        assert table.move_count
        await club.tap(person, await club.say(person, "hand", palace), f"hand:{table.id}")
        with few_pictures():
            await play_out(club, person, palace)
        assert (club.finished()[-1].id, club.finished()[-1].tags) == (table.id, table.origin.tags)

    (thread,) = night.threads
    for _ in ("the round", "the final"):
        people = [person for person in (di, ed, flo, gus) if club.live(thread).holds(person.id)]
        for person in people:
            await club.say(person, "play", thread, move="ready")
        await club.move_sensibly(people, thread)
        await club.as_bot(club.games.finish_with_stand_ins(club.live(thread).id))
        await club.env.advance_time(steps.BREAK_TIME + 1)
    assert club.services.tournaments.at(night.id) is None
    assert [game.tags["tournament"]["round"] for game in club.finished()[-2:]] == [1, 2]
