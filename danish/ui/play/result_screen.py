"""The table once it has ended."""

from collections.abc import Mapping

from danish.games import Table
from danish.games.result import has_result
from danish.i18n import Catalog
from danish.storage import RatingChange
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import DIVIDER, GOLD, GREY, Button, Screen, control_id, lines
from danish.ui.widgets import buttons
from danish.ui.widgets.result import award_lines, called_off, last_move, outcome, places

from .evening import Evening


def result_screen(
    table: Table,
    changes: Mapping[int, RatingChange],
    emojis: CardEmojis,
    words: Catalog,
    evening: Evening | None = None,
) -> Screen:
    evening = evening or Evening()
    if not has_result(table):
        return Screen([called_off(table, words), [*evening.onward]], GREY)
    awards, (rematch, looking_back) = (
        award_lines(table, words),
        buttons.after_the_game(table, words),
    )
    settled = {user_id: change for user_id, change in changes.items() if not change.provisional}
    ratings = Button(words("button.ratings"), control_id("ratings", table.id))
    return Screen(
        [
            lines(
                words("result.number", id=table.id),
                outcome(table, words),
                evening.forfeit,
                last_move(table, emojis, words),
            ),
            DIVIDER,
            lines(
                places(table, settled, words, evening.scores),
                evening.legend,
                _why_unrated(table, words),
            ),
            DIVIDER if awards else None,
            awards,
            evening.warning,
            [*rematch, *evening.onward, *[ratings] * (len(settled) < len(changes))],
            looking_back,
        ],
        GOLD,
    )


def _why_unrated(table: Table, words: Catalog) -> str:
    if table.finished_by_stand_ins:
        return words("result.stand_ins")
    if table.place.server_id is None:
        return words("result.unrated_here")
    return words("result.unrated") if len(table.people) < 2 else ""
