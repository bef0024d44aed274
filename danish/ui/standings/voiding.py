"""A moderator takes a finished game out of the standings, or puts it back."""

import logging

from discord import ButtonStyle

from danish.games import Refused
from danish.storage import standings
from danish.ui.core.context import Context, control
from danish.ui.core.screen import GREY, Button, Screen, control_id, lines

from .replay import finished_game, result_line

log = logging.getLogger(__name__)


@control("ask_void")
async def ask(ctx: Context, game_id: int) -> None:
    _check(ctx)
    game, words = await finished_game(ctx, game_id), ctx.words
    key = "void.restore" if game.voided else "void.void"
    text = lines(words(f"{key}.title", id=game_id), result_line(game, words), words(f"{key}.means"))
    confirm = control_id("void", game_id, int(not game.voided))
    buttons = [Button(words(f"{key}.confirm"), confirm, ButtonStyle.danger), _back(ctx, game_id)]
    await ctx.show(Screen([text, buttons], GREY))


@control("void")
async def void(ctx: Context, game_id: int, voided: int) -> None:
    _check(ctx)
    await finished_game(ctx, game_id)
    store = ctx.store
    if await store.write(standings.set_voided, ctx.guild_id, game_id, bool(voided)):
        log.info("A moderator %s game %d", "voided" if voided else "restored", game_id)
        ctx.tasks.spawn(store.catch_up(ctx.guild_id))
    done = ctx.words("void.void.done" if voided else "void.restore.done", id=game_id)
    await ctx.show(Screen([done, [_back(ctx, game_id)]], GREY))


def _check(ctx: Context) -> None:
    if not ctx.moderator:
        raise Refused("moderators_void")


def _back(ctx: Context, game_id: int) -> Button:
    return Button(ctx.words("void.back"), control_id("replay_step", game_id, "first", 0))
