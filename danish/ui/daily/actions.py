"""/daily: begin today's try, resume one, or show how it went."""

from datetime import date
from functools import partial

from danish.daily import DAILY, RULES, Daily, day_of, end_of
from danish.games import Refused, Table
from danish.i18n import Catalog
from danish.storage import daily
from danish.ui.core.context import Context
from danish.ui.core.hooks import PERSONAL_DATA, PersonalData
from danish.ui.core.router import control
from danish.ui.core.screen import Screen
from danish.ui.core.services import Services
from danish.ui.delivery import Focus
from danish.ui.solo.actions import post_result, private_setup, show_game, show_resumed, unless_open

from .screens import result_screen, shared_result

PERSONAL_DATA["daily_deals"] = PersonalData(daily.export, daily.erase)


@control("daily")
async def play(ctx: Context) -> None:
    """A try from an earlier day comes first, since a person has one at a time."""
    service, words = ctx.services[Daily], ctx.words
    today = service.today()
    # This comes before their name is stored again.
    if await ctx.store.read(daily.tried_before_erasure, ctx.user_id, today):
        await ctx.send(words("daily.tried_before_erasure", time=end_of(today)))
        return
    me = await ctx.seat()
    if ctx.server_id:
        await ctx.store.write(daily.join_board, ctx.server_id, ctx.user_id, today)
    if not await ctx.games.resume(ctx.user_id, DAILY):
        with unless_open():
            if table := await service.begin(me, await private_setup(ctx, RULES), today):
                await show_game(ctx, table, Focus(words("daily.begun"), lasting=True))
                return
    if table := await ctx.games.resume(ctx.user_id, DAILY):
        await service.note_try(table)  # in case the bot stopped just after dealing it
        day = day_of(table)
        note = words("daily.resumed") if day == today else words("daily.resumed_old", day=day)
        await show_resumed(ctx, table, note)
    else:
        await ctx.show(await _result(ctx.services, ctx.user_id, today, words, ctx.server_id))


@control("share_daily")
async def share(ctx: Context, day_number: int) -> None:
    day = date.fromordinal(day_number)
    result, streak = await _score(ctx.services, ctx.user_id, day)
    name = (await ctx.seat()).name
    await post_result(ctx, result.game_id, partial(shared_result, day, name, result, streak))


async def last_screen(
    services: Services, table: Table, words: Catalog, server_id: int | None
) -> Screen:
    assert table.opener.user_id is not None
    return await _result(services, table.opener.user_id, day_of(table), words, server_id)


async def _result(
    services: Services, user_id: int, day: date, words: Catalog, server_id: int | None
) -> Screen:
    result, streak = await _score(services, user_id, day)
    board = await services.store.browse(daily.board, server_id, day) if server_id else None
    return result_screen(user_id, day, result, streak, board, services[Daily].today(), words)


async def _score(services: Services, user_id: int, day: date) -> tuple[daily.Result, int]:
    """A person's result on a day, and their streak up to it."""
    result = await services.store.read(daily.result, user_id, day)
    if result is None:  # they have been erased since
        raise Refused("old_game")
    return result, await services.store.read(daily.streak, user_id, day)
