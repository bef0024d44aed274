"""A person's own options."""

from contextlib import suppress

from discord import ButtonStyle

from danish.games import Refused
from danish.storage import preferences
from danish.ui.core.screen import GREY, Button, Screen, control_id
from danish.ui.routing.context import Context
from danish.ui.widgets import buttons


async def show_options(ctx: Context, game_id: int | None = None) -> None:
    await ctx.send(await _screen(ctx, game_id))


async def set_auto_play(ctx: Context, on: int, game_id: int | None = None) -> None:
    await ctx.store.write(preferences.set_auto_play, ctx.user_id, bool(on))
    for table in ctx.games.tables_of(ctx.user_id):
        with suppress(Refused):  # The game has just ended.
            await ctx.games.set_auto_play(table.id, ctx.user_id, bool(on))
    await ctx.show(await _screen(ctx, game_id))


async def _screen(ctx: Context, game_id: int | None) -> Screen:
    on, words = await ctx.store.read(preferences.auto_plays, ctx.user_id), ctx.words
    table = await ctx.table_to_play(game_id)
    game = [table.id] if table and table.holds(ctx.user_id) else []
    switch = Button(
        words("options.auto_play"),
        control_id("auto_play", int(not on), *game),
        ButtonStyle.success if on else ButtonStyle.secondary,
        "✅" if on else "⬜",
    )
    return Screen(
        [words("options.about"), [switch, *(buttons.my_hand(words, each) for each in game)]], GREY
    )
