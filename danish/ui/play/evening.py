"""What a result says of the evening."""

from typing import NamedTuple

import discord

from danish.games import Table
from danish.games.result import finishers
from danish.i18n import Catalog
from danish.series import Series
from danish.settings import ServerSettings
from danish.ui.core.screen import lines
from danish.ui.roles.powers import why_cannot_give
from danish.ui.widgets.names import escape, in_bold, names_of

_MOST_SCORES = 12


class Evening(NamedTuple):
    """Each is text for its own place on the result, and may be empty."""

    forfeit: str = ""
    tally: str = ""
    warning: str = ""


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
    return Evening(
        forfeit * person_lost,
        _tally(series, words) if series.games > 1 else "",
        words("series.role_stuck") if role_stuck and person_lost else "",
    )


def _tally(series: Series, words: Catalog) -> str:
    scores = series.scores[:_MOST_SCORES]
    names = in_bold(names_of([score.player for score in scores], words))
    rows = [
        words("series.score", name=name, wins=score.wins, losses=score.losses)
        for name, score in zip(names, scores, strict=True)
    ]
    others = len(series.scores) - len(scores)
    return lines(
        words("series.title", n=series.games), *rows, words("series.more", n=others) * bool(others)
    )
