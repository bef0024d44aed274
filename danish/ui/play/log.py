"""The Log button, for a live game or a finished one."""

from dataclasses import replace

from danish.text.narrator import Narrator
from danish.ui.core.screen import Screen, lines
from danish.ui.routing.context import Context
from danish.ui.widgets import buttons
from danish.ui.widgets.access import find_game
from danish.ui.widgets.names import in_bold, seat_names
from danish.ui.widgets.phrases import narrator_for

from .log_screen import log_screen


async def open_log(ctx: Context, game_id: int) -> None:
    await ctx.send(await _page(ctx, game_id, None))


async def turn_page(ctx: Context, game_id: int, button: str, end: int | None = None) -> None:
    """`button` only keeps two buttons that lead to one page apart."""
    await ctx.show(await _page(ctx, game_id, end))


async def _page(ctx: Context, game_id: int, end: int | None) -> Screen:
    table, emojis, words = await ctx.table_to_play(game_id), ctx.emojis, ctx.words
    if table and table.id == game_id:
        narrator = narrator_for(table, emojis, words)
        page = log_screen(game_id, table.public.history, table.stand_in, end, narrator)
        if table.seat_of(ctx.user_id) is None:
            return page
        # The Log pushes a player's hand up the screen, so it carries the way back.
        return replace(page, parts=[*page.parts, [buttons.my_hand(words, game_id)]])
    game = await find_game(ctx, game_id)
    public = game.record.end().public
    narrator = Narrator(in_bold(seat_names(game, words)), words, public.rules, emojis.show)
    page = log_screen(game_id, public.history, game.stand_in, end, narrator)
    ending = lines(
        f"-# {words(f'result.{game.ending}')}" if game.ending != "played_out" else "",
        words("result.stand_ins") * game.finished_by_stand_ins,
    )
    text, *rest = page.parts
    return replace(page, parts=[text, ending, *rest]) if ending else page
