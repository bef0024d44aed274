"""Telling Discord the slash commands, and where they may be used."""

import asyncio
import logging

from discord import HTTPException
from discord.app_commands import AppCommandContext, AppInstallationType
from discord.ext import commands

from danish.tasks import BackgroundTasks

from .errors import DISCORD_ERRORS, REQUEST_TIMEOUT, Fault, describe, fault_of

log = logging.getLogger(__name__)

RETRY_AFTER = 60


async def register_commands(bot: commands.AutoShardedBot, tasks: BackgroundTasks) -> None:
    """During an outage the bot starts with the commands that Discord has, and tries again."""
    if not await _register(bot):
        tasks.spawn(_keep_trying(bot))


async def _keep_trying(bot: commands.AutoShardedBot) -> None:
    while True:
        await asyncio.sleep(RETRY_AFTER)
        if await _register(bot):
            return


async def _register(bot: commands.AutoShardedBot) -> bool:
    by_users = bool(bot.application and bot.application.user_integration_config)
    try:
        try:
            await _sync(bot, by_users=by_users)
        except HTTPException as error:
            if not by_users or fault_of(error) is not Fault.REJECTED:
                raise
            await _sync(bot, by_users=False)
            log.warning("Discord refused user install (%s), so it is left off", describe(error))
    except DISCORD_ERRORS as error:
        if fault_of(error) is not Fault.PASSING:
            raise
        log.warning("The commands will be registered later (%s)", describe(error))
        return False
    return True


async def _sync(bot: commands.AutoShardedBot, *, by_users: bool) -> None:
    """A command may list only the ways to install that the Developer Portal has switched on."""
    tree = bot.tree
    tree.allowed_installs = AppInstallationType(guild=True, user=by_users)
    tree.allowed_contexts = AppCommandContext(guild=True, dm_channel=True, private_channel=by_users)
    async with asyncio.timeout(REQUEST_TIMEOUT):
        await tree.sync()
