"""What a result says of the evening."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from danish.games import Table
from danish.games.result import finishers
from danish.i18n import Catalog
from danish.series import Score, Series
from danish.settings import ServerSettings
from danish.ui.core.screen import Button
from danish.ui.roles.powers import why_cannot_give
from danish.ui.widgets.names import escape


class Evening(NamedTuple):
    """Each has its own place on the result, and may be empty."""

    forfeit: str = ""
    scores: Mapping[int, str] = {}  # The keys are seats.
    legend: str = ""
    warning: str = ""
    onward: Sequence[Button] = ()


def evening_lines(
    table: Table,
    series: Series,
    settings: ServerSettings,
    guild: discord.Guild | None,
    words: Catalog,
) -> Evening:
    person_lost = any(seat.shithead and not seat.level for seat in finishers(table))
    forfeit = words("series.forfeit", text=escape(settings.forfeit)) if settings.forfeit else ""
    role_stuck = settings.loser_role and why_cannot_give(guild, settings.loser_role)
    scores = {
        seat: _running(score)
        for seat, player in enumerate(table.players)
        if series.games > 1 and (score := series.scores.get(player.key))
    }
    return Evening(
        forfeit * person_lost,
        scores,
        words("series.title", n=series.games) if series.games > 1 else "",
        words("series.role_stuck") if role_stuck and person_lost else "",
    )


def _running(score: Score) -> str:
    """Zeros are left out, so that only those who have lost wear the loser's mark."""
    counts = {"🏆": score.wins, "💩": score.losses}
    return " ".join(f"{mark}\N{NO-BREAK SPACE}{n}" for mark, n in counts.items() if n)
