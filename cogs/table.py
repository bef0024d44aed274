"""Getting a game going, and getting out of one."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from danish.engine import PRESETS
from danish.players import LEVELS
from danish.ui import commands as here
from danish.ui.core.registration import needs_server
from danish.ui.core.translator import described
from danish.ui.lobby import removing
from danish.ui.routing.router import run

LEVEL_CHOICES = [app_commands.Choice(name=described(f"level.{x}.name"), value=x) for x in LEVELS]
PRESET_CHOICES = [app_commands.Choice(name=described(f"preset.{x}.name"), value=x) for x in PRESETS]


class Table(commands.Cog):
    @app_commands.command(description=described("command.join"))
    @app_commands.describe(invite=described("command.join_invite"))
    async def join(self, interaction: Interaction, invite: User | None = None) -> None:
        await run(interaction, here.join, invite)

    @app_commands.command(description=described("command.start"))
    @app_commands.describe(
        level=described("command.start_level"),
        rules=described("command.start_rules"),
        code=described("command.start_code"),
        quick=described("command.start_quick"),
    )
    @app_commands.choices(level=LEVEL_CHOICES, rules=PRESET_CHOICES)
    async def start(
        self,
        interaction: Interaction,
        level: str | None = None,
        rules: str | None = None,
        code: str | None = None,
        quick: bool | None = None,
    ) -> None:
        await run(interaction, here.start, level, rules, code, quick)

    @app_commands.command(description=described("command.table"))
    async def table(self, interaction: Interaction) -> None:
        await run(interaction, here.table)

    @app_commands.command(description=described("command.leave"))
    async def leave(self, interaction: Interaction) -> None:
        await run(interaction, here.leave)

    @app_commands.command(description=described("command.stop"))
    async def stop(self, interaction: Interaction) -> None:
        await run(interaction, here.stop)

    @app_commands.command(description=described("command.remove"))
    @app_commands.describe(player=described("command.remove_player"))
    @app_commands.default_permissions(manage_messages=True)
    @needs_server
    async def remove(self, interaction: Interaction, player: User) -> None:
        await run(interaction, removing.ask, player.id)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Table())
