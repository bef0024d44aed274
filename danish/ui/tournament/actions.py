"""/tournaments, and what entrants do with the board's buttons."""

from math import ceil

from danish.games import Refused
from danish.storage import tournaments as stored
from danish.tournaments.overview import Overview
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import Notice
from danish.ui.routing.context import Context
from danish.ui.widgets.rules_screen import rules_screen

from .organising import find
from .phrases import join_button, leave_button, link_button
from .screens import PAST_PAGE, past_screen, standings_screen

# Entrants


async def join(ctx: Context, tournament_id: int) -> None:
    await find(ctx, tournament_id)
    await ctx.services.tournaments.join(tournament_id, await ctx.register_player())
    await my_table(ctx, tournament_id)


async def leave(ctx: Context, tournament_id: int) -> None:
    before = await find(ctx, tournament_id)
    seated = _in_play(ctx, before)
    tournament = await ctx.services.tournaments.leave(tournament_id, ctx.user_id)
    kept = tournament.entrant(before.person_of(ctx.user_id))
    key = "left_game" if seated else "left" if kept else "withdrew"
    can_return = not tournament.final and (kept or tournament.round < tournament.rounds)
    buttons = [join_button(tournament, ctx.words)] * bool(can_return)
    await ctx.send(Notice(ctx.words(f"tournament.you.{key}"), buttons))


async def my_table(ctx: Context, tournament_id: int) -> None:
    current, words = await find(ctx, tournament_id), ctx.words
    tournament, person = current.tournament, current.person_of(ctx.user_id)
    if tournament.ending:
        raise Refused("tournament_over")
    if (table := tournament.table_of(person)) and _in_play(ctx, current):
        go = link_button(words("button.go_to_table"), tournament.guild_id, table.thread_id)
        await ctx.send(Notice(words("tournament.you.seated", thread=table.thread_id), [go]))
        return
    if tournament.starts_at and tournament.signing_up and person in tournament.playing:
        text = words("tournament.you.booked", time=int(tournament.deadline))
        await ctx.send(Notice(text, [leave_button(tournament, words)]))
        return
    if tournament.final and person in tournament.playing and not tournament.table_of(person):
        thread_id = tournament.tables[0].thread_id
        watch = link_button(words("tournament.post.watch"), tournament.guild_id, thread_id)
        await ctx.send(Notice(words("tournament.post.out", thread=thread_id), [watch]))
        return
    if await ctx.store.read(stored.person_of, ctx.guild_id, ctx.user_id) in tournament.removed:
        raise Refused("tournament_removed")
    key = _without_a_table(tournament, person)
    buttons = [join_button(tournament, words)] * (key in ("not_in", "dropped_left", "dropped_away"))
    await ctx.send(Notice(words(f"tournament.you.{key}"), buttons))


async def show_standings(ctx: Context, tournament_id: int, page: int | None = None) -> None:
    current = await find(ctx, tournament_id)
    board_id = await ctx.store.read(stored.board_id, tournament_id)
    await ctx.show(standings_screen(current, ctx.user_id, page, board_id, ctx.words))


async def show_rules(ctx: Context, tournament_id: int) -> None:
    rules = (await find(ctx, tournament_id)).tournament.setup.rules
    await ctx.send(rules_screen(rules, ctx.emojis, ctx.words, private=False))


# Afterwards


async def show_past(ctx: Context, page: int = 0) -> None:
    ids = await ctx.store.browse(stored.past, ctx.guild_id)
    pages = max(ceil(len(ids) / PAST_PAGE), 1)
    page = min(max(page, 0), pages - 1)
    past = [await find(ctx, each) for each in ids[page * PAST_PAGE : (page + 1) * PAST_PAGE]]
    await ctx.show(past_screen(past, page, pages, ctx.words))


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
