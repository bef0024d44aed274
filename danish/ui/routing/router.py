"""The way in for every command and click, and the one place where errors are answered."""

import asyncio
import inspect
import logging
from contextlib import suppress
from functools import cache
from typing import Any

import discord

from danish.games import Refused, Table
from danish.storage import StorageError
from danish.ui.core.errors import DISCORD_ERRORS, Fault, describe, fault_of
from danish.ui.core.forms import target_of
from danish.ui.core.load import TOO_OLD

from .context import Context
from .services import Action

log = logging.getLogger(__name__)

DEFER_AFTER = 1.0
# Deferring costs a request, so even a click that has waited long gets a moment to do without.
_LEAST_TO_ANSWER = 0.5


async def run_control(interaction: discord.Interaction[Any]) -> None:
    """Route a click by its custom id alone, so that buttons outlive restarts."""
    data: dict[str, Any] = dict(interaction.data or {})
    is_form = interaction.type is discord.InteractionType.modal_submit
    name, *values = (target_of(data["custom_id"]) if is_form else data["custom_id"]).split(":")
    values += data.get("values", [])
    for row in data.get("components", []):
        values += [field["value"] for field in row.get("components") or [row["component"]]]
    await run(interaction, _tap, name, *values)


async def run(interaction: discord.Interaction[Any], action: Action, *values: object) -> None:
    """Run `action(ctx, *values)`. Whatever happens, the person gets an answer."""
    ctx = Context(interaction)
    if ctx.services.tasks.closed:
        return
    delay = min(DEFER_AFTER, max(TOO_OLD - ctx.age, _LEAST_TO_ANSWER))
    slow = asyncio.get_running_loop().call_later(
        delay, lambda: ctx.services.tasks.spawn(_defer(ctx))
    )
    try:
        with ctx.services.tasks.answering(), ctx.delivery.answering(ctx):
            if refusal := await _attempt(ctx, action, values):
                await ctx.send(refusal)
    except DISCORD_ERRORS as error:
        log.warning("An answer did not reach Discord (%s); what was saved stands", describe(error))
    finally:
        slow.cancel()


async def _attempt(ctx: Context, action: Action, values: tuple[object, ...]) -> str | None:
    """Run the action. If it did not answer, return what to tell the person."""
    try:
        if not ctx.services.limits.clicks.allows(ctx.user_id):
            raise Refused("too_fast")
        await ctx.follow_options()
        await action(ctx, *values)
    except Refused as refused:
        return ctx.refusal(refused)
    except StorageError as error:
        log.error("A change was refused because it could not be saved: %s", error)
        return ctx.words(f"unsaved.{error.cause}")
    except DISCORD_ERRORS as error:
        if fault_of(error) is not Fault.REJECTED:
            raise
        log.error("Discord rejected an answer in channel %d (%s)", ctx.place.id, describe(error))
        return ctx.words("unexpected")
    except Exception:
        log.exception("Unexpected error in channel %d", ctx.place.id)
        return ctx.words("unexpected")
    return None


async def _defer(ctx: Context) -> None:
    with suppress(*DISCORD_ERRORS):
        await ctx.acknowledge()


async def _tap(ctx: Context, name: str, *values: str) -> None:
    """Give a control's action the id's values, then whatever was picked or typed."""
    try:
        action = ctx.services.controls[name]
        numbers = _numbers(action, len(values))
        converted = [int(v) if index in numbers else v for index, v in enumerate(values)]
    except (KeyError, TypeError, ValueError):
        raise Refused("stale") from None
    await action(ctx, *converted)


@cache
def _numbers(action: Action, count: int) -> set[int]:
    """Which values are annotated as numbers or as a table. Raises TypeError for a wrong count."""
    signature = inspect.signature(action)
    signature.bind(*range(1 + count))
    _, *kinds = (parameter.annotation for parameter in signature.parameters.values())
    return {index for index, kind in enumerate(kinds) if kind in (int, int | None, Table)}
