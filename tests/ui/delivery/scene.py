"""Setting the scene for a test of delivery, and reading its messages."""

import re

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from danish.games import Actor


async def begin(club, *, channel=None, clock=60, pictures=False):
    """Two people at their first move, the mover first."""
    people = club.people(2)
    await club.lobby(people, channel)
    opener = Actor(people[0].id)
    await club.as_bot(
        club.games.amend(club.live(channel).id, opener, clock=clock, pictures=pictures)
    )
    await club.say(people[0], "start", channel)
    for person in people:
        await club.tap(person, club.hand(person, channel), "ready")
    return in_turn(club, people, channel)


def in_turn(club, people, channel=None):
    mover = club.mover(people, channel)
    return sorted(people, key=lambda person: person is not mover)


async def pass_turn(club, people, channel=None):
    """Move until it is the other's turn, and give them in their new order."""
    mover = club.mover(people, channel)
    while club.mover(people, channel) is mover:
        await club.move(people, channel)
    return in_turn(club, people, channel)


async def chat(club, person, messages):
    for _ in range(messages):
        await person.send(club.channel, "ciao")


async def deny(club, *permissions):
    """Take exactly these from the bot, in the channel and its threads."""
    backend = club.env.backend
    denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
    overwrite = Overwrite(backend.bot_user.id, OverwriteType.MEMBER, allow=0, deny=denied)
    backend.set_overwrite(club.channel.id, overwrite)
    await club.env.settle()


def tables(club, channel=None):
    return [m for m in club.messages(channel=channel) if m.starting("log", "join")]


def is_current(club, channel=None):
    """Whether the table shows the live game's mover and the size of its pile."""
    live, text = club.live(channel), club.table(channel).text
    pile = len(live.public.pile)
    named = live.players[live.mover].name in text.partition("\n")[0]
    return named and (f"Pile ({pile})" if pile else "pile is empty") in text


def deadline_in(message):
    return int(re.search(r"<t:(\d+):R>", message.text)[1])
