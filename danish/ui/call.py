"""The way in for every command and click: one guard, one place where errors are answered."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import discord

from danish.i18n import words_for
from danish.rooms import Player, Refused, Room
from danish.storage import StorageError

from .faults import DISCORD_ERRORS, Fault, describe, fault_of
from .host import Host
from .names import tidy
from .reply import Reply

log = logging.getLogger(__name__)

DEFER_AFTER = 1.0

Action = Callable[..., Awaitable[None]]
A = TypeVar("A", bound=Action)
#: By the first part of a custom id.
CONTROLS: dict[str, Action] = {}


class Call(Reply):
    """One command or click in a server, and who made it."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        super().__init__(interaction)
        self.host = host_of(interaction.client)
        self.words = words_for(interaction.locale.value)
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0

    @property
    def room(self) -> Room:
        return self.host.rooms.at(self.channel_id)

    @property
    def person(self) -> Player:
        user = self.interaction.user
        return Player(user.id, tidy(user.display_name) or user.name, user.name)

    @property
    def moderator(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_messages or permissions.administrator

    @property
    def manager(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    def refusal(self, refused: Refused) -> str:
        return self.words(f"refused.{refused.code}", **refused.values)


def host_of(bot: discord.Client) -> Host:
    return cast(Host, cast(Any, bot).host)


def control(name: str) -> Callable[[A], A]:
    """Run an action for every custom id made by `control_id(name, ...)`.

    It is given the id's values, then whatever was picked in a menu or typed in a form. Those
    that it annotates as `int` are converted.
    """

    def register(action: A) -> A:
        signature = inspect.signature(action)

        async def convert_and_run(call: Call, *values: str) -> None:
            try:
                bound = signature.bind(call, *values)
                for key, value in bound.arguments.items():
                    if signature.parameters[key].annotation in (int, int | None):
                        bound.arguments[key] = int(value)
            except (TypeError, ValueError):
                raise Refused("stale") from None
            await action(*bound.args)

        CONTROLS[name] = convert_and_run
        return action

    return register


async def run_control(interaction: discord.Interaction[Any]) -> None:
    """Route a click by its custom id alone, so that buttons outlive restarts."""
    data: dict[str, Any] = dict(interaction.data or {})
    name, *values = data["custom_id"].split(":")
    values += data.get("values", [])
    for row in data.get("components", []):
        values += [field["value"] for field in row.get("components") or [row["component"]]]
    await run(interaction, CONTROLS.get(name, _unknown), *values)


async def run(interaction: discord.Interaction[Any], action: Action, *values: object) -> None:
    """Run `action(call, *values)`. Whatever happens, the person gets an answer."""
    call = Call(interaction)
    host = call.host
    if host.background.closed:
        return
    slow = asyncio.get_running_loop().call_later(
        DEFER_AFTER, lambda: host.background.spawn(_defer(call))
    )
    try:
        with host.background.answering(), host.publishers.attending(call):
            if excuse := await _attempt(call, action, values):
                await call.send(excuse)
    except DISCORD_ERRORS as error:
        log.warning("An answer did not reach Discord (%s); what was saved stands", describe(error))
    finally:
        slow.cancel()
        # Kept for its token, it would make every garbage collection walk the clicked message too.
        interaction.message = None


async def _attempt(call: Call, action: Action, values: tuple[object, ...]) -> str | None:
    """None if the action answered, or else what to tell the person."""
    try:
        if not call.guild_id:
            raise Refused("servers_only")
        if not call.host.haste.allows(call.user_id):
            raise Refused("too_fast")
        await action(call, *values)
    except Refused as refused:
        return call.refusal(refused)
    except StorageError as error:
        log.error("A change was refused because it could not be saved: %s", error)
        return call.words(f"unsaved.{error.cause}")
    except DISCORD_ERRORS as error:
        if fault_of(error) is not Fault.REJECTED:
            raise
        log.error("Discord rejected an answer in channel %d (%s)", call.channel_id, describe(error))
        return call.words("unexpected")
    except Exception:
        log.exception("Unexpected error in channel %d", call.channel_id)
        return call.words("unexpected")
    return None


async def _defer(call: Call) -> None:
    with suppress(*DISCORD_ERRORS):
        await call.acknowledge()


async def _unknown(call: Call, *values: str) -> None:
    raise Refused("stale")
