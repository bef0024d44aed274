"""/daily: begin today's try, resume one, or show how it went."""

from datetime import date
from functools import partial

from danish.daily import RULES, end_of
from danish.games import Refused
from danish.i18n import Catalog
from danish.origin import Daily
from danish.storage import Store, daily, servers
from danish.ui.core.screen import Screen
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context

from .daily_screens import result_screen, shared_result
from .solo import post_result, private_setup, show_game, show_resumed, unless_open


async def play(ctx: Context, _announced: int | None = None) -> None:
    """A try from an earlier day comes first, since a person has one at a time.

    An announcement's button carries its day only so that the post can be found again.
    """
    service, words = ctx.services.daily, ctx.words
    today = service.today()
    # This comes before their name is stored again.
    if await ctx.store.read(daily.tried_before_erasure, ctx.user_id, today):
        await ctx.send(words("daily.tried_before_erasure", time=end_of(today)))
        return
    me = await ctx.register_player()
    if ctx.server_id:
        await ctx.store.write(daily.join_board, ctx.server_id, ctx.user_id, today)
    if not await ctx.games.resume(ctx.user_id, "daily"):
        with unless_open():
            if table := await service.begin(me, await private_setup(ctx, RULES), today):
                await show_game(ctx, table, HandOverlay(words("daily.begun"), lasting=True))
                return
    table = await ctx.games.resume(ctx.user_id, "daily")
    if table and isinstance(table.origin, Daily):
        day = table.origin.day
        await service.note_try(ctx.user_id, day)  # The bot may have stopped just after the deal.
        note = words("daily.resumed") if day == today else words("daily.resumed_old", day=day)
        await show_resumed(ctx, table, note)
    else:
        await ctx.show(
            await daily_result(ctx.store, ctx.user_id, today, today, words, ctx.server_id)
        )


async def share(ctx: Context, day_number: int) -> None:
    day = date.fromordinal(day_number)
    result, streak = await _score(ctx.store, ctx.user_id, day)
    name = (await ctx.register_player()).name
    await post_result(ctx, result.game_id, partial(shared_result, day, name, result, streak))


async def daily_result(
    store: Store, user_id: int, day: date, today: date, words: Catalog, server_id: int | None
) -> Screen:
    result, streak = await _score(store, user_id, day)
    board = await store.browse(daily.board, server_id, day) if server_id else None
    posted_in = None
    if server_id and day >= today and not await store.read(daily.unnamed_among, [user_id]):
        posted_in = (await store.read(servers.settings, server_id)).get("announce_channel")
    return result_screen(user_id, day, result, streak, board, today, words, posted_in)


async def _score(store: Store, user_id: int, day: date) -> tuple[daily.Result, int]:
    """A person's result on a day, and their streak up to it."""
    result = await store.read(daily.result, user_id, day)
    if result is None:  # They have been erased since.
        raise Refused("old_game")
    return result, await store.read(daily.streak, user_id, day)
