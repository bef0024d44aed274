"""What Discord tells us besides commands: clicks, chat, deletions and outages."""

import discord
from discord.ext import commands

from danish.games import Channel
from danish.ui.routing.context import services_of
from danish.ui.routing.router import run_control

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_Grant = discord.abc.GuildChannel | discord.Role


class Events(commands.Cog):
    def __init__(self, bot: commands.Bot) -> None:
        self.bot = bot
        self.games = services_of(bot).games
        self.channels = services_of(bot).channels
        self.tournaments = services_of(bot).tournaments
        self.schedule = services_of(bot).schedule
        self.refused_lookups = services_of(bot).refused_lookups

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS:
            await run_control(interaction)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        services_of(self.bot).time.observe(message.id)
        if message.author != self.bot.user:
            self.channels.heard_chat(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.channels.heard_deletion(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            self.channels.heard_deletion(event.channel_id, message_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.games.close(Channel(channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.games.close(Channel(event.thread_id))

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.channels.heard_lock(
            event.thread_id, event.data["thread_metadata"].get("locked", False)
        )

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def on_access_changed(self, before: _Grant, after: _Grant) -> None:
        if _granted(before) != _granted(after):
            self.refused_lookups.forget(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.refused_lookups.forget(guild.id)
        for place in self.games.places():
            if place.guild_id == guild.id:
                await self.games.close(place)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    async def on_server_changed(self, guild: discord.Guild) -> None:
        self.channels.heard_server(guild.id)
        self.schedule.wake()
        self.tournaments.check_online()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.channels.heard_shard(shard_id, connected=False)
        self.tournaments.check_online()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_online(self, shard_id: int) -> None:
        self.channels.heard_shard(shard_id, connected=True)
        self.schedule.wake()
        self.tournaments.check_online()


def _granted(by: _Grant) -> object:
    if isinstance(by, discord.Role):
        return by.permissions
    return by.permissions_for(by.guild.me) if by.guild.me else None


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Events(bot))
