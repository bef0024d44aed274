"""Whether a tournament's people can reach the bot."""

import discord

from danish.tournaments import Tournament
from danish.ui.core.services import Services
from danish.ui.delivery import Delivery


class Outages:
    def __init__(self, bot: discord.Client, services: Services) -> None:
        self.connected: set[int] = set()  # shards
        self._bot = bot
        self._services = services

    def is_online(self, tournament: Tournament) -> bool:
        """A locked thread is no outage, or one table could hold up all the others for good."""
        guild = self._bot.get_guild(tournament.guild_id)
        shard = (tournament.guild_id >> 22) % (self._bot.shard_count or 1)
        if shard not in self.connected or (guild and guild.unavailable):
            return False
        delivery, tables = self._services[Delivery], tournament.games_in_play(self._services.games)
        return not any(delivery.of(table).outbox.failing for table in tables)
