"""A channel's lobby that picks a slow clock moves to a thread."""

from danish.games import Table
from danish.i18n import catalog_for
from danish.ui.core.screen import GREY, Screen
from danish.ui.routing.context import Context
from danish.ui.widgets.names import names_of
from danish.ui.widgets.threads import check_thread_here, one_at_a_time, thread_for_lobby


async def move_to_thread(ctx: Context, table: Table, clock: int) -> None:
    """Raises Refused with the cause, and then the lobby is as it was."""
    check_thread_here(ctx)
    words = catalog_for(table.setup.language)
    name = words("moving.thread", name=names_of(table.people, words)[0])
    sent = await ctx.show(Screen([ctx.words("moving.making")], GREY))
    ctx.delivery.tidy_away(sent, table, lambda now: now.phase == "lobby")
    async with one_at_a_time(ctx):
        ctx.table(table.id)  # An earlier tap may have moved it.
        await ctx.games.threads.move_lobby(
            table.id, ctx.actor, await thread_for_lobby(ctx, name), clock
        )
    ctx.services.schedule.wake()
