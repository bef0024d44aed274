"""Games under way, written straight into a database for the bot to take up."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from random import Random

from tqdm import tqdm

from danish.engine import DANISH, Rules, legal_moves
from danish.engine.dealing import position
from danish.engine.state import apply
from danish.games import Channel, Player, Setup, Table, document, game, lobby
from danish.games.game import Game
from danish.players import baseline
from danish.settings import ServerSettings
from danish.settings.setup import DAY
from danish.storage import Store, messages, servers, tables
from danish.ui.delivery.outbox import call_of
from tests.wire import Discord, Message, Party

SEATS = 4
GAMES_A_SERVER = 4  # so 10,000 games fill the 2,500 servers of one shard
_FIRST_ID = 10**9  # clear of any finished games
_DAWDLE = 60  # moves without progress, well short of a stalemate


def whole_game(rng: Random) -> list[Game]:
    """Each position that has a mover."""
    current, positions = _begun(rng, DANISH), []
    while (mover := current.table.mover) is not None:
        positions.append(current)
        current = game.play(current, baseline.choose(current.position.view(mover), rng))
    return positions


def under_way(count: int) -> list[Game]:
    """Different games, each at a random point of play."""
    rng = Random(0)
    return [
        rng.choice(whole_game(rng))
        for _ in tqdm(range(count), "Dealing", leave=False, disable=None)
    ]


def drawn_out(rng: Random, moves: int) -> Game:
    """A game that has been made to last this many moves, with the pile just picked up."""
    rules = replace(DANISH, free_pickup=True)
    while True:
        begun = _begun(rng, rules)
        state = begun.position
        while (public := state.public).turn is not None and not public.places:
            if len(public.history) >= moves and not public.pile and public.idle < _DAWDLE / 2:
                return Game(replace(begun.table, dealt=public), begun.start, state)
            after = [apply(state, move) for move in legal_moves(state.view(public.turn))]
            wanted = [each for each in after if bool(each.public.idle) == (public.idle < _DAWDLE)]
            state = rng.choice(wanted or after)


def without_history(current: Game) -> Game:
    """The same cards, as if just dealt. The pile must be empty."""
    table, state, seats = current.table, current.position, current.table.public.seats
    down = [[cards[slot] for slot in s.down] for cards, s in zip(state.down, seats, strict=True)]
    up = [seat.up for seat in seats]
    start = position(state.public.rules, state.hands, up, down, state.stock, table.mover or 0)
    return Game.starting_at(table, start)


def _begun(rng: Random, rules: Rules) -> Game:
    players = tuple(Player(seat + 1, f"player{seat}") for seat in range(SEATS))
    table = Table(0, Channel(0), Setup(rules, language="en"), players, 0)
    return game.ready(game.deal(lobby.draw_seats(table, None, rng, 0), rng))


async def seat(
    discord: Discord, positions: Sequence[Game], *, pictures: bool, slow: bool = False
) -> list[Party]:
    """Save each position for a party and a channel of its own. A `slow` one has had its ping."""
    setup, now = Setup(language="en", pictures=pictures), discord.clock.now()
    parties, rows, posted = list[Party](), [], {}
    for number in range(len(positions)):
        beside = parties[-1].channel if number % GAMES_A_SERVER else None
        parties.append(Party(discord, SEATS, discord.channel(beside=beside)))
    for game_id, (party, current) in enumerate(zip(parties, positions, strict=True), _FIRST_ID):
        channel, table = party.channel, current.table
        channel.messages[channel.id] = Message(channel.id, channel, None)
        table = replace(
            table,
            id=game_id,
            place=Channel(channel.id, channel.guild_id),
            setup=replace(table.setup, pictures=pictures, clock=DAY if slow else setup.clock),
            opened_at=now,
            started_at=now,
            players=tuple(
                replace(player, user_id=person.id, name=f"{person.name}{game_id % 10_000}")
                for player, person in zip(table.players, party.people, strict=True)
            ),
        )
        posted[game_id] = messages.Messages(channel.id)
        if slow:
            ping = Message(discord.clock.snowflake(), channel, None)
            channel.messages[ping.id] = ping
            posted[game_id] = messages.Messages(
                channel.id, ping.id, call_of(table), deadline_shown=now + DAY
            )
        rows.append(
            tables.row_of(game_id, channel.guild_id, document.write(current.with_table(table)))
        )

    store = await Store.open(discord.database)
    if not pictures:
        for party in parties:
            await store.write(
                servers.save_settings, party.channel.guild_id, ServerSettings(setup).to_json()
            )
    await store.close()
    with closing(sqlite3.connect(discord.database)) as db, db:
        for row in rows:
            tables.save(db, [row])
        messages.save(db, posted)
        db.execute("UPDATE counter SET last_game_id = ?", (_FIRST_ID + len(rows),))
    return parties
