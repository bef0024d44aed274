"""The server of the stored databases, and the script that makes one for a new release.

python -m tests.releases.server
"""

import asyncio
import json
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from danish import __version__
from danish.daily import deals
from danish.storage import back_up
from tests.club import open_club
from tests.ui.solo.helpers import step

HERE = Path(__file__).parent
FIRST_ID = 10**18


def with_id(club, number, make, *args, **kwargs):
    with patch.object(club.env.backend, "snowflake", lambda: FIRST_ID + number):
        return make(*args, **kwargs)


def furnish(club):
    """The same server, channels and people every time, down to their ids."""

    club.guild = club.env.create_guild(id=FIRST_ID)
    names = ("lobby", "swap", "play")
    channels = [with_id(club, n, club.guild.create_text_channel, x) for n, x in enumerate(names, 1)]
    users = [
        with_id(club, n, club.env.create_user, x) for n, x in enumerate(("ann", "bob", "cy"), 11)
    ]
    return channels, [club.guild.add_member(user) for user in users]


def furnish_more(club):
    """What the kinds of game that 1.0.0 lacks are played in, and by whom."""
    make_channel, make_user = club.guild.create_text_channel, club.env.create_user
    names = ("palace", "vandtia", "guest", "night")
    channels = [with_id(club, n, make_channel, x) for n, x in enumerate(names, 21)]
    users = [with_id(club, n, make_user, x) for n, x in enumerate(("di", "ed", "flo", "gus"), 31)]
    return channels, [club.guild.add_member(user) for user in users]


async def play_more(club):
    (palace, vandtia, guest, night), people = furnish_more(club)
    di, ed, flo, gus = people

    async def begin(channel, **options):
        await club.lobby([di, ed], channel)
        await club.say(di, "start", channel, **options)
        for person in (di, ed):
            await club.say(person, "play", channel, move="ready")
        for _ in range(6):
            await club.move([di, ed], channel)

    await begin(vandtia, rules="vandtia")
    await club.finish([di, ed], vandtia, sensibly=True)
    await begin(vandtia, rules="vandtia")
    await begin(palace, rules="palace")
    with club.as_guests(di):
        await begin(guest)

    retry = f"review_retry:{club.finished()[-1].id}:4"
    await club.tap_stale(di, await club.say(di, "replay", palace), retry)
    with patch.multiple(deals, CANDIDATES=1, TRIALS=0):
        for person, kind in ((flo, "solo"), (gus, "daily")):
            await club.say(person, kind, palace)
            for _ in range(3):
                await step(club, person, palace)

    organiser = club.person("org", manage_events=True)
    await club.say(organiser, "tournament", night, rounds=1)
    await club.lobby(people, night)
    with patch.object(club.env.backend, "create_thread", thread_maker(club)):
        await club.say(organiser, "start", night)


def thread_maker(club):
    """Makes the tournament's one thread, always with the same id."""
    return partial(with_id, club, 25, club.env.backend.create_thread)


async def play(club):
    (lobby, swap, live), (ann, bob, cy) = furnish(club)
    boss = club.person("boss", manage_guild=True)
    for people in ([ann, bob], [ann, bob, cy]):
        await club.begin(people, live)
        if cy in people:
            await club.say(cy, "leave", live)
        await club.finish(people, live)
    await club.choose(boss, await club.say(boss, "settings", lobby), "ace_nine")
    await club.lobby([ann, cy], lobby, computers=1)
    await club.lobby([ann, bob], swap)
    await club.say(ann, "start", swap)
    await club.say(bob, "play", swap, move="ready")
    await club.begin([ann, bob], live, computers=1)
    for _ in range(10):
        await club.move([ann, bob], live)
    await club.say(cy, "join", live)


async def main():
    target = HERE / f"{__version__}.db"
    assert not target.exists(), "what a release stored never changes"
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "danish.db")) as club:
            await play(club)
            await play_more(club)
            back_up(club.config.database, target)
            records = "".join(json.dumps(game.to_json()) + "\n" for game in club.finished())
            target.with_suffix(".jsonl").write_text(records, "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
