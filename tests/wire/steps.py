"""Steps that several tests take."""

from danish.ui.widgets.names import escape

from .audit import saved
from .party import Party


async def begun(discord, size=2, **where):
    party = Party(discord, size, patience=60, **where)
    await party.begin()
    await shown(party)
    return party


async def shown(party):
    """Wait for the table to catch up with the database."""
    live = saved(party)
    pile = len(live.public.pile)
    facts = (
        repr(f"**{escape(live.players[live.mover].name)}** to play")[1:-1],
        f"Pile ({pile})" if pile else "is empty",
    )

    def current():
        # With a picture, the pile is in its description.
        return party.table and all(fact in str(party.table.body) for fact in facts)

    await party.discord.until(current)


async def later(party, seconds):
    """Let time pass, and let the bot act on it. A longer leap would look like a dead gateway."""
    for step in (*[25] * (seconds // 25), seconds % 25):
        party.discord.skip(step)
        await settled(party)
        # A busy bot can read the first /leave before it next looks at its timers.
        await settled(party)


async def settled(party):
    """Wait for what the table has begun to do. A stranger's /leave queues behind it."""
    assert await party.say(party.discord.person("stranger"), "leave")
