"""The page of /settings where a server's managers choose the roles that the bot uses."""

import discord

from danish.games import Refused, ServerSettings
from danish.i18n import Catalog
from danish.ui.core.context import Context
from danish.ui.core.roles import why_cannot_give
from danish.ui.core.router import control
from danish.ui.core.screen import GREEN, Button, Part, RoleMenu, Screen, control_id, lines
from danish.ui.rules.setup_screen import SERVER

from .actions import check_manager

#: Fields of ServerSettings. The bot pings the first, and gives the others to people.
ROLES = ("call_role", "loser_role", "champion_role")


@control("roles")
async def show_roles(ctx: Context) -> None:
    check_manager(ctx)
    settings = await ctx.games.settings.of(ctx.guild_id)
    await ctx.show(_screen(settings, ctx.interaction.guild, ctx.words))


@control("role")
async def set_role(ctx: Context, purpose: str, role_id: int | None = None) -> None:
    """A role that the bot cannot use yet is kept, so that granting a permission is enough."""
    check_manager(ctx)
    if purpose not in ROLES:
        raise Refused("stale")
    await ctx.games.settings.change(ctx.guild_id, **{purpose: role_id})
    await show_roles(ctx)


def _screen(settings: ServerSettings, guild: discord.Guild | None, words: Catalog) -> Screen:
    parts: list[Part] = [words("settings.roles_title")]
    for purpose in ROLES:
        role_id = getattr(settings, purpose)
        why_not = _why_cannot_ping if purpose == "call_role" else why_cannot_give
        problem = role_id and why_not(guild, role_id)
        shown = None if problem == "role.deleted" else role_id
        parts += [
            lines(words(f"settings.{purpose}"), problem and f"⚠️ {words(problem)}"),
            RoleMenu(control_id("role", purpose), words("settings.no_role"), shown),
        ]
    back = Button(words("settings.back"), control_id("setup", SERVER, "server"))
    return Screen([*parts, [back]], GREEN)


def _why_cannot_ping(guild: discord.Guild | None, role_id: int) -> str | None:
    """The catalogue key that says why not, or None if the bot can."""
    if guild is None or guild.me is None:
        return None
    role = guild.get_role(role_id)
    if role is None:
        return "role.deleted"
    allowed = role.mentionable or guild.me.guild_permissions.mention_everyone
    return None if allowed else "settings.not_mentionable"
