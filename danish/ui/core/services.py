"""What the commands of one running bot share."""

import asyncio
from collections.abc import Callable

import discord

from danish.config import Config
from danish.games import House, Room, Rooms, ServerSettings, Table
from danish.players import WorkerPool
from danish.storage import Store
from danish.tasks import BackgroundTasks
from danish.ui.delivery import Publishers, Stage, Traffic

from .emojis import CardEmojis
from .limiter import ClickLimiter
from .reply import now


class Services:
    def __init__(self, bot: discord.Client, config: Config, store: Store) -> None:
        self.config = config
        self.store = store
        self.background = BackgroundTasks()
        self.thinkers = WorkerPool(config.workers)
        self.emojis = CardEmojis()
        self.haste = ClickLimiter(config.pace)
        house = House(store, self.thinkers, config.pace, now, self.background.spawn)
        self.rooms = Rooms(house, self._publish)
        self._traffic = Traffic(config)
        self.publishers = Publishers(
            Stage(bot, self.rooms, self.emojis, self._traffic, self.background.spawn)
        )
        self._settings_lock = asyncio.Lock()

    async def settings(self, guild_id: int) -> ServerSettings:
        return ServerSettings.from_json(await self.store.settings(guild_id))

    async def change_settings(
        self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        async with self._settings_lock:
            settings = change(await self.settings(guild_id))
            await self.store.save_settings(guild_id, settings.to_json())
            return settings

    async def close(self) -> None:
        self.rooms.hold(lambda _: True)
        self.publishers.close()
        await self.background.close()
        self.thinkers.close()
        self._traffic.close()
        await self.store.close()

    def _publish(self, room: Room, table: Table) -> None:
        self.publishers.show(room, table)
