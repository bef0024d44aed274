"""The one list of features, and the building of every service that they use."""

from contextlib import AsyncExitStack
from functools import partial

from discord.ext.commands import AutoShardedBot

from danish.coach.queue import Reviews
from danish.config import Config
from danish.daily import DailyDeals
from danish.games import Games
from danish.games.computers import ComputerPlayers
from danish.players import WorkerPool
from danish.schedule import Schedule
from danish.settings import Settings
from danish.standings import Standings
from danish.storage import Shards, Store, messages
from danish.storage.write_behind import WriteBehindBuffer
from danish.tasks import BackgroundTasks
from danish.tournaments.runner import TournamentDeps
from danish.tournaments.service import Tournaments
from danish.ui import (
    alone,
    announcements,
    challenge,
    commands,
    guide,
    lobby,
    play,
    privacy,
    review,
    rules,
    standings,
    tournament,
)
from danish.ui import settings as menus
from danish.ui.announcements.jobs import TournamentNews
from danish.ui.core.discord_time import DiscordTime
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.errors import DISCORD_ERRORS
from danish.ui.core.gateway import filter_events
from danish.ui.core.limiter import Limits, RefusedLookups
from danish.ui.core.load import Load
from danish.ui.core.metrics import Metrics
from danish.ui.core.preferences import PeopleOptions
from danish.ui.core.reply import ReplyDeps
from danish.ui.delivery import Channels, Connection, Delivery, DeliveryDeps, Traffic
from danish.ui.game_screens import GameScreens
from danish.ui.lobby.calls import Calls
from danish.ui.roles.service import Roles
from danish.ui.routing.services import Services
from danish.ui.tournament.board import Boards
from danish.ui.tournament.threads import find_threads, has_left

#: Each has CONTROLS, which name the actions behind its buttons, menus and forms.
FEATURES = (
    alone,
    announcements,
    challenge,
    commands,
    guide,
    lobby,
    menus,
    play,
    privacy,
    review,
    rules,
    standings,
    tournament,
)
#: What the schedule runs, by the kind of entry.
JOBS = {**announcements.JOBS, **challenge.JOBS, **lobby.JOBS, **tournament.JOBS}


def build_services(
    bot: AutoShardedBot, config: Config, store: Store, load: Load, cleanup: AsyncExitStack
) -> Services:
    """Closing `cleanup` shuts them down, in the reverse of the order in which they are added."""
    tasks, time = BackgroundTasks(), DiscordTime()
    now, spawn, shards = time.now, tasks.spawn, Shards.of(config.shard_ids, config.shard_count)
    pool, emojis, settings = WorkerPool(config.workers), CardEmojis(), Settings(store, now)
    metrics = Metrics(lambda: games.count(), load)
    traffic = Traffic(config, load, metrics)
    connection = Connection(bot, traffic)

    games: Games = Games(
        store, settings, tasks, now, traffic.check_capacity, connection.find_outage
    )
    computers = ComputerPlayers(games, pool, config.pace, spawn)
    ratings = Standings(store, spawn, games.announce)
    daily, reviews = DailyDeals(store, games, pool, tasks, now), Reviews(pool, tasks, now)
    threads, left = partial(find_threads, bot, games), partial(has_left, bot)
    tournaments = Tournaments(
        TournamentDeps(games, store, now, spawn, threads, connection.is_online, left), shards
    )
    screens = GameScreens(bot, store, settings, ratings, tournaments, daily, emojis)
    ids = WriteBehindBuffer(store, messages.save, spawn)
    options = PeopleOptions(store)
    deps = DeliveryDeps(bot, games, store, ids, screens, options, traffic, metrics, now, spawn)
    channels = Channels(deps, connection)
    delivery = Delivery(deps, channels)
    schedule = Schedule(store, shards, now, spawn, connection.is_online, DISCORD_ERRORS)
    roles = Roles(bot, store, settings, spawn, shards)

    filter_events(bot, load, time, channels.heard_dropped_click)
    if config.metrics_port:
        metrics.serve(config.metrics_host, config.metrics_port)
    for subscriber in (metrics, computers, ratings, delivery, roles, tournaments, reviews, options):
        games.subscribe(subscriber.hear)
    games.subscribe(Calls(channels).hear)
    tournaments.subscribe(Boards(deps).hear)
    tournaments.subscribe(roles.hear_tournament)
    tournaments.subscribe(TournamentNews(store, schedule, now, spawn).hear)
    tournaments.subscribe(lambda _: schedule.wake())  # A change may have left it something to do.

    for close in (metrics.close, pool.close, computers.close, delivery.close, roles.close):
        cleanup.callback(close)
    cleanup.push_async_callback(games.shut_down)
    cleanup.push_async_callback(tasks.close)
    cleanup.callback(schedule.close)
    cleanup.callback(reviews.close)
    cleanup.callback(tournaments.close)
    return Services(
        bot=bot, schedule=schedule, traffic=traffic,
        config=config, store=store, tasks=tasks, time=time, pool=pool, settings=settings,
        games=games, standings=ratings, tournaments=tournaments, daily=daily, reviews=reviews,
        delivery=delivery, channels=channels, roles=roles, emojis=emojis, people_options=options,
        limits=Limits(config.pace), refused_lookups=RefusedLookups(),
        replies=ReplyDeps(now, metrics),
        controls={name: run for feature in FEATURES for name, run in feature.CONTROLS.items()},
    )  # fmt: skip
