"""Calling people to a table: one person by `/join invite:`, or a role by Call players."""

import discord
from discord import ButtonStyle

from danish.games import Invitation, Refused, Table
from danish.i18n import catalog_for
from danish.ui.core.screen import Button, Notice, control_id
from danish.ui.routing.context import Context
from danish.ui.widgets.names import in_bold, names_of

from .actions import take_seat


async def join_and_invite(ctx: Context, guest: discord.User | discord.Member) -> None:
    if guest.bot or guest.id == ctx.user_id:
        raise Refused("cannot_invite")
    table, limits = await take_seat(ctx), ctx.services.limits
    if table.holds(guest.id):
        raise Refused("already_at_table", user=guest.id)
    if table.bars(guest.id):
        raise Refused("guest_removed", user=guest.id)
    # By channel, so that opening a new lobby does not ping them again.
    if not (
        limits.invitations.allows(ctx.user_id) and limits.invited.allows((ctx.place, guest.id))
    ):
        raise Refused("invited_already", user=guest.id)
    text, button = _call(ctx, table, "seating.invite", f"<@{guest.id}>")
    await _post(ctx, table, Notice(text, [button], pings=[guest.id]), guest.id)


async def call_players(ctx: Context, game_id: int) -> None:
    table, guild = ctx.table(game_id), ctx.interaction.guild
    if table.phase != "lobby":
        raise Refused("already_started")
    if table.seat_of(ctx.user_id) is None:
        raise Refused("join_first")
    role_id = (await ctx.settings.of(ctx.guild_id)).call_role
    role = guild.get_role(role_id) if guild and role_id else None
    if role is None:
        raise Refused("no_call_role")
    if not (role.mentionable or ctx.interaction.app_permissions.mention_everyone):
        raise Refused("role_not_mentionable", role=role.id)
    if not ctx.services.limits.role_pings.allows(ctx.guild_id):
        raise Refused("called_already", role=role.id)
    text, button = _call(ctx, table, "seating.call", role.mention)
    await _post(ctx, table, Notice(text, [button], role_ping=role.id))


async def _post(ctx: Context, table: Table, notice: Notice, guest_id: int | None = None) -> None:
    """The table keeps the message's id, so that it is tidied away even after a restart."""
    sent = await ctx.delivery.post(ctx, notice)
    invitation = Invitation(sent.id, guest_id)
    try:
        await ctx.games.note_invitation(table, invitation)
    except Refused:
        await sent.discard()
        return
    if ctx.services.channels.of(table).outbox.cannot_post:  # Only its token can delete it.
        ctx.delivery.tidy_away(sent, table, lambda now: invitation in now.invitations)


def _call(ctx: Context, table: Table, key: str, mention: str) -> tuple[str, Button]:
    words, people = catalog_for(table.setup.language), (*table.players, *table.queue)
    caller = [person.user_id for person in people].index(ctx.user_id)
    text = words(key, mention=mention, name=in_bold(names_of(people, words))[caller])
    return text, Button(words("button.join"), control_id("join", table.id), ButtonStyle.primary)
