"""Making a challenge, and answering one."""

import json
from contextlib import suppress
from dataclasses import replace

import discord

from danish.games import Refused
from danish.origin import Casual
from danish.settings.rule_sets import keeping_quick, rules_of
from danish.settings.setup import DAY
from danish.storage import challenges
from danish.storage.challenges import Challenge
from danish.storage.servers import NO_SERVER
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.core.screen import Notice
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context
from danish.ui.widgets.channels import check_allowed_here
from danish.ui.widgets.threads import check_thread_here

from .players import check_room, player_of
from .screens import asking, outcome, setup_of

LIVE_WAIT = 900


async def challenge(
    ctx: Context,
    opponent: discord.User | discord.Member | None,
    clock: int | None,
    preset: str | None,
    quick: bool | None,
) -> None:
    await _check_place(ctx)
    if opponent:
        _check_opponent(ctx, opponent)
    ctx.games.check_room_for(ctx.user_id)
    if not ctx.services.limits.invitations.allows(ctx.user_id):
        raise Refused("too_fast")
    usual = (await ctx.settings.of(ctx.server_id)).setup_in(ctx.place.id)
    setup = replace(usual, clock=clock or DAY, language=usual.language or ctx.words.language)
    rules = keeping_quick(rules_of(preset), usual.rules) if preset else usual.rules
    if quick is not None or setup.slow:
        rules = rules.with_quick(quick is not False)
    now = ctx.services.now()
    new = Challenge(
        ctx.interaction.id,
        ctx.place.guild_id or NO_SERVER,
        ctx.place.id,
        json.dumps(replace(setup, rules=rules).to_json()),
        now + (DAY if setup.slow else LIVE_WAIT),
        ctx.user_id,
        opponent.id if opponent else None,
    )
    ping = await ctx.store.write(challenges.add, new, now)
    ctx.services.schedule.wake()
    try:
        sent = await ctx.delivery.post(ctx, asking(new, ping=ping))
    except DISCORD_ERRORS:
        if opponent and ping:  # They have not been asked, so the next try may ping them.
            await ctx.store.write(challenges.allow_ping, ctx.user_id, opponent.id)
        raise
    await ctx.store.write(challenges.set_message, new.id, sent.id)
    if opponent and not ping:
        await ctx.send(ctx.words("challenge.not_pinged", opponent=opponent.id))


async def accept(ctx: Context, challenge_id: int) -> None:
    found = await _open(ctx, challenge_id)
    if ctx.user_id == found.challenger:
        raise Refused("own_challenge")
    if found.opponent not in (None, ctx.user_id):
        raise Refused("challenge_for_another", user=found.opponent)
    ctx.games.check_room_for(ctx.user_id)
    check_room(ctx.services, found.challenger)
    await _check_place(ctx)
    if _played_in_place(ctx):
        await _deal_here(ctx, found)
        return
    # The job's own edit of the message must come after this one.
    with ctx.services.schedule.holding(challenges.JOB, found.id):
        now = ctx.services.now()
        accepted = await ctx.store.write(challenges.accept, found.id, ctx.user_id, now)
        await _rewrite(ctx, outcome(accepted, "accepted"))


async def decline(ctx: Context, challenge_id: int) -> None:
    found = await _open(ctx, challenge_id)
    if ctx.user_id != found.opponent:
        raise Refused("challenge_for_another", user=found.opponent)
    await ctx.store.write(challenges.close, found.id, ctx.services.now())
    await _rewrite(ctx, outcome(found, "declined"))


async def withdraw(ctx: Context, challenge_id: int) -> None:
    found = await _open(ctx, challenge_id)
    if ctx.user_id != found.challenger and not ctx.moderator:
        raise Refused("not_your_challenge", user=found.challenger)
    await ctx.store.write(challenges.close, found.id, ctx.services.now())
    await _rewrite(ctx, None)


async def _open(ctx: Context, challenge_id: int) -> Challenge:
    """The message of one that is over is deleted now, since in a DM only a tap can do that."""
    try:
        found = await ctx.store.read(challenges.still_open, challenge_id, ctx.services.now())
    except Refused as refused:
        if refused.code == "challenge_over" and ctx.place.guild_id is None:
            await _rewrite(ctx, None)
        raise
    if found.message_id is None and ctx.interaction.message:
        await ctx.store.write(challenges.set_message, found.id, ctx.interaction.message.id)
    return found


async def _deal_here(ctx: Context, found: Challenge) -> None:
    """The place holds one game, which keeps out a second person who accepts."""
    assert found.challenger is not None
    await ctx.acknowledge()
    people = [await player_of(ctx.services, ctx.server_id, found.challenger)]
    people.append(await ctx.register_player())
    table = await ctx.games.open(ctx.place, Casual(), setup_of(found), people)
    with ctx.delivery.hand(ctx, table) as show_hand:
        await ctx.delivery.show_table(ctx, table)
        await show_hand(HandOverlay(), anew=True)
    await ctx.store.write(challenges.allow_ping, found.challenger, ctx.user_id)
    await ctx.store.write(challenges.delete, found.id)
    await _rewrite(ctx, outcome(found._replace(accepted_by=ctx.user_id), "playing_here"))


async def _rewrite(ctx: Context, notice: Notice | None) -> None:
    """Replace the clicked message, or delete it."""
    await ctx.acknowledge()
    if ctx.deferred_on:
        with suppress(*DISCORD_ERRORS):
            await (ctx.deferred_on.edit(notice) if notice else ctx.deferred_on.delete())


def _played_in_place(ctx: Context) -> bool:
    return ctx.place.guild_id is None or ctx.place.thread


async def _check_place(ctx: Context) -> None:
    if ctx.interaction.context.dm_channel:
        raise Refused("nobody_to_challenge")
    await check_allowed_here(ctx)
    if _played_in_place(ctx):
        if ctx.games.at(ctx.place) or ctx.services.tournaments.at(ctx.place.id):
            raise Refused("no_room_for_challenge")
    else:
        check_thread_here(ctx)


def _check_opponent(ctx: Context, opponent: discord.User | discord.Member) -> None:
    if opponent.bot or opponent.id == ctx.user_id:
        raise Refused("cannot_challenge")
    if ctx.place.guild_id:
        granted = getattr(opponent, "resolved_permissions", None)
        if not isinstance(opponent, discord.Member) or (granted and not granted.view_channel):
            raise Refused("opponent_not_here", user=opponent.id)
