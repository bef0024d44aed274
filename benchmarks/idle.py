"""What nobody is playing costs: a server's place in memory, its chat, and slow games that wait."""

import asyncio
import time

import psutil

from tests.wire import Bot, Channel, Discord, Message
from tests.wire.world import membership

from .crowd import cpu_seconds, loopback, megabytes
from .saved import seat, under_way
from .targets import Targets, heading

SERVERS, CHANNELS, ROLES = 2000, 40, 30
MESSAGES, A_SECOND = 5000, 500
SLOW_GAMES, DIFFERENT = 10_000, 200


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


async def slow(targets: Targets, seconds: float) -> None:
    """The first tap is for the game that would be read last, as soon as its server is heard of."""
    async with loopback() as discord:
        positions = under_way(DIFFERENT) * (SLOW_GAMES // DIFFERENT)
        party = (await seat(discord, positions, pictures=True, slow=True))[-1]
        mover, ping = (
            party.people[positions[-1].table.mover or 0],
            [*party.channel.messages.values()][-1],
        )
        began = time.monotonic()
        async with Bot(discord) as bot:
            process = psutil.Process(bot.process.pid)
            hand = await discord.click(mover, ping, "hand").answer()
            answered_in, cpu_to_answer = time.monotonic() - began, cpu_seconds(process)
            if not (hand and hand.buttons("move", "count")):
                raise RuntimeError(f"the first tap gave no moves:\n{bot.log[-3000:]}")
            while "Took up" not in bot.log:  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            taken_up_in, cpu_to_take_up = time.monotonic() - began, cpu_seconds(process)
            await asyncio.sleep(3)
            cpu = cpu_seconds(process)
            await asyncio.sleep(seconds)
            cpu, size = cpu_seconds(process) - cpu, megabytes(process)
        written = sum(discord.rest.requests[kind] for kind in ("post", "edit", "delete"))
    heading(f"{SLOW_GAMES:,} slow games of four, each waiting for a player")
    targets.at_most("From the launch to the first tap's answer, s", answered_in, 5)
    targets.note("CPU until then, s", cpu_to_answer)
    targets.note("Until every clock is running, s", taken_up_in)
    targets.note("CPU until then, s", cpu_to_take_up)
    targets.at_most("Messages posted, edited or deleted by the start", written, 0)
    targets.at_most("CPU while idle, % of a core", 100 * cpu / seconds, 2)
    targets.note("Memory, MB", size)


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
