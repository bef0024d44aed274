"""Whether the bot can post in a server's channel for announcements."""

import discord

from danish.i18n import Catalog
from danish.ui.core.invite import invite_link

# With the last, a post that Discord never confirmed can be found rather than made again.
_NEEDED = ("view_channel", "send_messages", "read_message_history")


def open_channel(bot: discord.Client, channel_id: int | None) -> discord.TextChannel | None:
    """None if it is gone, or a permission is missing."""
    channel = bot.get_channel(channel_id or 0)
    return channel if isinstance(channel, discord.TextChannel) and not _missing(channel) else None


def why_closed(bot: discord.Client, guild_id: int, channel_id: int, words: Catalog) -> str:
    """Empty if nothing is in the way."""
    if (guild := bot.get_guild(guild_id)) is None:
        return words("refused.no_bot", link=invite_link(bot))
    if not isinstance(channel := guild.get_channel(channel_id), discord.TextChannel):
        return words("announce.deleted")
    names = [words(f"permission.{name}") for name in _missing(channel)]
    return words("announce.missing", missing=words.all_of(names)) if names else ""


def _missing(channel: discord.TextChannel) -> list[str]:
    granted = channel.permissions_for(channel.guild.me)
    return [name for name in _NEEDED if not getattr(granted, name)]
