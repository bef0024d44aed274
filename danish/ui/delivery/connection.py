"""Whether players can reach the bot at all."""

import asyncio

from discord.ext.commands import AutoShardedBot

from danish.games import PauseReason
from danish.ui.core.errors import DISCORD_ERRORS, REQUEST_TIMEOUT, Fault, fault_of

from .traffic import Traffic


class Connection:
    def __init__(self, bot: AutoShardedBot, traffic: Traffic) -> None:
        self._bot, self._traffic = bot, traffic
        self.connected_shards: set[int] = set()

    def is_online(self, guild_id: int | None) -> bool:
        """Whether taps arrive from this server, or from DMs, which come by shard 0."""
        guild = self._bot.get_guild(guild_id or 0)
        shard = ((guild_id or 0) >> 22) % (self._bot.shard_count or 1)
        return shard in self.connected_shards and not (guild and guild.unavailable)

    async def find_outage(self, guild_id: int | None) -> PauseReason | None:
        """Make sure that Discord is answering, since an outage may have begun in silence."""
        await self._traffic.wait_for_clicks()
        await self._traffic.channel_request()
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT):
                await self._bot.application_info()
        except DISCORD_ERRORS as error:
            if fault_of(error) is Fault.PASSING:
                return "requests_failing"
        return None if self.is_online(guild_id) else "offline"
