"""A moderator takes a finished game out of the standings, or puts it back."""

import logging

from discord import ButtonStyle

from danish.rooms import Refused

from ..call import Call, control
from ..screen import GREY, Button, Screen, control_id, lines
from .replay import finished_game, result_line

log = logging.getLogger(__name__)


@control("ask_void")
async def ask(call: Call, game_id: int) -> None:
    _check(call)
    game, words = await finished_game(call, game_id), call.words
    key = "void.restore" if game.voided else "void.void"
    text = lines(words(f"{key}.title", id=game_id), result_line(game, words), words(f"{key}.means"))
    confirm = control_id("void", game_id, int(not game.voided))
    buttons = [Button(words(f"{key}.confirm"), confirm, ButtonStyle.danger), _back(call, game_id)]
    await call.show(Screen([text, buttons], GREY))


@control("void")
async def void(call: Call, game_id: int, voided: int) -> None:
    _check(call)
    await finished_game(call, game_id)
    store = call.host.store
    if await store.set_voided(call.guild_id, game_id, bool(voided)):
        log.info("A moderator %s game %d", "voided" if voided else "restored", game_id)
        call.host.background.spawn(store.catch_up(call.guild_id))
    done = call.words("void.void.done" if voided else "void.restore.done", id=game_id)
    await call.show(Screen([done, [_back(call, game_id)]], GREY))


def _check(call: Call) -> None:
    if not call.moderator:
        raise Refused("moderators_void")


def _back(call: Call, game_id: int) -> Button:
    return Button(call.words("void.back"), control_id("replay_step", game_id, "first", 0))
