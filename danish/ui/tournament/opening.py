"""/tournament: its options are checked, and the server's time zone is asked for if it is needed."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from danish.engine import PRESETS
from danish.games import Refused, Setup
from danish.settings.rule_sets import keeping_quick, rules_of
from danish.text.when import read_when, suggestions
from danish.tournaments.repeats import Repeat
from danish.tournaments.tournament import Draft
from danish.ui.core.screen import GREY, Button, Screen, lines
from danish.ui.delivery import check_has_bot
from danish.ui.roles.powers import why_cannot_give
from danish.ui.routing.context import Context
from danish.ui.widgets.channels import check_allowed_here
from danish.ui.widgets.time_zone import zone_form, zone_named

from .organising import manages_events

#: What the bot needs in a tournament's channel.
NEEDED = (
    "view_channel",
    "send_messages",
    "create_public_threads",
    "send_messages_in_threads",
    "attach_files",
)
#: Seconds a turn, at most: every table waits for the slowest.
SLOWEST_CLOCK = 60
USUAL_MINUTES = 15


async def open_tournament(ctx: Context, draft: Draft) -> None:
    settings, words, now = await ctx.settings.of(ctx.guild_id), ctx.words, ctx.services.now()
    await _check_place(ctx)
    if draft.when and draft.starts_in:
        raise Refused("tournament_two_times")
    if ctx.games.at(ctx.place) and not draft.when:
        raise Refused("tournament_channel_busy")
    setup, wait = await _setup(ctx, draft), (draft.starts_in or USUAL_MINUTES) * 60
    try:
        starts_at = read_when(draft.when, words, now, settings.zone) if draft.when else None
        if draft.repeat and not settings.zone:
            raise Refused("needs_time_zone")
    except Refused as refused:
        if refused.code != "needs_time_zone":
            raise
        ctx.services.tournaments.drafts[ctx.place.id, ctx.user_id] = draft
        button = Button(words("tournament.zone.button"), "tournament_ask_zone", ButtonStyle.primary)
        await ctx.send(Screen([words("tournament.zone.ask"), [button]], GREY))
        return
    repeat = draft.repeat and Repeat(draft.repeat, settings.time_zone, starts_at or now + wait)
    organiser = await ctx.register_player()
    new = await ctx.services.tournaments.open(
        ctx.place, organiser, setup, draft.rounds, wait, starts_at, repeat
    )
    ctx.services.tournaments.drafts.pop((ctx.place.id, ctx.user_id), None)
    key = "tournament.announced" if draft.when else "tournament.opened"
    text = lines(words(key, time=int(new.deadline)), _role_warning(ctx, settings.champion_role))
    await (ctx.show(Screen([text], GREY)) if ctx.interaction.message else ctx.send(text))


async def ask_zone(ctx: Context) -> None:
    _draft(ctx)
    await ctx.ask(zone_form("tournament_zone", ctx.words))


async def set_zone(ctx: Context, typed: str) -> None:
    """Keep the zone, unless someone has set one meanwhile, and carry on with the command."""
    draft = _draft(ctx)
    await _check_place(ctx)
    if not (await ctx.settings.of(ctx.guild_id)).time_zone:
        await ctx.settings.change(ctx.guild_id, time_zone=zone_named(typed))
    await open_tournament(ctx, draft)


async def suggest_rules(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """The name and the value of each preset and saved set that fits what has been typed."""
    saved = (await ctx.settings.of(ctx.server_id)).rule_sets
    named = [(ctx.words(f"preset.{key}.name"), key) for key in PRESETS] + [*saved]
    return [(name, value) for name, value in named if typed.casefold() in name.casefold()]


async def suggest_times(ctx: Context, typed: str) -> list[tuple[str, str]]:
    zone = (await ctx.settings.of(ctx.server_id)).zone
    return suggestions(typed, ctx.words, ctx.services.now(), zone)


def _draft(ctx: Context) -> Draft:
    draft = ctx.services.tournaments.drafts.get((ctx.place.id, ctx.user_id))
    if draft is None:
        raise Refused("tournament_draft_gone")
    return draft


async def _check_place(ctx: Context) -> None:
    if not manages_events(ctx):
        raise Refused("tournament_managers_only")
    check_has_bot(ctx.interaction)
    if getattr(ctx.interaction.channel, "type", None) is not discord.ChannelType.text:
        raise Refused("tournament_needs_channel")
    await check_allowed_here(ctx)
    granted = ctx.interaction.app_permissions
    if missing := [ctx.words(f"permission.{key}") for key in NEEDED if not getattr(granted, key)]:
        raise Refused("tournament_permissions", missing=ctx.words.all_of(missing), n=len(missing))


async def _setup(ctx: Context, draft: Draft) -> Setup:
    usual = (await ctx.settings.of(ctx.guild_id)).setup
    # A name that was typed out, and not picked from the list, arrives as it is.
    named = {name.casefold(): value for name, value in await suggest_rules(ctx, "")}
    chosen = usual.rules
    if draft.rules:
        chosen = keeping_quick(rules_of(named.get(draft.rules.casefold(), draft.rules)), chosen)
    return replace(
        usual,
        rules=chosen if draft.quick is None else chosen.with_quick(draft.quick),
        clock=min(usual.clock, SLOWEST_CLOCK),
        language=usual.language or ctx.words.language,
    )


def _role_warning(ctx: Context, role_id: int | None) -> str:
    why = why_cannot_give(ctx.interaction.guild, role_id) if role_id else None
    return ctx.words("tournament.cannot_crown", why=ctx.words(why, role=role_id)) if why else ""
