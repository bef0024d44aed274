"""Builds each service, subscribes it to the games, and arranges for its shutdown."""

from contextlib import AsyncExitStack
from functools import partial

from discord.ext.commands import AutoShardedBot

from danish.coach.queue import Reviews
from danish.config import Config
from danish.daily import DAILY, Daily
from danish.games import Games
from danish.games.computers import ComputerPlayers
from danish.players import WorkerPool
from danish.standings import Standings
from danish.storage import Shards, Store, messages
from danish.storage.unhurried import UnhurriedSaves
from danish.tasks import BackgroundTasks
from danish.tournaments import Needs, Tournaments
from danish.ui.core.click_queue import ClickQueue
from danish.ui.core.discord_time import DiscordTime
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.errors import follow_up_session
from danish.ui.core.gateway import queue_clicks
from danish.ui.core.limiter import Limits
from danish.ui.core.metrics import Metrics
from danish.ui.core.services import Services
from danish.ui.daily.actions import last_screen
from danish.ui.delivery import Delivery, Traffic
from danish.ui.delivery.outbox import Shared
from danish.ui.play.screens import GameScreens
from danish.ui.roles.service import Roles
from danish.ui.solo.actions import RETRY, SOLO
from danish.ui.solo.screens import solo_result
from danish.ui.tournament.actions import claim
from danish.ui.tournament.board import Boards
from danish.ui.tournament.outages import is_online
from danish.ui.tournament.screens import table_footer
from danish.ui.tournament.threads import find_threads


def build_services(
    bot: AutoShardedBot, config: Config, store: Store, cleanup: AsyncExitStack
) -> Services:
    """Closing `cleanup` shuts them down, in the reverse of the order in which they are added."""
    tasks, time, session = BackgroundTasks(), DiscordTime(), follow_up_session()
    cleanup.push_async_callback(session.close)
    games = Games(store, tasks, time.now)
    limits, clicks, metrics = Limits(config.pace), ClickQueue(config.pace), Metrics(games.count)
    services = Services(config, store, games, tasks, CardEmojis(), time, limits, metrics, session)

    pool = services.add(WorkerPool(config.workers))
    traffic = services.add(Traffic(config, clicks, metrics))
    computers = ComputerPlayers(games, pool, config.pace, tasks.spawn)
    standings = services.add(Standings(store, tasks.spawn))
    screens, ids = GameScreens(bot, services), UnhurriedSaves(store, messages.save, tasks.spawn)
    shared = Shared(bot, games, store, ids, screens, traffic, metrics, time.now, tasks.spawn)
    delivery = services.add(Delivery(shared))
    games.before_timeout, services.around_answer = delivery.before_timeout, delivery.answering
    games.check_capacity = traffic.check_capacity
    clicks.on_dropped = delivery.heard_dropped_click
    queue_clicks(bot, clicks, time)
    games.count_moves, metrics.loop_lag = metrics.moved, lambda: traffic.edits.lag
    if config.metrics_port:
        metrics.serve(config.metrics_host, config.metrics_port)
    reviews = services.add(Reviews(pool, tasks, time.now))
    tournaments = _add_tournaments(bot, services)
    roles = services.add(Roles(bot, services))
    tournaments.subscribe(roles.hear_tournament)
    _add_private_games(services)

    for subscriber in (computers, standings, delivery, roles, tournaments):
        games.subscribe(subscriber.hear)
    for close in (metrics.close, pool.close, computers.close, delivery.close, roles.close):
        cleanup.callback(close)
    cleanup.push_async_callback(games.shut_down)
    cleanup.push_async_callback(tasks.close)
    cleanup.callback(reviews.close)
    cleanup.callback(tournaments.close)
    return services


def _add_tournaments(bot: AutoShardedBot, services: Services) -> Tournaments:
    games, config = services.games, services.config
    threads = partial(find_threads, bot, games)
    online = partial(is_online, games, services[Delivery])
    needs = Needs(games, services.store, services.now, services.background.spawn, threads, online)
    tournaments = Tournaments(needs, Shards.of(config.shard_ids, config.shard_count))
    boards = services.add(Boards(bot, services))
    tournaments.subscribe(boards.hear)
    services.lobby_overrides.append(claim)
    services.table_extras.append(partial(table_footer, tournaments))
    return services.add(tournaments)


def _add_private_games(services: Services) -> None:
    pool = services[WorkerPool]
    services.add(Daily(services.store, services.games, pool, services.background, services.now))
    services.private_results[DAILY] = partial(last_screen, services)
    for kind in (SOLO, RETRY):
        services.private_results[kind] = partial(solo_result, services.emojis)
