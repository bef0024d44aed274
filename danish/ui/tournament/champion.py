"""The role that a server gives to its latest champion."""

import discord

from danish.tournaments import Tournament, overview
from danish.ui.core.roles import move_role
from danish.ui.core.services import Services


async def crown(bot: discord.Client, services: Services, ended: Tournament) -> None:
    """Move the role to whoever is champion now. Raises StorageError."""
    role_id = (await services.games.settings.of(ended.guild_id)).champion_role
    reigning = await services.store.browse(overview.reigning, ended.guild_id) if role_id else None
    if role_id and reigning and (user_id := reigning.people[reigning.scores[0].person].user_id):
        await bot.wait_until_ready()  # the roles are not known before
        await move_role(services.store, bot.get_guild(ended.guild_id), role_id, user_id)
