"""What a server costs when nobody there is playing: its place in memory, and its chat."""

import asyncio

import psutil

from tests.wire import Bot, Channel, Discord, Message
from tests.wire.world import membership

from .crowd import cpu_seconds, loopback, megabytes
from .targets import Targets, heading

SERVERS, CHANNELS, ROLES = 2000, 40, 30
MESSAGES, A_SECOND = 5000, 500


async def idle(targets: Targets, seconds: float) -> None:
    async with loopback() as discord, Bot(discord) as bot:
        process, person = psutil.Process(bot.process.pid), discord.person("ann")
        home = discord.channel()

        async def caught_up() -> None:
            await asyncio.sleep(3)
            await discord.command(person, home, "help").answer()

        await caught_up()
        before = megabytes(process)
        channels = [await _join(discord, number << 22) for number in range(1, SERVERS + 1)]
        await caught_up()
        size, cpu = megabytes(process) - before, cpu_seconds(process)
        for number in range(MESSAGES):
            channel = channels[number % SERVERS]
            message = Message(discord.clock.snowflake(), channel, None, author=person).json()
            message["member"] = membership()
            discord.gateway.emit(channel.guild_id, "MESSAGE_CREATE", message)
            if number % 10 == 0:
                await asyncio.sleep(10 / A_SECOND)
        await caught_up()
        cpu = cpu_seconds(process) - cpu
    heading(f"Servers with {CHANNELS} channels and {ROLES} roles, and no game")
    targets.note("The bot with none, MB", before)
    targets.note("Each server, kB", 1000 * size / SERVERS)
    targets.note("CPU for a chat message, ms", 1000 * cpu / MESSAGES)


async def _join(discord: Discord, guild_id: int) -> Channel:
    ids = [str(discord.clock.snowflake()) for _ in range(ROLES)]
    roles = [{"id": role, "name": f"role {role}", "permissions": "1024"} for role in ids]
    overwrites = [{"id": role, "type": 0, "allow": "1024", "deny": "2048"} for role in ids[:3]]
    channels = [Channel(discord.clock.snowflake(), guild_id) for _ in range(CHANNELS)]
    listed = [channel.json() | {"permission_overwrites": overwrites} for channel in channels]
    guild = {"id": str(guild_id), "name": "club", "roles": roles, "channels": listed}
    discord.gateway.emit(guild_id, "GUILD_CREATE", guild)
    await asyncio.sleep(0.002)
    return channels[0]
