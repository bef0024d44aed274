"""Games under way, written straight into a database for the bot to take up."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from random import Random

from tqdm import tqdm

from danish.engine import Play, foresee, legal_moves
from danish.players import baseline
from danish.rooms import Player, ServerSettings, Setup, Table, document, game, lobby
from danish.storage import Store, tables
from tests.wire import Discord, Message, Party

SEATS = 4
GAMES_A_SERVER = 4  # so 10,000 games fill the 2,500 servers of one shard
_FIRST_ID = 10**9  # clear of any finished games
_DAWDLE = 60  # moves without progress, well short of a stalemate


def whole_game(rng: Random, dawdle_for: int = 0) -> list[Table]:
    """Each position that has a mover. At first they put off the end as best they can."""
    players = tuple(Player(seat + 1, f"player{seat}") for seat in range(SEATS))
    table = Table(0, 0, 0, False, Setup(language="en"), players, 0)
    table, positions = game.ready(lobby.deal(table, None, rng, 0), range(SEATS)), []
    while table.mover is not None:
        positions.append(table)
        view = table.position.view(table.mover)
        move = baseline.choose(view, rng)
        if table.turn < dawdle_for and view.public.idle < _DAWDLE:
            plays = [play for play in legal_moves(view) if isinstance(play, Play)]
            move = rng.choice([play for play in plays if foresee(view.public, play).idle] or [move])
        table = game.play(table, move)
    return positions


def under_way(count: int) -> list[Table]:
    """Different games, each at a random point of play."""
    rng = Random(0)
    return [
        rng.choice(whole_game(rng))
        for _ in tqdm(range(count), "Dealing", leave=False, disable=None)
    ]


def long_under_way(count: int, moves: int) -> list[Table]:
    """Positions of games that have already run to this many moves."""
    rng, found = Random(count), list[Table]()
    while len(found) < count:
        found += [table for table in whole_game(rng, moves) if table.turn >= moves][:1]
    return found


async def seat(discord: Discord, positions: Sequence[Table], *, pictures: bool) -> list[Party]:
    """Save each position for a party and a channel of its own."""
    setup, now = Setup(language="en", pictures=pictures), discord.clock.now()
    parties, rows = list[Party](), []
    for number in range(len(positions)):
        beside = parties[-1].channel if number % GAMES_A_SERVER else None
        parties.append(Party(discord, SEATS, discord.channel(beside=beside)))
    for game_id, (party, table) in enumerate(zip(parties, positions, strict=True), _FIRST_ID):
        channel = party.channel
        message = channel.messages[channel.id] = Message(channel.id, channel, None)
        table = replace(
            table,
            id=game_id,
            guild_id=channel.guild_id,
            channel_id=channel.id,
            message_id=message.id,
            setup=setup,
            opened_at=now,
            started_at=now,
            players=tuple(
                replace(player, user_id=person.id, name=f"{person.name}{game_id % 10_000}")
                for player, person in zip(table.players, party.people, strict=True)
            ),
        )
        rows.append(tables.row_of(game_id, channel.guild_id, document.write(table)))

    store = await Store.open(discord.database)
    if not pictures:
        for party in parties:
            await store.save_settings(party.channel.guild_id, ServerSettings(setup).to_json())
    await store.close()
    with closing(sqlite3.connect(discord.database)) as db, db:
        for row in rows:
            tables.save(db, [row])
        db.execute("UPDATE counter SET last_game_id = ?", (_FIRST_ID + len(rows),))
    return parties
