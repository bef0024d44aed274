"""The server of the stored databases, and the script that makes one for a new release.

python -m tests.releases.server
"""

import asyncio
import json
import tempfile
from pathlib import Path
from unittest.mock import patch

from danish import __version__
from danish.storage import back_up
from tests.club import open_club

HERE = Path(__file__).parent
FIRST_ID = 10**18


def furnish(club):
    """The same server, channels and people every time, down to their ids."""

    def with_id(number, make, *args):
        with patch.object(club.env.backend, "snowflake", lambda: FIRST_ID + number):
            return make(*args)

    club.guild = club.env.create_guild(id=FIRST_ID)
    names = ("lobby", "swap", "play")
    channels = [with_id(n, club.guild.create_text_channel, x) for n, x in enumerate(names, 1)]
    users = [with_id(n, club.env.create_user, x) for n, x in enumerate(("ann", "bob", "cy"), 11)]
    return channels, [club.guild.add_member(user) for user in users]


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
            back_up(club.config.database, target)
            records = "".join(json.dumps(game.to_json()) + "\n" for game in club.finished())
            target.with_suffix(".jsonl").write_text(records, "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
