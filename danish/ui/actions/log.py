"""The Log button, for a live game or a finished one."""

from danish.rooms import Refused
from danish.text.teller import Teller

from ..call import Call, control
from ..names import in_bold, seat_names
from ..screen import Screen
from ..screens.log import log_screen
from ..screens.phrases import teller_for


@control("log")
async def open_log(call: Call, game_id: int) -> None:
    await call.send(await _page(call, game_id, None))


@control("log_page")
async def turn_page(call: Call, game_id: int, button: str, end: int | None = None) -> None:
    """`button` only keeps two buttons that lead to one page apart."""
    await call.show(await _page(call, game_id, end))


async def _page(call: Call, game_id: int, end: int | None) -> Screen:
    table, deck, words = call.room.table, call.host.deck, call.words
    if table and table.id == game_id:
        history = table.position.public.history
        return log_screen(game_id, history, table.stand_in, end, teller_for(table, deck, words))
    game = await call.host.store.game(call.guild_id, game_id)
    if game is None:
        raise Refused("old_game")
    public = game.record.end().public
    teller = Teller(in_bold(seat_names(game, words)), words, public.rules, deck.show)
    return log_screen(game_id, public.history, game.stand_in, end, teller)
