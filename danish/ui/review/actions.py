"""/review and its buttons."""

from collections.abc import Awaitable, Callable

from danish.coach.queue import Reviews
from danish.games import Refused
from danish.storage import FinishedGame, archive, history
from danish.ui.core.access import find_game, viewer_of
from danish.ui.core.context import Context
from danish.ui.core.hooks import HISTORY_CHANGED, REPLAY_BUTTONS
from danish.ui.core.reply import Sent
from danish.ui.core.router import control
from danish.ui.core.screen import Button, Screen, control_id
from danish.ui.daily.spoilers import held_back
from danish.ui.solo.actions import RETRY, try_again
from danish.ui.standings.history import game_label, latest_game
from danish.ui.standings.replay import game_number

from .message import ReviewMessage
from .screens import OVERVIEW

_MOST_SUGGESTED = 25


async def review_typed(ctx: Context, typed: str) -> None:
    """The game with this number, or else the caller's last."""
    if typed.strip():
        await open_review(ctx, game_number(typed))
    elif game := await latest_game(ctx, await viewer_of(ctx), ctx.user_id):
        await open_review(ctx, game.id)
    else:
        raise Refused("nothing_to_review")


async def suggestions(ctx: Context, typed: str) -> list[tuple[str, int]]:
    """Labels and ids of the caller's last games, for autocomplete."""
    viewer = await viewer_of(ctx)
    found = await ctx.store.browse(history.history, viewer, ctx.user_id, size=_MOST_SUGGESTED)
    games = [(game_label(game, ctx.words), game.id) for game in found.games]
    return [game for game in games if typed.strip().casefold() in game[0].casefold()]


@control("review")
async def open_review(ctx: Context, game_id: int) -> None:
    """Always a new message: the screen that was clicked may hold Rematch."""
    await _answer(ctx, game_id, OVERVIEW, ctx.send)


@control("review_page")
async def turn_page(ctx: Context, game_id: int, page: int) -> None:
    await _answer(ctx, game_id, page, ctx.show)


@control("review_retry")
async def retry(ctx: Context, game_id: int, move: int, replacing: int | None = None) -> None:
    game, seat = await _own_game(ctx, game_id)
    if note := held_back(ctx, game):
        await ctx.send(note)
    else:
        await try_again(ctx, game, seat, move, replacing)


async def _answer(
    ctx: Context, game_id: int, page: int, respond: Callable[[Screen], Awaitable[Sent]]
) -> None:
    game, seat = await _own_game(ctx, game_id)
    # A second try has the first one's moves before it.
    since = game.tags[RETRY]["move"] if RETRY in game.tags else 0
    job = ctx.services[Reviews].ask(ctx.user_id, game, seat, since)
    await ReviewMessage(ctx, job, seat, page).send(game, respond)


async def _own_game(ctx: Context, game_id: int) -> tuple[FinishedGame, int]:
    game = await find_game(ctx, game_id)
    if (seat := _seat_of(ctx, game)) is None:
        raise Refused("review_not_yours", id=game_id)
    return game, seat


def _seat_of(ctx: Context, game: FinishedGame) -> int | None:
    seats = (number for number, seat in enumerate(game.seats) if seat.user_id == ctx.user_id)
    return next(seats, None)


def _replay_buttons(ctx: Context, game: FinishedGame) -> list[Button]:
    button = Button(ctx.words("button.review"), control_id("review", game.id))
    return [] if _seat_of(ctx, game) is None else [button]


async def _forget_if_erased(ctx: Context) -> None:
    """Someone erased no longer holds the seat that was reviewed."""
    reviews = ctx.services[Reviews]
    if game_ids := reviews.games_of(ctx.user_id):
        game = await ctx.store.read(archive.find, max(game_ids))
        if game is None or _seat_of(ctx, game) is None:
            reviews.forget(ctx.user_id)


REPLAY_BUTTONS.append(_replay_buttons)
HISTORY_CHANGED.append(_forget_if_erased)
