"""The floor: a bare discord.py bot that makes the requests of a move, with no game behind them.

A click is answered with the mover's hand, and then the next hand and the table are edited. The
messages are those of a few real games, built once at the start.
"""

import os
from collections import defaultdict
from itertools import cycle, pairwise
from random import Random
from typing import Any, NamedTuple

import discord

from danish.cli.event_loop import run_loop
from danish.games import Changed
from danish.games.game import Game
from danish.i18n import catalog_for
from danish.ui.core.emojis import CardEmojis
from danish.ui.delivery import HandOverlay
from danish.ui.play.hand_screen import hand_screen
from danish.ui.play.table_screen import table_screen

from .saved import whole_game

Interaction = discord.Interaction[Any]


class Move(NamedTuple):
    """Arguments for discord.py's edits."""

    waiting: dict[str, Any]
    to_move: dict[str, Any]
    table: dict[str, Any]


def _move(before: Game, after: Game, emojis: CardEmojis) -> Move:
    words, news = catalog_for("en"), Changed(after.table, after.views, 4e9)
    movers = (table.players[table.mover or 0].user_id or 0 for table in (before.table, after.table))
    screens = (
        *(hand_screen(news, user_id, emojis, words, HandOverlay()) for user_id in movers),
        table_screen(news.table, news.deadline, None, emojis, words),
    )
    return Move(*(screen.fields(editing=True) for screen in screens))


class Floor(discord.Client):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None
        )
        # By channel, the interactions whose tokens edit each message.
        self._tables: dict[int | None, Interaction] = {}
        self._hands: dict[int | None, dict[int, Interaction]] = defaultdict(dict)

    async def setup_hook(self) -> None:
        deck, rng = CardEmojis(), Random(0)
        await deck.fetch(self, upload=False)
        turns = [turn for _ in range(5) for turn in pairwise(whole_game(rng))]
        self._moves = cycle([_move(a, b, deck) for a, b in turns if a.table.mover != b.table.mover])

    async def on_interaction(self, interaction: Interaction) -> None:
        move, channel_id = next(self._moves), interaction.channel_id
        hands = self._hands[channel_id]
        if interaction.message:
            hands.pop(interaction.user.id)
            hands[interaction.user.id] = interaction
            await interaction.response.edit_message(**move.waiting)
            await next(iter(hands.values())).edit_original_response(**move.to_move)
            await self._tables[channel_id].edit_original_response(**move.table)
        elif channel_id in self._tables:
            hand = move.waiting if hands else move.to_move
            hands[interaction.user.id] = interaction
            await interaction.response.send_message(view=hand["view"], ephemeral=True)
        else:
            self._tables[channel_id] = interaction
            await interaction.response.send_message(view=move.table["view"])


async def serve() -> None:
    async with Floor() as floor:
        await floor.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    run_loop(serve())
