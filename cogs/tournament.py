"""Tournaments: the commands, and what Discord tells us that bears on one."""

from collections.abc import Callable
from contextlib import suppress
from typing import cast, get_args

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from danish.games import Refused
from danish.tournaments.repeats import Every
from danish.tournaments.tournament import Draft, Tournament
from danish.ui.core.registration import needs_server
from danish.ui.core.translator import described
from danish.ui.routing.context import Context, services_of
from danish.ui.routing.router import run
from danish.ui.routing.services import Services
from danish.ui.tournament import actions, opening

_REPEATS = [Choice(name=described(f"command.every.{key}"), value=key) for key in get_args(Every)]


class TournamentCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.tournaments = services.tournaments

    @app_commands.command(description=described("command.tournament"))
    @needs_server
    @app_commands.default_permissions(manage_events=True)
    @app_commands.describe(
        rounds=described("command.tournament_rounds"),
        rules=described("command.tournament_rules"),
        starts_in=described("command.tournament_starts_in"),
        quick=described("command.start_quick"),
        when=described("command.tournament_when"),
        repeat=described("command.tournament_repeat"),
    )
    @app_commands.choices(repeat=_REPEATS)
    async def tournament(
        self,
        interaction: Interaction,
        rounds: Range[int, 1, 7] = 3,
        rules: str | None = None,
        starts_in: Range[int, 1, 1440] | None = None,
        quick: bool | None = None,
        when: Range[str, 1, 100] | None = None,
        repeat: str | None = None,
    ) -> None:
        draft = Draft(rounds, rules, starts_in, quick, when, cast(Every | None, repeat))
        await run(interaction, opening.open_tournament, draft)

    @tournament.autocomplete("when")
    async def times(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        named = await opening.suggest_times(Context(interaction), typed)
        return [Choice(name=name, value=value) for name, value in named]

    @tournament.autocomplete("rules")
    async def rule_sets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        named = await opening.suggest_rules(Context(interaction), typed)
        return [Choice(name=name, value=value) for name, value in named]

    @app_commands.command(name="tournaments", description=described("command.tournaments"))
    @needs_server
    async def past(self, interaction: Interaction) -> None:
        await run(interaction, actions.show_past)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(lambda tournament: tournament.channel_id == channel.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(lambda tournament: tournament.guild_id == guild.id)

    async def _close(self, gone: Callable[[Tournament], bool]) -> None:
        for tournament in filter(gone, self.tournaments.under_way()):
            with suppress(Refused):
                await self.tournaments.end(tournament.id, "gone")


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(TournamentCog(services_of(bot)))
