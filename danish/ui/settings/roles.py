"""The page of /settings where a server's managers choose the roles that the bot uses."""

from collections.abc import Callable

import discord

from danish.games import Refused
from danish.i18n import Catalog
from danish.ui.core.invite import invite_link
from danish.ui.core.screen import GREEN, Button, Part, RoleMenu, Screen, control_id, lines
from danish.ui.roles.powers import why_cannot_give
from danish.ui.routing.context import Context

from .actions import check_manager
from .setup_screen import SERVER

#: The fields of ServerSettings whose roles the bot gives to people.
GIVEN = ("loser_role", "champion_role")


async def set_role(ctx: Context, purpose: str, role_id: int | None = None) -> None:
    """A role that the bot cannot use yet is kept, so that granting a permission is enough."""
    check_manager(ctx)
    if purpose not in ("call_role", *GIVEN):
        raise Refused("stale")
    if purpose in GIVEN and role_id and not _may_grant(ctx, role_id):
        # The page is drawn again, or its menu would go on showing the refused role.
        await show_roles(ctx, f"⚠️ {ctx.words('role.not_yours')}" if _guild(ctx) else "")
        return
    await ctx.settings.change(ctx.guild_id, **{purpose: role_id})
    await show_roles(ctx)


async def show_roles(ctx: Context, note: str = "") -> None:
    """The roles are put right first, so that the page tells how things stand now."""
    check_manager(ctx)
    settings, words = await ctx.settings.of(ctx.guild_id), ctx.words
    guild, roles = _guild(ctx), ctx.services.roles
    await roles.sync(ctx.guild_id)
    parts: list[Part] = [lines(words("settings.roles_title"), note)]
    parts += _picker("call_role", settings.call_role, _why_cannot_ping, guild, words)
    row = [Button(words("settings.back"), control_id("setup", SERVER, "server"))]
    if guild is None:
        parts.append(words("role.no_bot"))
        link = invite_link(ctx.interaction.client)
        row.insert(0, Button(words("role.invite"), link, discord.ButtonStyle.link))
    else:
        for purpose in GIVEN:
            parts += _picker(purpose, getattr(settings, purpose), why_cannot_give, guild, words)
        if trouble := roles.trouble(guild.id):
            parts.append(f"⚠️ {words(trouble)}")
    await ctx.show(Screen([*parts, row], GREEN))


def _guild(ctx: Context) -> discord.Guild | None:
    """None on a server without the bot, where the interaction's own is a stand-in."""
    bot: discord.Client = ctx.interaction.client
    return bot.get_guild(ctx.guild_id)


def _may_grant(ctx: Context, role_id: int) -> bool:
    """Whether Discord would let the caller give this role by hand."""
    guild, member = _guild(ctx), ctx.interaction.user
    role = guild.get_role(role_id) if guild else None
    if role is None or not isinstance(member, discord.Member):
        return False
    is_owner = member.id == role.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and role < member.top_role)


def _picker(
    purpose: str,
    role_id: int | None,
    why_not: Callable[[discord.Guild, int], str | None],
    guild: discord.Guild | None,
    words: Catalog,
) -> list[Part]:
    problem = why_not(guild, role_id) if guild and role_id else None
    shown = None if problem == "role.deleted" else role_id
    return [
        lines(words(f"settings.{purpose}"), problem and f"⚠️ {words(problem)}"),
        RoleMenu(control_id("role", purpose), words("settings.no_role"), shown),
    ]


def _why_cannot_ping(guild: discord.Guild, role_id: int) -> str | None:
    """The catalogue key that says why not, or None if the bot can."""
    role = guild.get_role(role_id)
    if role is None:
        return "role.deleted"
    allowed = role.mentionable or guild.me.guild_permissions.mention_everyone
    return None if allowed else "settings.not_mentionable"
