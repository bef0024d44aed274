"""What the commands of one running bot share. `danish.wiring` builds it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import aiohttp

from danish.config import Config
from danish.games import Games, Table
from danish.i18n import Catalog
from danish.storage import Store
from danish.tasks import BackgroundTasks

from .discord_time import DiscordTime
from .emojis import CardEmojis
from .limiter import Limits
from .metrics import Metrics
from .screen import Part, Screen

T = TypeVar("T")


@dataclass
class Services:
    """Those of the layers above this one are found by their class: `services[Delivery]`."""

    config: Config
    store: Store
    games: Games
    background: BackgroundTasks
    emojis: CardEmojis
    time: DiscordTime
    limits: Limits
    metrics: Metrics
    follow_up_session: aiohttp.ClientSession
    #: Wraps the answer to every command and click. It is given the Context.
    around_answer: Callable[[Any], AbstractContextManager[object]] = nullcontext
    #: Each is given the Context and "join", "leave", "start" or "stop" before the lobby gets that
    #: command, and returns True if it has answered it.
    lobby_overrides: list[Callable[[Any, str], Awaitable[bool]]] = field(default_factory=list)
    #: Each may add parts to the foot of a table or of its result.
    table_extras: list[Callable[[Table, Catalog], list[Part]]] = field(default_factory=list)
    #: By the kind of private game: its last screen, in a language and as seen on a server.
    private_results: dict[str, Callable[[Table, Catalog, int | None], Awaitable[Screen]]] = field(
        default_factory=dict
    )
    _by_class: dict[type, object] = field(default_factory=dict)

    def now(self) -> float:
        return self.time.now()

    def add(self, service: T) -> T:
        self._by_class[type(service)] = service
        return service

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._by_class[kind])
