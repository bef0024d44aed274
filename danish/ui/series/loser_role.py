"""Moves a server's chosen role to the latest loser."""

import asyncio
import logging

import discord

from danish.games import Announcement, Finished
from danish.storage import StorageError, role_holders
from danish.ui.core.hooks import PERSONAL_DATA, PersonalData
from danish.ui.core.roles import move_role
from danish.ui.core.services import Services

log = logging.getLogger(__name__)

PERSONAL_DATA["roles"] = PersonalData(role_holders.export, role_holders.erase)


class LoserRole:
    """Only a game between people moves it, so that nobody is rid of it by playing a computer."""

    def __init__(self, bot: discord.Client, services: Services) -> None:
        self._bot = bot
        self._services = services
        self._lock = asyncio.Lock()  # two games may end together

    def hear(self, news: Announcement) -> None:
        if isinstance(news, Finished) and news.game.rated and "tournament" not in news.game.tags:
            for seat in news.game.seats:
                if seat.shithead and seat.user_id and news.game.guild_id:
                    self._services.background.spawn(self._move(news.game.guild_id, seat.user_id))

    async def _move(self, guild_id: int, user_id: int) -> None:
        try:
            if role_id := (await self._services.games.settings.of(guild_id)).loser_role:
                async with self._lock:
                    guild = self._bot.get_guild(guild_id)
                    await move_role(self._services.store, guild, role_id, user_id)
        except StorageError as error:
            log.warning("The loser's role on server %d stays where it is: %s", guild_id, error)
