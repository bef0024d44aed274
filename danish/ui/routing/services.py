"""What the commands of one running bot share. `danish.wiring` builds it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import discord

from danish.coach.queue import Reviews
from danish.config import Config
from danish.daily import DailyDeals
from danish.games import Games
from danish.players import WorkerPool
from danish.schedule import Schedule
from danish.settings import Settings
from danish.standings import Standings
from danish.storage import Store
from danish.storage.schedule import Entry
from danish.tasks import BackgroundTasks
from danish.tournaments.service import Tournaments
from danish.ui.core.discord_time import DiscordTime
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.limiter import Limits, RefusedLookups
from danish.ui.core.preferences import PeopleOptions
from danish.ui.core.reply import ReplyDeps
from danish.ui.delivery import Channels, Delivery, Traffic
from danish.ui.roles.service import Roles

#: It is given a Context, and then the values of a command or a click.
Action = Callable[..., Awaitable[None]]
#: A feature's part in the schedule. It returns when to run again, if ever.
Job = Callable[["Services", Entry], Awaitable[float | None]]


@dataclass(frozen=True, kw_only=True)
class Services:
    bot: discord.Client
    config: Config
    store: Store
    tasks: BackgroundTasks
    time: DiscordTime
    pool: WorkerPool
    schedule: Schedule
    settings: Settings
    games: Games
    standings: Standings
    tournaments: Tournaments
    daily: DailyDeals
    reviews: Reviews
    delivery: Delivery
    channels: Channels
    traffic: Traffic
    roles: Roles
    emojis: CardEmojis
    people_options: PeopleOptions
    limits: Limits
    refused_lookups: RefusedLookups
    replies: ReplyDeps
    controls: Mapping[str, Action]  # Each key is the first part of a custom id.

    def now(self) -> float:
        return self.time.now()
