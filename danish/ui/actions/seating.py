"""Getting to a table and away from it: /join, /start, /leave, /stop, /table and Rematch."""

from dataclasses import replace

import discord

from danish.engine import PRESETS
from danish.i18n import words_for
from danish.rooms import Refused, Setup, Table, game, lobby, seating
from danish.rooms.room import Change

from ..call import Call, control
from ..names import in_bold, names_of
from ..reply import now
from ..screen import Notice
from ..screens import buttons
from ..screens.hand import Focus
from .hand import answer_with_hand, at_the_table, for_own_seat
from .settings import existing


@control("join")
async def join(call: Call, game_id: int | None = None) -> None:
    """A Join button left over from an earlier lobby does the same as /join."""
    await _sit(call, await _blank(call))


@control("rematch")
async def rematch(call: Call, game_id: int) -> None:
    last = await call.host.store.game(call.guild_id, game_id)
    if last is None:
        raise Refused("stale")
    computers = tuple(lobby.computer(seat.level) for seat in last.seats if seat.level)
    blank = await _blank(call)
    # What the loser is called is the server's to say, and may have changed.
    setup = replace(Setup.from_json(last.setup), loser=blank.setup.loser)
    await _sit(call, replace(blank, setup=setup, players=computers, rematch_of=game_id))


async def start(call: Call, level: str | None = None, preset: str | None = None) -> None:
    """Deal, first opening a lobby if there is none."""
    blank = replace(await _blank(call), players=(call.person,))
    await _deal(call, blank, level, preset)


@control("start")
async def start_lobby(call: Call, game_id: int) -> None:
    await _deal(call, None, None, None, game_id)


@control("leave")
async def leave(call: Call, game_id: int | None = None) -> None:
    before = call.room.live(game_id)

    def change(table: Table) -> Table:
        # Leaving a game loses it, which is not what someone leaving the lobby meant.
        if table.phase != "lobby" and (game_id is not None or before.phase == "lobby"):
            raise Refused("too_late_to_leave")
        return seating.leave(table, call.user_id)

    table = await call.room.change(change, before.id)
    if before.queued(call.user_id):
        await call.send(call.words("seating.left_queue"))
    elif before.phase == "lobby":
        await call.send(call.words("seating.left_lobby"))
    else:
        await answer_with_hand(call, table)


@control("stop")
async def stop(call: Call, game_id: int | None = None) -> None:
    before = call.room.live(game_id)
    # A moderator who is playing, and taps to agree, gives one vote like anybody else.
    overrules = call.moderator and (game_id is None or before.seat_of(call.user_id) is None)
    table = await call.room.change(
        lambda table: seating.stop(table, call.user_id, overrules), before.id
    )
    if table.ending:
        await call.send(call.words("seating.stopped"))
        return
    # The first to ask does so aloud, since the others must agree.
    aloud = not before.stop_votes
    words = words_for(table.setup.language) if aloud else call.words
    names = in_bold(names_of(table.players, words))
    others = [names[seat] for seat in game.still_to_agree(table)]
    text = words(
        "seating.stop_asked",
        name=names[game.seat_in_play(table, call.user_id)],
        others=words.all_of(others),
        n=len(others),
    )
    await call.send(Notice(text, [buttons.agree_to_stop(table.id, words)] * aloud), public=aloud)


async def bring_table_down(call: Call) -> None:
    await call.host.publishers.of(call.room.live()).table.answer(call)


@control("back")
async def come_back(call: Call, game_id: int) -> None:
    await at_the_table(call, game_id, lambda table: for_own_seat(call, table, game.come_back))


@control("afresh")
async def start_afresh(call: Call, game_id: int) -> None:
    await at_the_table(call, game_id, lambda table: for_own_seat(call, table, game.start_afresh))


async def _blank(call: Call) -> Table:
    """The lobby that this call would open, on the server's defaults."""
    settings, channel = await call.host.settings(call.guild_id), call.interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    allowed, live = existing(call, settings.channels), call.room.table
    # A table that was open before its channel was barred may finish, but takes no queue.
    finishing = live and (live.phase == "lobby" or live.seat_of(call.user_id) is not None)
    if allowed and not {call.channel_id, parent} & {*allowed} and not finishing:
        listed = [f"<#{channel_id}>" for channel_id in allowed]
        raise Refused("wrong_channel", channels=call.words.any_of(listed))
    setup = settings.setup if parent else settings.setup.outside_threads()
    setup = replace(setup, language=setup.language or call.words.language)
    return Table(0, call.guild_id, call.channel_id, bool(parent), setup, (), now())


async def _open(call: Call, blank: Table, change: Change) -> Table:
    table, new = await call.host.rooms.open(blank, change)
    if new:
        # At once, before the publisher can post it: as the first answer, hands fall below it.
        publisher = call.host.publishers.of(table)
        publisher.channel.check(call.interaction.app_permissions)
        await publisher.table.answer(call)
    return table


async def _sit(call: Call, blank: Table) -> None:
    table = await _open(call, blank, lambda table: seating.join(table, call.person))
    if table.queued(call.user_id):
        await call.send(
            call.words("seating.giving_way" if game.must_give_way(table) else "seating.queued")
        )
    else:
        await answer_with_hand(call, table, anew=True)


async def _deal(
    call: Call,
    blank: Table | None,
    level: str | None,
    preset: str | None,
    game_id: int | None = None,
) -> None:
    rooms = call.host.rooms
    previous = await rooms.game_before(call.room.table or blank or call.room.live(game_id))

    def deal(table: Table) -> Table:
        lobby.check_may_start(table, call.user_id, call.moderator, now())
        if level or preset:
            lobby.check_in_charge(table, call.user_id, call.moderator)
        if level:
            table = lobby.with_computers_at(table, level)
        if preset:
            table = lobby.amend(table, lambda setup: replace(setup, rules=PRESETS[preset]), now())
        return lobby.deal(table, previous, rooms.house.rng, now())

    try:
        table = await (_open(call, blank, deal) if blank else call.room.change(deal, game_id))
    except Refused:
        live = call.room.table
        if not live or live.phase == "lobby" or live.seat_of(call.user_id) is None:
            raise
        await answer_with_hand(call, live, Focus(call.words("seating.dealt_already")))
        return
    if table.seat_of(call.user_id) is None:
        await call.send(call.words("seating.dealt"))
    else:
        await answer_with_hand(call, table)
