"""What the commands of one running bot share."""

import asyncio
from collections.abc import Callable

import discord

from danish.config import Config
from danish.players import Thinkers
from danish.rooms import House, Room, Rooms, ServerSettings, Table
from danish.storage import Store

from .background import Background
from .deck import Deck
from .haste import Haste
from .publishing import Publishers, Stage, Traffic
from .reply import now


class Host:
    def __init__(self, bot: discord.Client, config: Config, store: Store) -> None:
        self.config = config
        self.store = store
        self.background = Background()
        self.thinkers = Thinkers(config.workers)
        self.deck = Deck()
        self.haste = Haste(config.pace)
        house = House(store, self.thinkers, config.pace, now, self.background.spawn)
        self.rooms = Rooms(house, self._publish)
        self._traffic = Traffic(config)
        self.publishers = Publishers(
            Stage(bot, self.rooms, self.deck, self._traffic, self.background.spawn)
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
