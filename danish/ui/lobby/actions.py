"""Getting to a table: /join, /start, /table and Rematch."""

from danish.games import REACTIONS, Refused, Table
from danish.settings.rule_sets import chosen_rules
from danish.storage import FinishedGame, archive
from danish.ui.core.screen import Button, Screen, control_id
from danish.ui.delivery import HandOverlay
from danish.ui.routing.context import Context
from danish.ui.widgets.access import find_game
from danish.ui.widgets.channels import check_allowed_here

from . import second_table


async def join(ctx: Context, game_id: int | None = None) -> None:
    """A Join button left over from an earlier lobby takes a seat in the next."""
    await take_seat(ctx)


async def rematch(ctx: Context, game_id: int) -> None:
    """An older result's button means the latest game here, if that carried the evening on."""
    game = await find_game(ctx, game_id)
    latest = await ctx.store.read(archive.latest, ctx.server_id, ctx.place.id)
    if latest and latest.origin.is_casual:
        then, now = ({seat.user_id for seat in each.seats} - {None} for each in (game, latest))
        if len(now) > 1 and then & now:
            game = latest
    await take_seat(ctx, game)


async def start(
    ctx: Context,
    game_id: int | None = None,
    level: str | None = None,
    preset: str | None = None,
    code: str | None = None,
    quick: bool | None = None,
) -> None:
    """Deal. The command also opens a lobby if there is none."""
    rules = chosen_rules(preset, code)
    try:
        if game_id:
            table = await ctx.games.deal(ctx.table(game_id).id, ctx.actor)
        else:
            await _check_may_sit(ctx)
            person, language = await ctx.register_player(), ctx.words.language
            table = await ctx.games.start(
                ctx.place, person, language, ctx.actor, level, rules, quick
            )
    except Refused:
        live = ctx.games.at(ctx.place)
        if not live or live.phase == "lobby" or live.seat_of(ctx.user_id) is None:
            raise
        note = HandOverlay(ctx.words("seating.dealt_already"))
        with ctx.delivery.hand(ctx, live) as show_hand:
            await show_hand(note)
        return
    await _answer(ctx, table, anew=False)


async def set_quick(ctx: Context, game_id: int, on: int) -> None:
    await ctx.games.set_quick(ctx.table(game_id).id, ctx.actor, bool(on))
    await ctx.acknowledge()


async def react_from_queue(ctx: Context, game_id: int, index: int) -> None:
    if index not in range(len(REACTIONS)):
        raise Refused("stale")
    await ctx.games.react(ctx.table(game_id).id, ctx.user_id, REACTIONS[index])
    await ctx.acknowledge()


async def show_queued(ctx: Context, table: Table) -> None:
    """What someone who waits for the next game has in place of a hand."""
    text = ctx.words("seating.giving_way" if table.must_give_way else "seating.queued")
    reactions = [
        Button(emoji + ctx.words(f"reaction.{index}"), control_id("queue_react", table.id, index))
        for index, emoji in enumerate(REACTIONS)
    ]
    sent = await ctx.show(Screen([text, second_table.offer(ctx), reactions], boxed=False))
    ctx.delivery.tidy_away(sent, table, lambda now: now.queued(ctx.user_id))


async def bring_table_down(ctx: Context) -> None:
    table = ctx.table()
    message_id = ctx.delivery.table_message_id(table)
    if message_id and not ctx.services.limits.reposts.allows(table.id):
        where = f"{ctx.place.guild_id or '@me'}/{ctx.place.id}/{message_id}"
        raise Refused("table_just_moved", link=f"https://discord.com/channels/{where}")
    await ctx.delivery.show_table(ctx, table, again=True)


async def take_seat(ctx: Context, rematch: FinishedGame | None = None) -> Table:
    await _check_may_sit(ctx)
    table = await ctx.games.join(
        ctx.place, await ctx.register_player(), ctx.words.language, rematch
    )
    await _answer(ctx, table, anew=True)
    return table


async def _check_may_sit(ctx: Context) -> None:
    if not ctx.games.at(ctx.place) and ctx.services.tournaments.at(ctx.place.id):
        raise Refused("tournament_has_channel")
    await check_allowed_here(ctx, joining=True)
    if not ctx.games.at(ctx.place) and not ctx.services.limits.new_tables.allows(ctx.user_id):
        raise Refused("opening_too_fast")


async def _answer(ctx: Context, table: Table, *, anew: bool) -> None:
    """A new table is the first answer, so that hands fall below it."""
    with ctx.delivery.hand(ctx, table) as show_hand:
        seen = await ctx.delivery.show_table(ctx, table)
        if table.queued(ctx.user_id):
            await show_queued(ctx, table)
        elif table.seat_of(ctx.user_id) is None:
            await ctx.send(ctx.words("seating.dealt"))
        else:
            note = "" if seen else ctx.words("seating.forced_private")
            await show_hand(HandOverlay(note), anew=anew)
