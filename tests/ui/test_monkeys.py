"""People who press anything, at any time. The test's id is the seed."""

from random import Random

import pytest

from danish.games import document
from tests.storage.results import saved_tables

COMMANDS = ["join"] * 4 + ["start", "start", "hand", "table", "hint", "leave", "stop", "rules"]
STEPS = 130


async def misbehave(club, people, rng):
    person, roll = rng.choice(people), rng.random()
    if roll < 0.03:
        await club.restart()
    elif roll < 0.10:
        await club.env.advance_time(rng.choice([21, 61, 61, 130]))
    elif roll < 0.15:
        await person.send(club.channel, "ciao")
    elif roll < 0.35:
        await club.say(person, rng.choice(COMMANDS))
    elif roll < 0.50:
        moves = ["ready", "ready", "take", "flip", "2", "9", "K", "aim a"]
        await club.say(person, "play", move=rng.choice(moves))
    elif messages := [m for m in club.messages(person)[-4:] if m.controls]:
        message = rng.choice(messages)
        control = rng.choice([part for part in message.controls if not part.get("disabled")])
        if "options" in control:
            value = rng.choice(control["options"])["value"]
            result = await person.select(message.handle, [value], custom_id=control["custom_id"])
            assert result.acknowledged
        else:
            await club.tap(person, message, control["custom_id"])


@pytest.mark.parametrize("seed", range(3))
async def test_every_tap_is_answered_disk_agrees_and_the_channel_comes_free(club, seed):
    rng, people = Random(seed), club.people(3)
    for _ in range(STEPS):
        await misbehave(club, people, rng)
        saved = [document.read(text).table for _, text in await saved_tables(club.services.store)]
        assert saved == sorted(club.games.tables(), key=lambda table: table.id)
    for _ in range(60):
        await club.env.advance_time(120)
    assert not club.games.tables()
    # Word that a seat was removed is left for its owner to find.
    assert [alert.text for alert in club.alerts() if "was removed" not in alert.text] == []
