"""How the bot is doing: a line in the log, and the same for Prometheus. No name, id or card."""

import asyncio
import logging
from collections import Counter as Tally
from collections import deque
from collections.abc import Callable
from statistics import quantiles
from typing import Literal, get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, start_http_server

from danish.games import Announcement, Changed

from .load import Load

log = logging.getLogger(__name__)

#: The log gets a line after this many seconds. A bot that nobody is using writes none.
REPORT_EVERY = 300
#: The gauge holds a stall for this many seconds, which is the usual time between two scrapes.
LAG_WINDOW = 15
# The line's times are those of the latest clicks.
_MOST_WAITS = 10_000

Shed = Literal["pictures", "table_edits", "new_games", "clicks"]


class Metrics:
    def __init__(self, open_games: Callable[[], int], load: Load) -> None:
        self._open_games, self._load = open_games, load
        self.registry = registry = CollectorRegistry()
        games = Gauge("danish_open_games", "Lobbies and games in memory", registry=registry)
        games.set_function(open_games)
        lag = Gauge("danish_loop_lag_seconds", "How late the event loop runs", registry=registry)
        lag.set_function(lambda: load.worst(LAG_WINDOW))
        self._moves = Counter("danish_moves", "Moves saved", registry=registry)
        self._acknowledged = Histogram(
            "danish_acknowledgement_seconds",
            "From a click until its first answer is sent",
            buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3),
            registry=registry,
        )
        shed = Counter("danish_shed", "Work given up or put off", ["what"], registry=registry)
        self._shed = {what: shed.labels(what) for what in get_args(Shed)}
        self._since_report: Tally[str] = Tally()
        self._waits: deque[float] = deque(maxlen=_MOST_WAITS)
        self._next_report: asyncio.TimerHandle | None = None
        self._stop_serving: list[Callable[[], None]] = []

    def hear(self, news: Announcement) -> None:
        if isinstance(news, Changed) and news.new_moves:
            self._moves.inc(news.new_moves)
            self._since_report["moves"] += news.new_moves

    def acknowledged(self, seconds: float) -> None:
        self._acknowledged.observe(seconds)
        self._waits.append(seconds)
        if self._next_report is None:
            self._next_report = asyncio.get_running_loop().call_later(REPORT_EVERY, self._report)

    def shed(self, what: Shed) -> None:
        self._shed[what].inc()
        self._since_report[what] += 1

    def serve(self, host: str, port: int) -> None:
        """Answer Prometheus from a thread. A port that is taken does not stop the games."""
        try:
            server, _ = start_http_server(port, host, self.registry)
        except OSError as error:
            log.error(
                "No metrics on %s:%d (%s): set DANISH_METRICS_PORT to a free port, and "
                "DANISH_METRICS_HOST to an address of this machine",
                host,
                port,
                error.strerror,
            )
        else:
            self._stop_serving = [server.shutdown, server.server_close]

    def close(self) -> None:
        if self._next_report:
            self._next_report.cancel()
        for stop in self._stop_serving:
            stop()

    def _report(self) -> None:
        counts = self._since_report
        # The list is doubled, because `quantiles` needs two values.
        percentiles = quantiles([*self._waits] * 2, n=100, method="inclusive")
        shed = [f"{counts[what]} {what.replace('_', ' ')}" for what in self._shed if counts[what]]
        log.info(
            "%d open games; in %d minutes %d moves, clicks answered in %.0f ms (99%% in %.0f), "
            "loop lag up to %.0f ms, shed: %s",
            self._open_games(),
            REPORT_EVERY // 60,
            counts["moves"],
            1000 * percentiles[49],
            1000 * percentiles[98],
            1000 * self._load.worst(REPORT_EVERY),
            ", ".join(shed) or "nothing",
        )
        self._since_report, self._next_report = Tally(), None
        self._waits.clear()
