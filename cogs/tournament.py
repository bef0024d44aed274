"""Tournaments: the commands, and what Discord tells us that bears on one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from danish.games import Refused
from danish.storage import Shards
from danish.tournaments import Needs, Tournament, Tournaments
from danish.ui.core.context import Context, run, services_of
from danish.ui.core.translator import described
from danish.ui.tournament import actions
from danish.ui.tournament.board import Boards
from danish.ui.tournament.champion import crown
from danish.ui.tournament.outages import Outages
from danish.ui.tournament.screens import table_footer
from danish.ui.tournament.threads import find_threads


class TournamentCog(commands.Cog):
    def __init__(self, tournaments: Tournaments, boards: Boards, outages: Outages) -> None:
        self.tournaments, self.boards, self.outages = tournaments, boards, outages

    @app_commands.command(description=described("command.tournament"))
    @app_commands.default_permissions(manage_events=True)
    @app_commands.describe(
        rounds=described("command.tournament_rounds"),
        rules=described("command.tournament_rules"),
        starts_in=described("command.tournament_starts_in"),
    )
    async def tournament(
        self,
        interaction: Interaction,
        rounds: Range[int, 1, 7] = 3,
        rules: str | None = None,
        starts_in: Range[int, 1, 1440] = 15,
    ) -> None:
        await run(interaction, actions.open_tournament, rounds, rules, starts_in)

    @tournament.autocomplete("rules")
    async def rule_sets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        named = await actions.suggest_rules(Context(interaction), typed)
        return [Choice(name=name, value=value) for name, value in named]

    @app_commands.command(name="tournaments", description=described("command.tournaments"))
    async def past(self, interaction: Interaction) -> None:
        await run(interaction, actions.show_past)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.boards.heard_deletion({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.boards.heard_deletion(event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close(lambda tournament: tournament.channel_id == channel.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close(lambda tournament: tournament.guild_id == guild.id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    async def on_server_changed(self, guild: discord.Guild) -> None:
        self.tournaments.check_online()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.outages.connected.discard(shard_id)
        self.tournaments.check_online()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_online(self, shard_id: int) -> None:
        self.outages.connected.add(shard_id)
        self.tournaments.check_online()

    async def _close(self, gone: Callable[[Tournament], bool]) -> None:
        for tournament in filter(gone, self.tournaments.under_way()):
            with suppress(Refused):
                await self.tournaments.end(tournament.id, "gone")


async def setup(bot: commands.Bot) -> None:
    services = services_of(bot)
    games, config = services.games, services.config
    outages, threads = Outages(bot, services), partial(find_threads, bot, games)
    spawn = services.background.spawn
    needs = Needs(games, services.store, services.now, spawn, threads, outages.is_online)
    tournaments = Tournaments(needs, Shards.of(config.shard_ids, config.shard_count))
    boards = Boards(bot, services, partial(crown, bot, services))
    services.add(tournaments)
    games.subscribe(tournaments.hear)
    tournaments.subscribe(boards.hear)
    services.lobby_overrides.append(actions.claim)
    services.table_extras.append(partial(table_footer, tournaments))
    services.on_close(tournaments.close)
    await tournaments.load()
    await bot.add_cog(TournamentCog(tournaments, boards, outages))
