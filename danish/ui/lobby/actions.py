"""Getting to a table and away from it: /join, /start, /leave, /stop, /table and Rematch."""

from dataclasses import replace

import discord

from danish.engine import PRESETS
from danish.games import Refused, Setup, Table, game, lobby, seating
from danish.games.room import Change
from danish.i18n import catalog_for
from danish.ui.core import buttons
from danish.ui.core.context import Context, control
from danish.ui.core.names import in_bold, names_of
from danish.ui.core.reply import now
from danish.ui.core.screen import Notice
from danish.ui.play.hand import answer_with_hand, at_the_table, for_own_seat
from danish.ui.play.hand_screen import Focus
from danish.ui.settings.actions import existing


@control("join")
async def join(ctx: Context, game_id: int | None = None) -> None:
    """A Join button left over from an earlier lobby does the same as /join."""
    await _sit(ctx, await _blank(ctx))


@control("rematch")
async def rematch(ctx: Context, game_id: int) -> None:
    last = await ctx.store.game(ctx.guild_id, game_id)
    if last is None:
        raise Refused("stale")
    computers = tuple(lobby.computer(seat.level) for seat in last.seats if seat.level)
    blank = await _blank(ctx)
    # What the loser is called is the server's to say, and may have changed.
    setup = replace(Setup.from_json(last.setup), loser=blank.setup.loser)
    await _sit(ctx, replace(blank, setup=setup, players=computers, rematch_of=game_id))


async def start(ctx: Context, level: str | None = None, preset: str | None = None) -> None:
    """Deal, first opening a lobby if there is none."""
    blank = replace(await _blank(ctx), players=(ctx.person,))
    await _deal(ctx, blank, level, preset)


@control("start")
async def start_lobby(ctx: Context, game_id: int) -> None:
    await _deal(ctx, None, None, None, game_id)


@control("leave")
async def leave(ctx: Context, game_id: int | None = None) -> None:
    before = ctx.room.live(game_id)

    def change(table: Table) -> Table:
        # Leaving a game loses it, which is not what someone leaving the lobby meant.
        if table.phase != "lobby" and (game_id is not None or before.phase == "lobby"):
            raise Refused("too_late_to_leave")
        return seating.leave(table, ctx.user_id)

    table = await ctx.room.change(change, before.id)
    if before.queued(ctx.user_id):
        await ctx.send(ctx.words("seating.left_queue"))
    elif before.phase == "lobby":
        await ctx.send(ctx.words("seating.left_lobby"))
    else:
        await answer_with_hand(ctx, table)


@control("stop")
async def stop(ctx: Context, game_id: int | None = None) -> None:
    before = ctx.room.live(game_id)
    # A moderator who is playing, and taps to agree, gives one vote like anybody else.
    overrules = ctx.moderator and (game_id is None or before.seat_of(ctx.user_id) is None)
    table = await ctx.room.change(
        lambda table: seating.stop(table, ctx.user_id, overrules), before.id
    )
    if table.ending:
        await ctx.send(ctx.words("seating.stopped"))
        return
    # The first to ask does so aloud, since the others must agree.
    aloud = not before.stop_votes
    words = catalog_for(table.setup.language) if aloud else ctx.words
    names = in_bold(names_of(table.players, words))
    others = [names[seat] for seat in game.still_to_agree(table)]
    text = words(
        "seating.stop_asked",
        name=names[game.seat_in_play(table, ctx.user_id)],
        others=words.all_of(others),
        n=len(others),
    )
    await ctx.send(Notice(text, [buttons.agree_to_stop(table.id, words)] * aloud), public=aloud)


async def bring_table_down(ctx: Context) -> None:
    await ctx.services.publishers.of(ctx.room.live()).table.answer(ctx)


@control("back")
async def come_back(ctx: Context, game_id: int) -> None:
    await at_the_table(ctx, game_id, lambda table: for_own_seat(ctx, table, game.come_back))


@control("afresh")
async def start_afresh(ctx: Context, game_id: int) -> None:
    await at_the_table(ctx, game_id, lambda table: for_own_seat(ctx, table, game.start_afresh))


async def _blank(ctx: Context) -> Table:
    """The lobby that this call would open, on the server's defaults."""
    settings, channel = await ctx.services.settings(ctx.guild_id), ctx.interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    allowed, live = existing(ctx, settings.channels), ctx.room.table
    # A table that was open before its channel was barred may finish, but takes no queue.
    finishing = live and (live.phase == "lobby" or live.seat_of(ctx.user_id) is not None)
    if allowed and not {ctx.channel_id, parent} & {*allowed} and not finishing:
        listed = [f"<#{channel_id}>" for channel_id in allowed]
        raise Refused("wrong_channel", channels=ctx.words.any_of(listed))
    setup = settings.setup if parent else settings.setup.outside_threads()
    setup = replace(setup, language=setup.language or ctx.words.language)
    return Table(0, ctx.guild_id, ctx.channel_id, bool(parent), setup, (), now())


async def _open(ctx: Context, blank: Table, change: Change) -> Table:
    table, new = await ctx.services.rooms.open(blank, change)
    if new:
        # At once, before the publisher can post it: as the first answer, hands fall below it.
        publisher = ctx.services.publishers.of(table)
        publisher.channel.check(ctx.interaction.app_permissions)
        await publisher.table.answer(ctx)
    return table


async def _sit(ctx: Context, blank: Table) -> None:
    table = await _open(ctx, blank, lambda table: seating.join(table, ctx.person))
    if table.queued(ctx.user_id):
        await ctx.send(
            ctx.words("seating.giving_way" if game.must_give_way(table) else "seating.queued")
        )
    else:
        await answer_with_hand(ctx, table, anew=True)


async def _deal(
    ctx: Context,
    blank: Table | None,
    level: str | None,
    preset: str | None,
    game_id: int | None = None,
) -> None:
    rooms = ctx.services.rooms
    previous = await rooms.game_before(ctx.room.table or blank or ctx.room.live(game_id))

    def deal(table: Table) -> Table:
        lobby.check_may_start(table, ctx.user_id, ctx.moderator, now())
        if level or preset:
            lobby.check_in_charge(table, ctx.user_id, ctx.moderator)
        if level:
            table = lobby.with_computers_at(table, level)
        if preset:
            table = lobby.amend(table, lambda setup: replace(setup, rules=PRESETS[preset]), now())
        return lobby.deal(table, previous, rooms.house.rng, now())

    try:
        table = await (_open(ctx, blank, deal) if blank else ctx.room.change(deal, game_id))
    except Refused:
        live = ctx.room.table
        if not live or live.phase == "lobby" or live.seat_of(ctx.user_id) is None:
            raise
        await answer_with_hand(ctx, live, Focus(ctx.words("seating.dealt_already")))
        return
    if table.seat_of(ctx.user_id) is None:
        await ctx.send(ctx.words("seating.dealt"))
    else:
        await answer_with_hand(ctx, table)
