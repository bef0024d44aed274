"""A person's own options."""

from contextlib import suppress

from discord import ButtonStyle

from danish.games import Refused
from danish.ui.core.screen import GREY, Button, Part, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets import buttons
from danish.ui.widgets.phrases import small


async def show_options(ctx: Context, game_id: int | None = None) -> None:
    await ctx.send(await _screen(ctx, game_id))


async def set_auto_play(ctx: Context, on: int, game_id: int | None = None) -> None:
    await ctx.services.people_options.switch(ctx.user_id, "auto_play", bool(on))
    for table in ctx.games.tables_of(ctx.user_id):
        with suppress(Refused):  # The game has just ended.
            await ctx.games.set_auto_play(table.id, ctx.user_id, bool(on))
    await ctx.show(await _screen(ctx, game_id))


async def set_card_words(ctx: Context, on: int, game_id: int | None = None) -> None:
    await ctx.services.people_options.switch(ctx.user_id, "card_words", bool(on))
    await ctx.show(await _screen(ctx, game_id))


async def set_ping_at_once(ctx: Context, on: int, game_id: int | None = None) -> None:
    await ctx.services.people_options.switch(ctx.user_id, "ping_at_once", bool(on))
    await ctx.show(await _screen(ctx, game_id))


async def _screen(ctx: Context, game_id: int | None) -> Screen:
    chosen, words = await ctx.services.people_options.of(ctx.user_id), ctx.words
    table = await ctx.table_to_play(game_id)
    game = [table.id] if table and table.holds(ctx.user_id) else []
    parts: list[Part] = [lines(words("options.title"), small(words("options.kept")))]
    for name, on in chosen._asdict().items():
        # A colour or a tick alone would tell a screen reader nothing.
        label = words("options.on" if on else "options.off", name=words(f"options.{name}"))
        style = ButtonStyle.success if on else ButtonStyle.secondary
        switch = Button(label, control_id(name, int(not on), *game), style)
        parts += [[switch], small(words(f"options.about_{name}"))]
    return Screen([*parts, [buttons.my_hand(words, each) for each in game]], GREY)
