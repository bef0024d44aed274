"""Roles that the bot moves from one person to the next, such as the latest loser's."""

import logging
from contextlib import suppress

import discord

from danish.storage import Store, role_holders

from .errors import DISCORD_ERRORS, describe

log = logging.getLogger(__name__)

_POWERS = discord.Permissions.elevated().value


def why_cannot_give(guild: discord.Guild | None, role_id: int) -> str | None:
    """The catalogue key that says why not, or None if the bot can."""
    if guild is None or guild.me is None:
        return "role.no_bot"
    role = guild.get_role(role_id)
    if role is None:
        return "role.deleted"
    # Or anyone who may change the settings could hand out a moderator's powers.
    if role.managed or role.is_default() or role.permissions.value & _POWERS:
        return "role.special"
    if not guild.me.guild_permissions.manage_roles:
        return "role.no_permission"
    return "role.too_high" if role >= guild.me.top_role else None


async def move_role(store: Store, guild: discord.Guild | None, role_id: int, user_id: int) -> bool:
    """Give a role, and take it from whoever had it last. Raises StorageError."""
    if guild is None or why_cannot_give(guild, role_id):
        return False
    role, holder = discord.Object(role_id), await store.read(role_holders.holder, role_id)
    try:
        if holder and holder != user_id:
            with suppress(discord.NotFound):  # they have left the server
                await (await guild.fetch_member(holder)).remove_roles(role)
        await store.write(role_holders.set_holder, guild.id, role_id, user_id)
        await (await guild.fetch_member(user_id)).add_roles(role)
    except DISCORD_ERRORS as error:
        log.warning("A role on server %d could not be moved (%s)", guild.id, describe(error))
        return False
    return True
