"""What the bot may do in a game's channel, as far as it has learnt."""

from typing import Any

import discord

from danish.games import Channel, Refused
from danish.ui.core.invite import invite_link

_NO_ACCESS = 50001


def lacks_bot(interaction: discord.Interaction[Any]) -> bool:
    """Whether this server has added the commands without the bot, which no permission can mend."""
    guild_id = interaction.guild_id
    if guild_id is None or not interaction.is_guild_integration():
        return False
    return interaction.client.get_guild(guild_id) is None


def check_has_bot(interaction: discord.Interaction[Any]) -> None:
    """Raises Refused, with the invite link, on a server that has only the commands."""
    if lacks_bot(interaction):
        raise Refused("no_bot", link=invite_link(interaction.client))


class Permissions:
    def __init__(self, place: Channel) -> None:
        self.missing: tuple[str, ...] = ()  # The hands name these to the players.
        self.no_bot = False  # The server has only the commands.
        self._installed = place.installed
        self._lacks_route = not place.installed  # Without the app, there are only tokens.
        self._refusal: int | None = None  # Discord's code, if it refused since the last click.

    @property
    def cannot_post_in_channel(self) -> bool:
        return self._lacks_route or self._refusal is not None

    def refused(self, code: int) -> None:
        self._refusal = code

    def check(self, interaction: discord.Interaction[Any], *, pictures: bool) -> None:
        """Learn from an interaction, and be ready to try the channel route again."""
        if not self._installed:
            return
        self.no_bot = lacks_bot(interaction)
        if self.no_bot:
            self.missing, self._lacks_route, self._refusal = (), True, None
            return
        channel, granted = interaction.channel, interaction.app_permissions
        send = (
            "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
        )
        needed = ["view_channel", send]
        if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
            needed.append("connect")
        missing = [name for name in needed if not getattr(granted, name)]
        self._lacks_route = bool(missing)
        if self._refusal is not None and not missing:
            # A refusal that the permissions do not account for.
            private = isinstance(channel, discord.Thread) and channel.is_private()
            no_access = "private_thread" if private else "view_channel"
            missing.append(no_access if self._refusal == _NO_ACCESS else send)
        if pictures and not granted.attach_files:
            missing.append("attach_files")
        self.missing, self._refusal = tuple(missing), None
