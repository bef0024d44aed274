"""/tournament and /tournaments, and the board's buttons."""

from dataclasses import replace
from math import ceil

import discord
from discord import ButtonStyle

from danish.engine import PRESETS
from danish.games import Refused, Table
from danish.settings.rule_sets import keeping_quick, rules_of
from danish.storage import tournaments as stored
from danish.tournaments import overview
from danish.tournaments.overview import Overview
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import GREY, Button, Notice, Screen, control_id, lines
from danish.ui.delivery import check_has_bot
from danish.ui.roles.powers import why_cannot_give
from danish.ui.routing.context import Context
from danish.ui.widgets.channels import check_allowed_here
from danish.ui.widgets.questions import stop_question
from danish.ui.widgets.rules_screen import rules_screen

from .phrases import join_button, link_button
from .screens import PAST_PAGE, past_screen, standings_screen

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


# The organiser


async def open_tournament(
    ctx: Context, rounds: int, rules: str | None, starts_in: int, quick: bool | None
) -> None:
    settings = await ctx.settings.of(ctx.guild_id)
    if not _manages_events(ctx):
        raise Refused("tournament_managers_only")
    check_has_bot(ctx.interaction)
    if getattr(ctx.interaction.channel, "type", None) is not discord.ChannelType.text:
        raise Refused("tournament_needs_channel")
    await check_allowed_here(ctx)
    granted = ctx.interaction.app_permissions
    if missing := [ctx.words(f"permission.{key}") for key in NEEDED if not getattr(granted, key)]:
        raise Refused("tournament_permissions", missing=ctx.words.all_of(missing), n=len(missing))
    if ctx.games.at(ctx.place):
        raise Refused("tournament_channel_busy")
    # A name that was typed out, and not picked from the list, arrives as it is.
    named = {name.casefold(): value for name, value in await suggest_rules(ctx, "")}
    chosen = settings.setup.rules
    if rules:
        chosen = keeping_quick(rules_of(named.get(rules.casefold(), rules)), chosen)
    setup = replace(
        settings.setup,
        rules=chosen if quick is None else chosen.with_quick(quick),
        clock=min(settings.setup.clock, SLOWEST_CLOCK),
        language=settings.setup.language or ctx.words.language,
    )
    organiser = await ctx.register_player()
    await ctx.services.tournaments.open(ctx.place, organiser, setup, rounds, starts_in * 60)
    warning = _role_warning(ctx, settings.champion_role)
    await ctx.send(lines(ctx.words("tournament.opened"), warning))


async def suggest_rules(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """The name and the value of each preset and saved set that fits what has been typed."""
    saved = (await ctx.settings.of(ctx.server_id)).rule_sets
    named = [(ctx.words(f"preset.{key}.name"), key) for key in PRESETS] + [*saved]
    return [(name, value) for name, value in named if typed.casefold() in name.casefold()]


async def start(ctx: Context, tournament_id: int) -> None:
    await _check_in_charge(ctx, tournament_id)
    await ctx.services.tournaments.start(tournament_id)
    await ctx.send(ctx.words("tournament.started"))


async def ask_to_stop(ctx: Context, tournament_id: int) -> None:
    await _check_in_charge(ctx, tournament_id)
    words, target = ctx.words, control_id("tournament_stop", tournament_id)
    buttons = [
        Button(words("button.call_off"), target, ButtonStyle.danger),
        Button(words("button.carry_on"), control_id("tournament_rows", tournament_id)),
    ]
    await ctx.show(Screen([words("tournament.ask_stop"), buttons], GREY))


async def ask_what_to_stop(ctx: Context, table: Table, tournament_id: int) -> None:
    whole = Button(ctx.words("stop.tournament"), control_id("tournament_ask_stop", tournament_id))
    await ctx.send(stop_question(ctx, table, whole))


async def stop(ctx: Context, tournament_id: int) -> None:
    await _check_in_charge(ctx, tournament_id)
    await ctx.services.tournaments.end(tournament_id, "called_off")
    await ctx.show(Screen([ctx.words("tournament.stopped")], GREY))


# Entrants


async def join(ctx: Context, tournament_id: int) -> None:
    await _find(ctx, tournament_id)
    await ctx.services.tournaments.join(tournament_id, await ctx.register_player())
    await my_table(ctx, tournament_id)


async def leave(ctx: Context, tournament_id: int) -> None:
    before = await _find(ctx, tournament_id)
    seated = _in_play(ctx, before)
    tournament = await ctx.services.tournaments.leave(tournament_id, ctx.user_id)
    kept = tournament.entrant(before.person_of(ctx.user_id))
    key = "left_game" if seated else "left" if kept else "withdrew"
    can_return = not tournament.final and (kept or tournament.round < tournament.rounds)
    buttons = [join_button(tournament, ctx.words)] * bool(can_return)
    await ctx.send(Notice(ctx.words(f"tournament.you.{key}"), buttons))


async def my_table(ctx: Context, tournament_id: int) -> None:
    current, words = await _find(ctx, tournament_id), ctx.words
    tournament, person = current.tournament, current.person_of(ctx.user_id)
    if tournament.ending:
        raise Refused("tournament_over")
    if (table := tournament.table_of(person)) and _in_play(ctx, current):
        go = link_button(words("button.go_to_table"), tournament.guild_id, table.thread_id)
        await ctx.send(Notice(words("tournament.you.seated", thread=table.thread_id), [go]))
        return
    key = _without_a_table(tournament, person)
    buttons = [join_button(tournament, words)] * (key in ("not_in", "dropped_left", "dropped_away"))
    await ctx.send(Notice(words(f"tournament.you.{key}"), buttons))


async def show_standings(ctx: Context, tournament_id: int, page: int | None = None) -> None:
    current = await _find(ctx, tournament_id)
    board_id = await ctx.store.read(stored.board_id, tournament_id)
    await ctx.show(standings_screen(current, ctx.user_id, page, board_id, ctx.words))


async def show_rules(ctx: Context, tournament_id: int) -> None:
    rules = (await _find(ctx, tournament_id)).tournament.setup.rules
    await ctx.send(rules_screen(rules, ctx.emojis, ctx.words, private=False))


# Afterwards


async def show_past(ctx: Context, page: int = 0) -> None:
    ids = await ctx.store.browse(stored.past, ctx.guild_id)
    pages = max(ceil(len(ids) / PAST_PAGE), 1)
    page = min(max(page, 0), pages - 1)
    past = [await _find(ctx, each) for each in ids[page * PAST_PAGE : (page + 1) * PAST_PAGE]]
    await ctx.show(past_screen(past, page, pages, ctx.words))


async def _find(ctx: Context, tournament_id: int) -> Overview:
    current = await ctx.store.read(overview.find, ctx.guild_id, tournament_id)
    if current is None:
        raise Refused("tournament_over")
    return current


def _in_play(ctx: Context, current: Overview) -> bool:
    """Whether the caller has a seat that they have not left, in a game that is still on."""
    seating = current.tournament.table_of(current.person_of(ctx.user_id))
    table = current.tournament.game_at(seating, ctx.games)
    return ctx.sits_at(table)


def _without_a_table(tournament: Tournament, person: int | None) -> str:
    """The key of what to tell someone who has no game to play now."""
    entrant, last_round = tournament.entrant(person), tournament.round >= tournament.rounds
    if tournament.final or (last_round and not entrant):
        return "watching"
    if not entrant:
        return "not_in"
    if entrant.dropped:
        return f"dropped_{entrant.dropped}"
    return "may_qualify" if last_round else "next_round" if tournament.dealt else "signed_up"


def _manages_events(ctx: Context) -> bool:
    permissions = ctx.interaction.permissions
    return permissions.manage_events or permissions.administrator


async def in_charge(ctx: Context, tournament_id: int) -> bool:
    current = await _find(ctx, tournament_id)
    return current.person_of(ctx.user_id) == current.tournament.organiser or _manages_events(ctx)


async def _check_in_charge(ctx: Context, tournament_id: int) -> None:
    if not await in_charge(ctx, tournament_id):
        raise Refused("tournament_not_in_charge")


def _role_warning(ctx: Context, role_id: int | None) -> str:
    why = why_cannot_give(ctx.interaction.guild, role_id) if role_id else None
    return ctx.words("tournament.cannot_crown", why=ctx.words(why, role=role_id)) if why else ""
