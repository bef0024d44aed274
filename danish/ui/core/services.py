"""What the commands of one running bot share. `danish.app` builds it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from danish.config import Config
from danish.games import Games, ServerSettings
from danish.storage import Store
from danish.tasks import BackgroundTasks

from .emojis import CardEmojis
from .limiter import ClickLimiter

T = TypeVar("T")


@dataclass
class Services:
    """Those of the layers above this one are found by their class: `services[Delivery]`."""

    config: Config
    store: Store
    games: Games
    background: BackgroundTasks
    emojis: CardEmojis
    limiter: ClickLimiter
    #: Wraps the answer to every command and click. It is given the Context.
    around_answer: Callable[[Any], AbstractContextManager[None]]
    _by_class: dict[type, object] = field(default_factory=dict)

    def add(self, service: T) -> T:
        self._by_class[type(service)] = service
        return service

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._by_class[kind])

    @property
    def rooms(self) -> Games:
        return self.games

    async def settings(self, guild_id: int) -> ServerSettings:
        return await self.games.settings.of(guild_id)

    async def change_settings(
        self, guild_id: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> None:
        await self.store.save_settings(guild_id, change(await self.settings(guild_id)).to_json())
