"""What a game did to its players' ratings. A result shows only those that have settled."""

from danish.games import Refused
from danish.ui.core.screen import GOLD, Screen, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.access import find_game
from danish.ui.widgets.names import in_bold, seat_names
from danish.ui.widgets.phrases import dotted
from danish.ui.widgets.result import rating


async def show_ratings(ctx: Context, game_id: int) -> None:
    game, words = await find_game(ctx, game_id), ctx.words
    changes = await ctx.services.standings.rating_changes(game_id)
    if not changes:
        raise Refused("no_ratings", id=game_id)
    seats = zip(game.seats, in_bold(seat_names(game, words)), strict=True)
    rows = [
        dotted(name, rating(changes[seat.user_id]))
        for seat, name in sorted(seats, key=lambda row: row[0].place)
        if seat.user_id in changes
    ]
    note = words("result.provisional") * any(change.provisional for change in changes.values())
    await ctx.send(Screen([lines(words("result.ratings", id=game_id), *rows, note)], GOLD))
