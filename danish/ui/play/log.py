"""The Log button, for a live game or a finished one."""

from danish.games import Refused
from danish.text.narrator import Narrator
from danish.ui.core.context import Context, control
from danish.ui.core.names import in_bold, seat_names
from danish.ui.core.phrases import narrator_for
from danish.ui.core.screen import Screen

from .log_screen import log_screen


@control("log")
async def open_log(ctx: Context, game_id: int) -> None:
    await ctx.send(await _page(ctx, game_id, None))


@control("log_page")
async def turn_page(ctx: Context, game_id: int, button: str, end: int | None = None) -> None:
    """`button` only keeps two buttons that lead to one page apart."""
    await ctx.show(await _page(ctx, game_id, end))


async def _page(ctx: Context, game_id: int, end: int | None) -> Screen:
    table, emojis, words = ctx.games.at(ctx.place), ctx.emojis, ctx.words
    if table and table.id == game_id:
        history = table.public.history
        return log_screen(game_id, history, table.stand_in, end, narrator_for(table, emojis, words))
    game = await ctx.store.game(ctx.guild_id, game_id)
    if game is None:
        raise Refused("old_game")
    public = game.record.end().public
    narrator = Narrator(in_bold(seat_names(game, words)), words, public.rules, emojis.show)
    return log_screen(game_id, public.history, game.stand_in, end, narrator)
