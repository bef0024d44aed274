"""The lobby's seats: adding a computer, choosing its level, removing somebody."""

from collections.abc import Callable

from danish.games import Refused, Table, lobby
from danish.ui.core.context import Context, control

from .seats_screen import seat_mark, seats_screen


@control("computer")
async def add_computer(ctx: Context, game_id: int) -> None:
    table = await _arrange(ctx, game_id, lambda table: lobby.sit(table, lobby.computer()))
    publisher = ctx.services.publishers.of(table)
    await ctx.acknowledge()
    publisher.table.renew(ctx.clicked())


@control("seats")
async def show_seats(ctx: Context, game_id: int, mark: str = "") -> None:
    table = await _arrange(ctx, game_id, lambda table: table)
    seat = _seat(table, mark) if mark else len(table.players) - 1
    await ctx.show(seats_screen(table, seat, ctx.words))


@control("level")
async def set_level(ctx: Context, game_id: int, mark: str, level: str) -> None:
    table = await _arrange(
        ctx, game_id, lambda table: lobby.set_level(table, _seat(table, mark), level)
    )
    await ctx.show(seats_screen(table, _seat(table, mark), ctx.words))


@control("unseat")
async def unseat(ctx: Context, game_id: int, mark: str) -> None:
    table = await _arrange(ctx, game_id, lambda table: lobby.stand(table, _seat(table, mark)))
    await ctx.show(seats_screen(table, len(table.players) - 1, ctx.words))


async def _arrange(ctx: Context, game_id: int, arrange: Callable[[Table], Table]) -> Table:
    def change(table: Table) -> Table:
        lobby.check_in_charge(table, ctx.user_id, ctx.moderator)
        return arrange(table)

    return await ctx.room.change(change, game_id)


def _seat(table: Table, mark: str) -> int:
    for seat in range(len(table.players)):
        if seat_mark(table, seat) == mark:
            return seat
    raise Refused("seats_changed")
