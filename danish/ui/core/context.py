"""What an action is given: the caller, the place, and the services."""

from dataclasses import replace
from typing import Any, cast

import discord

from danish.games import Actor, Channel, Player, Refused, Table
from danish.i18n import catalog_for
from danish.storage import preferences, private_games
from danish.storage.tournaments import person_of
from danish.tournaments import Tournaments

from .names import tidy
from .reply import Reply
from .services import Services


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

        A command reaches a private game only where it was last opened, and only if the caller has
        sat at no table here since, no table has opened here since, and they are in no tournament.
        """
        here = self.games.at(self.place)
        if game_id is None and self.interaction.message is None:
            game_id = await self._private_game_here()
        if game_id is None or (here and here.id == game_id):
            return here
        private = await self.games.resume(self.user_id, game_id)
        if private and self.interaction.type is not discord.InteractionType.autocomplete:
            await self.mark_opened(private)
        return private or here

    async def mark_opened(self, private: Table) -> None:
        """Have the caller's commands here reach this private game, unless they sit at a table."""
        here, now = self.games.at(self.place), self.services.now()
        channel_id = None if self._sits_at(here) else self.place.id
        fresh_from = max(now - private_games.RENEW_AFTER, here.opened_at if here else 0)
        found = await self.store.read(private_games.find, self.user_id, private.id)
        if found and (found.channel_id != channel_id or found.opened_at <= fresh_from):
            opened = private.id, self.user_id, channel_id, now
            await self.store.write(private_games.mark_opened, *opened)

    async def _private_game_here(self) -> int | None:
        here, tournament = self.games.at(self.place), self.services[Tournaments].at(self.place.id)
        if self._sits_at(here):
            return None
        if tournament:
            person = await self.store.read(person_of, tournament.guild_id, self.user_id)
            if person in tournament.playing:
                return None
        for game in await self.store.read(private_games.of_person, self.user_id):
            if game.channel_id == self.place.id and not (here and here.opened_at > game.opened_at):
                return game.game_id
        return None

    def _sits_at(self, table: Table | None) -> bool:
        return bool(table and table.holds(self.user_id) and not table.queued(self.user_id))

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
