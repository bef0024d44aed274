"""A moderator takes a finished game out of the standings, or puts it back."""

from discord import ButtonStyle

from danish.games import Refused
from danish.storage import FinishedGame
from danish.ui.core.screen import GREY, Button, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.access import find_game

from .history import EVERYONE
from .replay import can_void, result_line


async def ask(ctx: Context, game_id: int, player: int = EVERYONE, page: int = 0) -> None:
    game, words = await _voidable(ctx, game_id), ctx.words
    key = "void.restore" if game.voided else "void.void"
    text = lines(words(f"{key}.title", id=game_id), result_line(game, words), words(f"{key}.means"))
    target = control_id("void", game_id, int(not game.voided), player, page)
    confirm = Button(words(f"{key}.confirm"), target, ButtonStyle.danger)
    await ctx.show(Screen([text, [confirm, _back(ctx, game_id, player, page)]], GREY))


async def void(
    ctx: Context, game_id: int, voided: int, player: int = EVERYONE, page: int = 0
) -> None:
    await _voidable(ctx, game_id)
    await ctx.services.standings.set_voided(ctx.guild_id, game_id, bool(voided))
    done = ctx.words("void.void.done" if voided else "void.restore.done", id=game_id)
    await ctx.show(Screen([done, [_back(ctx, game_id, player, page)]], GREY))


async def _voidable(ctx: Context, game_id: int) -> FinishedGame:
    game = await find_game(ctx, game_id)
    if not can_void(ctx, game):
        raise Refused("stale" if ctx.moderator else "moderators_void")
    return game


def _back(ctx: Context, game_id: int, player: int, page: int) -> Button:
    return Button(
        ctx.words("void.back"), control_id("replay_at", game_id, player, page, "first", 0)
    )
