"""The way in for every command and click: one guard, one place where errors are answered."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

import discord

from danish.games import Actor, Channel, Player, Refused, Table
from danish.i18n import catalog_for
from danish.storage import StorageError, preferences

from .errors import DISCORD_ERRORS, Fault, describe, fault_of
from .names import tidy
from .reply import Reply
from .services import Services

log = logging.getLogger(__name__)

DEFER_AFTER = 1.0

Action = Callable[..., Awaitable[None]]
A = TypeVar("A", bound=Action)
#: By the first part of a custom id.
CONTROLS: dict[str, Action] = {}


class Context(Reply):
    """One command or click: who made it, where, and the services that can answer it."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.services = services_of(interaction.client)
        super().__init__(interaction, self.services)
        self.config = self.services.config
        self.store = self.services.store
        self.emojis = self.services.emojis
        self.tasks = self.services.background
        self.words = catalog_for(interaction.locale.value)
        self.games = self.services.games
        self.user_id = interaction.user.id
        self.place = _place_of(interaction)
        self.server_id = self.place.server_id  # None in a DM, and on a server without the app

    @property
    def guild_id(self) -> int:
        """For what needs a server. Raises Refused elsewhere."""
        if self.server_id is None:
            raise Refused("servers_only")
        return self.server_id

    def table(self, game_id: int | None = None) -> Table:
        """This channel's table, if it is the one that a button was drawn for. Raises Refused."""
        table = self.games.at(self.place)
        if table is None or game_id not in (None, table.id):
            raise Refused("no_game" if game_id is None else "old_game")
        return table

    async def table_to_play(self, game_id: int | None = None) -> Table | None:
        """The caller's private game with this id, or else the channel's.

        A command means the channel's game if they sit there, or else their latest private game.
        """
        here = self.games.at(self.place)
        if game_id is None:
            clicked = self.interaction.message is not None
            seated = here and here.holds(self.user_id) and not here.queued(self.user_id)
            if clicked or seated:
                return here
        elif here and here.id == game_id:
            return here
        return await self.games.resume(self.user_id, game_id) or here

    async def overridden(self, command: str) -> bool:
        """Whether another feature, such as a tournament here, has answered in the lobby's place."""
        for override in self.services.lobby_overrides:
            if await override(self, command):
                return True
        return False

    async def seat(self) -> Player:
        """The caller as a table has them: with their label on this server, and their options."""
        person = self.person
        label = await self.store.label_for(self.server_id, self.user_id, person.name)
        if self.server_id:
            await self.games.relabel(self.server_id, self.user_id, label)
        auto_play = await self.store.read(preferences.auto_plays, self.user_id)
        return replace(person, name=label, auto_play=auto_play)

    @property
    def actor(self) -> Actor:
        return Actor(self.user_id, self.moderator)

    @property
    def person(self) -> Player:
        user = self.interaction.user
        return Player(user.id, tidy(user.display_name) or user.name, user.name)

    @property
    def moderator(self) -> bool:
        permissions = self.interaction.permissions
        # In a DM everyone has every permission.
        allowed = permissions.manage_messages or permissions.administrator
        return allowed and self.place.guild_id is not None

    @property
    def manager(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    def refusal(self, refused: Refused) -> str:
        return self.words(f"refused.{refused.code}", **refused.values)


def _place_of(interaction: discord.Interaction[Any]) -> Channel:
    guild_id, thread = interaction.guild_id, isinstance(interaction.channel, discord.Thread)
    installed = interaction.is_guild_integration() or interaction.client.get_guild(guild_id or 0)
    return Channel(interaction.channel_id or 0, guild_id, thread, bool(guild_id and installed))


def services_of(bot: discord.Client) -> Services:
    return cast(Services, cast(Any, bot).services)


def control(name: str) -> Callable[[A], A]:
    """Run an action for every custom id made by `control_id(name, ...)`.

    It is given the id's values, then whatever was picked in a menu or typed in a form. Those
    that it annotates as `int`, and a table's id, are converted.
    """

    def register(action: A) -> A:
        signature = inspect.signature(action)

        async def convert_and_run(ctx: Context, *values: str) -> None:
            try:
                bound = signature.bind(ctx, *values)
                for key, value in bound.arguments.items():
                    if signature.parameters[key].annotation in (int, int | None, Table):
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
    """Run `action(ctx, *values)`. Whatever happens, the person gets an answer."""
    ctx = Context(interaction)
    if ctx.tasks.closed:
        return
    ctx.services.time.observe(interaction.id)
    slow = asyncio.get_running_loop().call_later(DEFER_AFTER, lambda: ctx.tasks.spawn(_defer(ctx)))
    try:
        with ctx.tasks.answering(), ctx.services.around_answer(ctx):
            if refusal := await _attempt(ctx, action, values):
                await ctx.send(refusal)
    except DISCORD_ERRORS as error:
        log.warning("An answer did not reach Discord (%s); what was saved stands", describe(error))
    finally:
        slow.cancel()
        # Kept for its token, it would make every garbage collection walk the clicked message too.
        interaction.message = None


async def _attempt(ctx: Context, action: Action, values: tuple[object, ...]) -> str | None:
    """None if the action answered, or else what to tell the person."""
    try:
        if not ctx.services.limits.clicks.allows(ctx.user_id):
            raise Refused("too_fast")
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


async def _unknown(ctx: Context, *values: str) -> None:
    raise Refused("stale")
