"""/rules: those of this channel's table, or else the server's."""

from danish.games import Setup
from danish.i18n import catalog_for
from danish.ui.core.context import Context, control

from .rules_screen import rules_screen


@control("rules")
async def show_rules(ctx: Context) -> None:
    rules, table = (await _in_force(ctx)).rules, ctx.games.at(ctx.place)
    seated = bool(table and table.dealt and table.seat_of(ctx.user_id) is not None)
    await ctx.send(rules_screen(rules, ctx.emojis, ctx.words, private=True, seated=seated))


@control("share_rules")
async def share_rules(ctx: Context) -> None:
    setup = await _in_force(ctx)
    words = catalog_for(setup.language) if setup.language else ctx.words
    await ctx.send(rules_screen(setup.rules, ctx.emojis, words, private=False), public=True)


async def _in_force(ctx: Context) -> Setup:
    return (ctx.games.at(ctx.place) or await ctx.games.settings.of(ctx.server_id)).setup
