"""Another table in a thread, for those who would rather not wait in a channel's queue."""

import discord
from discord import ButtonStyle

from danish.games import Channel, Refused, Table
from danish.i18n import Catalog, catalog_for
from danish.ui.core.screen import Button, Notice, control_id
from danish.ui.routing.context import Context
from danish.ui.widgets.channels import check_allowed_here
from danish.ui.widgets.threads import check_thread_here, one_at_a_time, thread_for_lobby


def offer(ctx: Context) -> list[Button]:
    """It is made only where there can be a thread."""
    if not (ctx.server_id and isinstance(ctx.interaction.channel, discord.TextChannel)):
        return []
    second = ctx.games.threads.second_lobby(ctx.place, ctx.user_id)
    label = ctx.words("second.move" if second else "second.open")
    return [Button(label, control_id("second_table"), ButtonStyle.primary)]


async def open_table(ctx: Context) -> None:
    """Whoever taps second sits down in the first one's lobby."""
    await check_allowed_here(ctx)
    if second := ctx.games.threads.second_lobby(ctx.place, ctx.user_id):
        await move_over(ctx, second.id)
        return
    _queued_at(ctx)
    check_thread_here(ctx)
    if not ctx.services.limits.new_tables.allows(ctx.user_id):
        raise Refused("opening_too_fast")
    sent = await ctx.send(ctx.words("second.making"))
    try:
        async with one_at_a_time(ctx):
            notice = _seated(await _take_seat(ctx), ctx.words)
    except Refused as refused:
        notice = Notice(ctx.refusal(refused))
    await sent.edit(notice)


async def move_over(ctx: Context, game_id: int) -> None:
    second = ctx.games.find(game_id)
    if second is None or second.second_to != ctx.place.id:
        raise Refused("other_table_gone")
    table = await ctx.games.threads.move_over(game_id, await ctx.register_player())
    await ctx.send(_seated(table, ctx.words))


async def _take_seat(ctx: Context) -> Table:
    if second := ctx.games.threads.second_lobby(ctx.place, ctx.user_id):
        return await ctx.games.threads.move_over(second.id, await ctx.register_player())
    person, words = await ctx.register_player(), catalog_for(_queued_at(ctx).setup.language)
    thread = await thread_for_lobby(ctx, words("second.thread"))
    table = await ctx.games.threads.open_second(ctx.place, person, thread)
    ctx.services.schedule.wake()
    return table


def _queued_at(ctx: Context) -> Table:
    table = ctx.games.at(ctx.place)
    if not (table and table.queued(ctx.user_id)):
        raise Refused("not_waiting")
    return table


def _seated(table: Table, words: Catalog) -> Notice:
    assert isinstance(table.place, Channel)
    link = f"https://discord.com/channels/{table.place.guild_id}/{table.place.id}"
    go = Button(words("button.go_to_table"), link, ButtonStyle.link)
    return Notice(words("second.seated", thread=table.place.id), [go])
