"""Getting away from a table: /leave and /stop."""

from danish.games import Actor
from danish.i18n import catalog_for
from danish.ui.core import buttons
from danish.ui.core.context import Context, control
from danish.ui.core.names import in_bold, names_of
from danish.ui.core.screen import Notice
from danish.ui.delivery import Delivery, Focus


@control("leave")
async def leave(ctx: Context, game_id: int | None = None) -> None:
    """Only a lobby has the button."""
    before = ctx.table(game_id)
    hands = ctx.services[Delivery].of(before).hands
    lobby_only = game_id is not None or before.phase == "lobby"
    await ctx.games.leave(before.id, ctx.user_id, lobby_only=lobby_only)
    if before.queued(ctx.user_id):
        await ctx.send(ctx.words("seating.left_queue"))
    elif lobby_only:
        await ctx.send(ctx.words("seating.left_lobby"))
    else:
        await hands.answer(ctx, Focus())


@control("stop")
async def stop(ctx: Context, game_id: int | None = None) -> None:
    before = ctx.table(game_id)
    # A moderator who is playing, and taps to agree, gives one vote like anybody else.
    overrules = ctx.moderator and (game_id is None or before.seat_of(ctx.user_id) is None)
    table = await ctx.games.stop(before.id, Actor(ctx.user_id, overrules))
    if table.ending:
        await ctx.send(ctx.words("seating.stopped"))
        return
    # The first to ask does so in public, since the others must agree.
    public = not before.stop_votes
    words = catalog_for(table.setup.language) if public else ctx.words
    names = in_bold(names_of(table.players, words))
    others = [names[seat] for seat in table.still_to_agree]
    asker = names[table.seat_in_play(ctx.user_id)]
    text = words("seating.stop_asked", name=asker, others=words.all_of(others), n=len(others))
    await ctx.send(Notice(text, [buttons.agree_to_stop(table.id, words)] * public), public=public)
