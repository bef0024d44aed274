"""/rules: those of a game, of this channel's tournament, or of its next table."""

from danish.engine import rule_code
from danish.games import Refused, Setup, Table
from danish.i18n import catalog_for
from danish.settings.rule_sets import rules_of
from danish.ui.core.screen import GREEN, Screen, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.rules_screen import rules_screen


async def show_rules(ctx: Context, game_id: int | None = None) -> None:
    table, setup = await _in_force(ctx, game_id)
    seated = bool(table and table.dealt and table.seat_of(ctx.user_id) is not None)
    game_id = table.id if table else None
    await ctx.send(
        rules_screen(
            setup.rules,
            ctx.emojis,
            ctx.words,
            private=True,
            seated=seated,
            game_id=game_id,
            keeps_stalemate=_keeps_stalemate(table),
            slow=setup.slow and not (table and table.private),
        )
    )


async def share_rules(ctx: Context, game_id: int | None = None) -> None:
    table, setup = await _in_force(ctx, game_id)
    words = catalog_for(setup.language) if setup.language else ctx.words
    older, slow = _keeps_stalemate(table), setup.slow and not (table and table.private)
    screen = rules_screen(
        setup.rules, ctx.emojis, words, private=False, keeps_stalemate=older, slow=slow
    )
    await ctx.send(screen, public=True)


async def show_code(ctx: Context, code: str) -> None:
    """The button holds the code, so it stays true to the rules that it sits under."""
    text = lines(ctx.words("rules.code_about"), f"`{rule_code(rules_of(code))}`")
    await ctx.send(Screen([text], GREEN))


def _keeps_stalemate(table: Table | None) -> bool:
    return bool(table and table.dealt and table.public.keeps_stalemate)


async def _in_force(ctx: Context, game_id: int | None) -> tuple[Table | None, Setup]:
    table = await ctx.table_to_play(game_id)
    if game_id is not None and (table is None or table.id != game_id):
        raise Refused("old_game")
    if table:
        return table, table.setup
    if tournament := ctx.services.tournaments.at(ctx.place.id):
        return None, tournament.setup
    return None, (await ctx.settings.of(ctx.server_id)).setup_in(ctx.place.id)
