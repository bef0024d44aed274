"""Standings and history outside a server."""

import pytest

from .helpers import listed


@pytest.fixture
def dm(club):
    async def dm(person, command, **options):
        return club._answer(await person.user.slash(command, **options))

    return dm


async def test_history_and_replay_show_your_own_games_from_everywhere(club, record, dm):
    ann, bob = club.people(2)
    assert "no finished game of yours" in (await dm(ann, "history")).text
    nowhere = {"guild_id": None, "channel_id": None}
    own = [
        await record(ann, bob),
        await record(bob, ann, guild_id=None, channel_id=77),
        await record(ann, "hard", private=True, **nowhere),
    ]
    others = [await record(bob, "easy"), await record(bob, "easy", private=True, **nowhere)]
    assert listed(await dm(ann, "history")) == [game.id for game in reversed(own)]
    assert f"Game #{own[-1].id}" in (await dm(ann, "replay")).text
    for game in own:
        assert (await dm(ann, "replay", game=str(game.id))).pictures
    for game in others:
        assert "no finished game" in (await dm(ann, "replay", game=str(game.id))).text
    assert len(await ann.user.autocomplete("replay", "game", "")) == 3
    assert "Your data" in (await dm(ann, "privacy")).text


async def test_stats_in_a_dm_are_your_solo_record(club, record, dm):
    ann = club.person("ann")
    assert "no solo game yet" in (await dm(ann, "stats")).text
    await record(ann, "hard", private=True, guild_id=None, channel_id=None)
    assert "Against Hard: **1–0**" in (await dm(ann, "stats")).text
