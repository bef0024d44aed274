"""The result of a private game whose message an outage or a restart left in mid-game."""

from dataclasses import replace

from danish.games import Player, Private, Setup, Table
from danish.storage import FinishedGame, archive
from danish.ui.core.context import Context


async def show_private_result(ctx: Context, game_id: int) -> bool:
    """Answer with its last screen, if this is a finished private game of the caller's."""
    game = await ctx.store.read(archive.find, game_id)
    if not (game and game.private and any(seat.user_id == ctx.user_id for seat in game.seats)):
        return False
    screens = ctx.services.private_results
    # Every kind but a plain solo game is tagged with its name.
    kind = next((kind for kind in screens if kind in game.tags), "solo")
    table = _last_table(game, Private(ctx.user_id, kind))
    screen = await screens[kind](table, ctx.words, ctx.server_id)
    await ctx.show(replace(screen, parts=[f"> {ctx.words('solo.ended_meanwhile')}", *screen.parts]))
    return True


def _last_table(game: FinishedGame, place: Private) -> Table:
    left = tuple(number for number, seat in enumerate(game.seats) if seat.status == "left")
    players = tuple(
        Player(
            seat.user_id,
            name,
            level=seat.level,
            presence="left" if seat.status == "left" else "here",
            dealt_up=seat.dealt_up,
        )
        for seat, name in zip(game.seats, game.record.names, strict=True)
    )
    return Table(
        game.id,
        place,
        Setup.from_json(game.setup),
        players,
        game.started_at,
        dealt=game.record.end().public,
        stand_in=game.stand_in,
        leavers=left,
        ending=game.ending,
        tags=game.tags,
    )
