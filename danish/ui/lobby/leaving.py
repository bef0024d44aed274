"""Getting away from a table: /leave and /stop."""

from danish.games import Actor, Refused, Table
from danish.i18n import catalog_for
from danish.ui.core.screen import GREY, Notice, Screen
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context
from danish.ui.widgets import buttons
from danish.ui.widgets.names import in_bold, names_of
from danish.ui.widgets.questions import stop_question


async def leave(ctx: Context, game_id: int | None = None) -> None:
    """Only a lobby and its ping have the button."""
    before = ctx.table(game_id)
    if await ctx.games.decline(before.id, ctx.user_id):
        await ctx.send(ctx.words("seating.declined"))
        return
    waiting = before.queued(ctx.user_id) and not game_id
    lobby_only = game_id is not None or before.phase == "lobby"
    with ctx.delivery.hand(ctx, before) as show_hand:
        await ctx.games.leave(before.id, ctx.user_id, lobby_only=lobby_only)
        if waiting or lobby_only:
            await ctx.send(ctx.words("seating.left_queue" if waiting else "seating.left_lobby"))
        else:
            await show_hand(HandOverlay())


async def stop(ctx: Context) -> None:
    table = ctx.table()
    seat = table.seat_of(ctx.user_id)
    # A moderator with a stake in the game, or at one table of many, may mean something milder.
    unclear = not table.origin.is_casual or (seat is not None and len(table.people) > 1)
    if ctx.moderator and table.dealt and unclear:
        await ctx.send(stop_question(ctx, table))
    else:
        await _stop(ctx, table, overruling=ctx.moderator)


async def ask_the_others(ctx: Context, game_id: int) -> None:
    await _stop(ctx, ctx.table(game_id))


async def overrule(ctx: Context, game_id: int) -> None:
    if not ctx.moderator:
        raise Refused("cannot_stop")
    await _stop(ctx, ctx.table(game_id), overruling=True)


async def agree(ctx: Context, game_id: int) -> None:
    """A moderator who is playing gives one vote like anybody else."""
    table = ctx.table(game_id)
    overruling = ctx.moderator and table.seat_of(ctx.user_id) is None
    await _stop(ctx, table, overruling=overruling, agreeing=True)


async def carry_on(ctx: Context) -> None:
    await ctx.show(Screen([ctx.words("stop.not_stopped")], GREY))


async def _stop(
    ctx: Context, before: Table, *, overruling: bool = False, agreeing: bool = False
) -> None:
    table = await ctx.games.stop(before.id, Actor(ctx.user_id, overruling), agreeing=agreeing)
    if table.ending:
        await ctx.show(Screen([ctx.words("seating.stopped")], GREY))
        return
    if before.stop_votes or ctx.on_private_screen:
        names = in_bold(names_of(table.players, ctx.words))
        others = ctx.words.all_of([names[seat] for seat in table.still_to_agree])
        await ctx.show(Screen([ctx.words("stop.still_to_agree", names=others)], GREY))
    if not before.stop_votes:
        # It lists nobody, since it is not edited as they agree. The table is.
        words = catalog_for(table.setup.language)
        asker = in_bold(names_of(table.players, words))[table.seat_in_play(ctx.user_id)]
        request = Notice(words("stop.asked", name=asker), [buttons.agree_to_stop(table.id, words)])
        sent = await ctx.send(request, public=True)
        ctx.delivery.tidy_away(sent, table, lambda now: bool(now.stop_votes))
