"""Private games, as a test sets them up and plays them."""

import re
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from sqlite3 import connect

from danish.engine.dealing import position
from danish.games import document
from danish.games.game import Game
from danish.storage import servers

DAY = 86_400
#: Hands for the person and the computer. The person's first move wins, or else loses.
WINNING, LOSING = ("9H", "4C 5C 6C"), ("4H 5H 6H", "KC")
#: The person leads the 4, the computer answers, and the game goes on.
LONGER = ("4H QH KH AH", "5C 6C 9C JC")

_OF_PERSON = "game_id IN (SELECT game_id FROM private_games WHERE user_id = ? AND kind = ?)"
_read = lru_cache(document.read)


def saved(database, person, kind="solo"):
    """Their game as the database has it, or None."""
    with closing(connect(database)) as db:
        return saved_in(db, person, kind)


def saved_in(db, person, kind):
    rows = db.execute(f"SELECT document FROM tables WHERE {_OF_PERSON}", [person.id, kind])
    return next((_read(text) for (text,) in rows.fetchall()), None)


def rig(database, person, hands, kind="solo"):
    """Put their game at a position with no other cards, and with them to move."""
    table = saved(database, person, kind).table
    players = sorted((replace(p, ready=True) for p in table.players), key=lambda p: bool(p.level))
    nothing = [[]] * len(hands)
    state = position(table.setup.rules, [hand.split() for hand in hands], nothing, nothing)
    text = document.write(Game.starting_at(replace(table, players=tuple(players)), state))
    with closing(connect(database)) as db, db:
        db.execute(f"UPDATE tables SET document = ? WHERE {_OF_PERSON}", [text, person.id, kind])


async def rigged(club, person, hands, kind="solo", channel=None, **options):
    """Open a game of this kind, rig it, and give its screen."""
    await club.say(person, kind, channel, **options)
    rig(club.config.database, person, hands, kind)
    await club.say(person, kind, channel)
    return club.private(person, channel)


async def step(club, person, channel=None):
    """Press Ready or the first move. False once the game has ended."""
    screen = club.private(person, channel)
    if offered := screen.starting("ready", "move", "count"):
        await club.tap(person, screen, offered[0])
    return bool(offered)


async def play_out(club, person, channel=None):
    """Gives the last screen."""
    while await step(club, person, channel):
        pass
    return club.private(person, channel)


async def make_move(club, person, screen, label):
    """Press the move whose label begins so."""
    return await club.tap(person, screen, next(x for x in screen.labels if x.startswith(label)))


def cards_in(*messages):
    """The cards that these messages show, in their text or on their buttons."""
    shown = str([(message.text, message.parts) for message in messages])
    return set(re.findall(r"card\d+_((?:10|[2-9JQKA])[CDHS])", shown))


async def without_pictures(club, guild=None, **setup):
    """For whole games, which spend most of their time drawing."""
    settings = {"setup": {"pictures": False, **setup}}
    await club.services.store.write(servers.save_settings, (guild or club.guild).id, settings)


def count(club, table):
    with club.database() as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
