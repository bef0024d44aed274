"""Getting to a table: /join, /start, /table and Rematch."""

from danish.engine import PRESETS
from danish.games import Refused, Table
from danish.storage import FinishedGame
from danish.ui.core.context import Context, control
from danish.ui.delivery import Delivery, Focus
from danish.ui.settings.channels import check_allowed_here


@control("join")
async def join(ctx: Context, game_id: int | None = None) -> None:
    """A Join button left over from an earlier lobby does the same as /join."""
    await _join(ctx, None)


@control("rematch")
async def rematch(ctx: Context, game_id: int) -> None:
    last = await ctx.store.game(ctx.guild_id, game_id)
    if last is None:
        raise Refused("stale")
    await _join(ctx, last)


@control("start")
async def start(
    ctx: Context, game_id: int | None = None, level: str | None = None, preset: str | None = None
) -> None:
    """Deal. The command also opens a lobby if there is none."""
    try:
        if game_id:
            table = await ctx.games.deal(ctx.table(game_id).id, ctx.actor)
        else:
            await check_allowed_here(ctx)
            rules = PRESETS[preset] if preset else None
            table = await ctx.games.start(
                ctx.place, ctx.person, ctx.words.language, by=ctx.actor, level=level, rules=rules
            )
    except Refused:
        live = ctx.games.at(ctx.place)
        if not live or live.phase == "lobby" or live.seat_of(ctx.user_id) is None:
            raise
        note = Focus(ctx.words("seating.dealt_already"))
        await ctx.services[Delivery].of(live).hands.answer(ctx, note)
        return
    await _answer(ctx, table, ctx.words("seating.dealt"), anew=False)


async def bring_table_down(ctx: Context) -> None:
    await ctx.services[Delivery].of(ctx.table()).table.answer(ctx)


async def _join(ctx: Context, last: FinishedGame | None) -> None:
    await check_allowed_here(ctx)
    table = await ctx.games.join(ctx.place, ctx.person, ctx.words.language, rematch=last)
    waiting = "seating.giving_way" if table.must_give_way else "seating.queued"
    await _answer(ctx, table, ctx.words(waiting), anew=True)


async def _answer(ctx: Context, table: Table, without_seat: str, *, anew: bool) -> None:
    """A new table is the first answer, so that hands fall below it."""
    messages = ctx.services[Delivery].of(table)
    if messages.table.unsent:
        messages.outbox.check(ctx.interaction.app_permissions)
        await messages.table.answer(ctx)
    if table.queued(ctx.user_id) or table.seat_of(ctx.user_id) is None:
        await ctx.send(without_seat)
    else:
        await messages.hands.answer(ctx, Focus(), anew=anew)
