"""What Discord tells us besides commands: clicks, chat, deletions and outages."""

from collections.abc import Callable

import discord
from discord.ext import commands

from danish.ui.core.context import run_control, services_of

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Events(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.services = services_of(bot)
        self._unavailable: set[int] = set()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS:
            await run_control(interaction)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user:
            self.services.publishers.heard_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.services.publishers.heard_deletion(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            self.services.publishers.heard_deletion(event.channel_id, message_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.rooms.close(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.services.rooms.close(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        locked = event.data["thread_metadata"].get("locked", False)
        publisher = self.services.publishers.in_channel(event.thread_id)
        if publisher and publisher.channel.table.locked != locked:
            await publisher.channel.remember(locked=locked)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self.services.rooms.tables():
            if table.guild_id == guild.id:
                await self.services.rooms.close(table.channel_id)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._unavailable.add(guild.id)
        self.services.rooms.hold(lambda guild_id: guild_id == guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        # Every server comes this way at the start, too.
        if guild.id in self._unavailable:
            self._unavailable.remove(guild.id)
            self.services.rooms.resume(lambda guild_id: guild_id == guild.id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.services.rooms.hold(self._served_by(shard_id))

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_online(self, shard_id: int) -> None:
        self.services.rooms.resume(self._served_by(shard_id))

    def _served_by(self, shard_id: int) -> Callable[[int], bool]:
        shards = self.bot.shard_count or 1
        return lambda guild_id: (guild_id >> 22) % shards == shard_id


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Events(bot))
