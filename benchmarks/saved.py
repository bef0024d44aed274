"""Games under way, written straight into a database for the bot to take up."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from random import Random

from tqdm import tqdm

from danish.engine import DANISH, Rules, apply, legal_moves, position
from danish.games import Player, ServerSettings, Setup, Table, document, game, lobby
from danish.players import baseline
from danish.storage import Store, tables
from tests.wire import Discord, Message, Party

SEATS = 4
GAMES_A_SERVER = 4  # so 10,000 games fill the 2,500 servers of one shard
_FIRST_ID = 10**9  # clear of any finished games
_DAWDLE = 60  # moves without progress, well short of a stalemate


def whole_game(rng: Random) -> list[Table]:
    """Each position that has a mover."""
    table, positions = _begun(rng, DANISH), []
    while table.mover is not None:
        positions.append(table)
        table = game.play(table, baseline.choose(table.position.view(table.mover), rng))
    return positions


def under_way(count: int) -> list[Table]:
    """Different games, each at a random point of play."""
    rng = Random(0)
    return [
        rng.choice(whole_game(rng))
        for _ in tqdm(range(count), "Dealing", leave=False, disable=None)
    ]


def drawn_out(rng: Random, moves: int) -> Table:
    """A game that has been made to last this many moves, with the pile just picked up."""
    rules = replace(DANISH, free_pickup=True)
    while True:
        table = _begun(rng, rules)
        state = table.position
        while (public := state.public).turn is not None and not public.places:
            if len(public.history) >= moves and not public.pile and public.idle < _DAWDLE / 2:
                return replace(table, state=state)
            after = [apply(state, move) for move in legal_moves(state.view(public.turn))]
            wanted = [each for each in after if bool(each.public.idle) == (public.idle < _DAWDLE)]
            state = rng.choice(wanted or after)


def without_history(table: Table) -> Table:
    """The same cards, as if just dealt. The pile must be empty."""
    state, seats = table.position, table.position.public.seats
    down = [[cards[slot] for slot in s.down] for cards, s in zip(state.down, seats, strict=True)]
    up = [seat.up for seat in seats]
    start = position(state.public.rules, state.hands, up, down, state.stock, table.mover or 0)
    return replace(table, start=start, state=start)


def _begun(rng: Random, rules: Rules) -> Table:
    players = tuple(Player(seat + 1, f"player{seat}") for seat in range(SEATS))
    table = Table(0, 0, 0, False, Setup(rules, language="en"), players, 0)
    return game.ready(lobby.deal(table, None, rng, 0), range(SEATS))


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
            setup=replace(table.setup, pictures=pictures),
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
