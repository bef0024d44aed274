"""Getting away from a table: /leave and /stop."""

from danish.games import Actor, Refused
from danish.i18n import catalog_for
from danish.ui.core import buttons
from danish.ui.core.context import Context
from danish.ui.core.names import in_bold, names_of
from danish.ui.core.router import control
from danish.ui.core.screen import Notice
from danish.ui.delivery import Delivery, Focus


@control("leave")
async def leave(ctx: Context, game_id: int | None = None) -> None:
    """Only a lobby has the button."""
    if not game_id and await ctx.overridden("leave"):
        return
    here = ctx.games.at(ctx.place)
    waiting = here if here and here.queued(ctx.user_id) and not game_id else None
    before = waiting or await ctx.table_to_play(game_id) or ctx.table(game_id)
    if game_id not in (None, before.id):
        raise Refused("old_game")
    lobby_only = game_id is not None or before.phase == "lobby"
    with ctx.services[Delivery].hand(ctx, before) as show_hand:
        await ctx.games.leave(before.id, ctx.user_id, lobby_only=lobby_only)
        if waiting or lobby_only:
            await ctx.send(ctx.words("seating.left_queue" if waiting else "seating.left_lobby"))
        else:
            await show_hand(Focus())


@control("stop")
async def stop(ctx: Context, game_id: int | None = None) -> None:
    """The button agrees to somebody's request."""
    if not game_id and await ctx.overridden("stop"):
        return
    before = ctx.table(game_id)
    messages = ctx.services[Delivery].of(before)
    # A moderator who is playing, and taps to agree, gives one vote like anybody else.
    overrules = ctx.moderator and (game_id is None or before.seat_of(ctx.user_id) is None)
    by = Actor(ctx.user_id, overrules)
    table = await ctx.games.stop(before.id, by, agreeing=game_id is not None)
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
    notice = Notice(text, [buttons.agree_to_stop(table.id, words)] * public)
    sent = await ctx.send(notice, public=public)
    if public:
        messages.stop_request = sent
