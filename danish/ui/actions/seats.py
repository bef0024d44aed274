"""The lobby's seats: adding a computer, choosing its level, removing somebody."""

from collections.abc import Callable

from danish.rooms import Refused, Table, lobby

from ..call import Call, control
from ..screens.seats import seat_mark, seats_screen


@control("computer")
async def add_computer(call: Call, game_id: int) -> None:
    table = await _arrange(call, game_id, lambda table: lobby.sit(table, lobby.computer()))
    publisher = call.host.publishers.of(table)
    await call.acknowledge()
    publisher.table.renew(call.clicked())


@control("seats")
async def show_seats(call: Call, game_id: int, mark: str = "") -> None:
    table = await _arrange(call, game_id, lambda table: table)
    seat = _seat(table, mark) if mark else len(table.players) - 1
    await call.show(seats_screen(table, seat, call.words))


@control("level")
async def set_level(call: Call, game_id: int, mark: str, level: str) -> None:
    table = await _arrange(
        call, game_id, lambda table: lobby.set_level(table, _seat(table, mark), level)
    )
    await call.show(seats_screen(table, _seat(table, mark), call.words))


@control("unseat")
async def unseat(call: Call, game_id: int, mark: str) -> None:
    table = await _arrange(call, game_id, lambda table: lobby.stand(table, _seat(table, mark)))
    await call.show(seats_screen(table, len(table.players) - 1, call.words))


async def _arrange(call: Call, game_id: int, arrange: Callable[[Table], Table]) -> Table:
    def change(table: Table) -> Table:
        lobby.check_in_charge(table, call.user_id, call.moderator)
        return arrange(table)

    return await call.room.change(change, game_id)


def _seat(table: Table, mark: str) -> int:
    for seat in range(len(table.players)):
        if seat_mark(table, seat) == mark:
            return seat
    raise Refused("seats_changed")
