"""/remove: a moderator takes someone away from a table."""

from contextlib import suppress

from discord import ButtonStyle

from danish.games import Refused, Table
from danish.i18n import catalog_for
from danish.origin import Round
from danish.ui.core.screen import GREY, Button, Notice, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.names import in_bold, names_of


async def ask(ctx: Context, user_id: int) -> None:
    table, words = ctx.table(), ctx.words
    name = _check(ctx, table, user_id)
    playing = bool(table.dealt) and not table.queued(user_id)
    target = control_id("remove_player", table.id, user_id, int(playing))
    buttons = [
        Button(words("removal.remove"), target, ButtonStyle.danger),
        Button(words("button.carry_on"), control_id("keep_player")),
    ]
    text = lines(
        words("removal.question", name=name),
        words("removal.as_leaving") * playing,
        words("removal.tournament_too", manage=words("tournament.organise.button"))
        * isinstance(table.origin, Round),
    )
    await ctx.send(Screen([text, buttons], GREY))


async def remove(ctx: Context, game_id: int, user_id: int, playing: int) -> None:
    """`playing` is whether the question said that it counts as leaving."""
    table = ctx.table(game_id)
    name, queued = _check(ctx, table, user_id), table.queued(user_id)
    if isinstance(table.origin, Round):
        with suppress(Refused):  # They may have dropped out of the tournament already.
            await ctx.services.tournaments.leave(table.origin.tournament, user_id)
        with suppress(Refused):  # Their leaving may have ended the game.
            await ctx.games.remove(table.id, user_id)
    else:
        await ctx.games.remove(table.id, user_id, lobby_only=not (playing or queued))
    await ctx.show(Screen([ctx.words("removal.done", name=name)], GREY))
    key = "removal.from_queue" if queued else "removal.from_game" if playing else "seating.removed"
    words = catalog_for(table.setup.language)
    text = lines(
        words(key, user=user_id, by=ctx.user_id),
        words("removal.from_tournament") * isinstance(table.origin, Round),
    )
    await ctx.delivery.post(ctx, Notice(text, pings=[user_id]))


async def keep(ctx: Context) -> None:
    await ctx.show(Screen([ctx.words("removal.kept")], GREY))


def _check(ctx: Context, table: Table, user_id: int) -> str:
    """Gives the person's name, if the caller may remove them."""
    if not ctx.moderator:
        raise Refused("moderators_remove")
    if user_id == ctx.user_id:
        raise Refused("remove_yourself")
    if not table.holds(user_id):
        raise Refused("not_at_table", user=user_id)
    people = [p for p in (*table.players, *table.queue) if not p.has_left]
    return in_bold(names_of(people, ctx.words))[[p.user_id for p in people].index(user_id)]
