"""The lobby's seats: adding a computer, choosing its level, removing somebody."""

from danish.games.lobby import check_in_charge, seat_with_key
from danish.i18n import catalog_for
from danish.ui.core.screen import Notice
from danish.ui.routing.context import Context

from .seats_screen import seats_screen


async def add_computer(ctx: Context, game_id: int) -> None:
    await ctx.games.add_computer(ctx.table(game_id).id, ctx.actor)
    await ctx.acknowledge()


async def show_seats(ctx: Context, game_id: int, key: str = "") -> None:
    table = ctx.table(game_id)
    check_in_charge(table, ctx.actor)
    seat = seat_with_key(table, key) if key else len(table.players) - 1
    sent = await ctx.show(seats_screen(table, seat, ctx.words))
    ctx.delivery.tidy_away(sent, table, lambda now: now.phase == "lobby")


async def set_level(ctx: Context, game_id: int, key: str, level: str) -> None:
    table = await ctx.games.set_level(ctx.table(game_id).id, ctx.actor, key, level)
    await ctx.show(seats_screen(table, seat_with_key(table, key), ctx.words))


async def remove_seat(ctx: Context, game_id: int, key: str) -> None:
    before = ctx.table(game_id)
    table = await ctx.games.remove_seat(before.id, ctx.actor, key)
    # With no seat picked, so that a double tap finds no Remove button.
    await ctx.show(seats_screen(table, None, ctx.words))
    removed = before.players[seat_with_key(before, key)].user_id
    if removed and removed != ctx.user_id:
        # Their hand may be out of sight or past editing, and an edit tells nobody.
        text = catalog_for(table.setup.language)("seating.removed", user=removed)
        await ctx.send(Notice(text, pings=[removed]), public=True)
