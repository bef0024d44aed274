"""The table once it has ended."""

from collections.abc import Mapping

from danish.games import Table
from danish.games.result import has_result
from danish.i18n import Catalog
from danish.storage import RatingChange
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import DIVIDER, GOLD, GREY, Screen, lines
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
    if not has_result(table):
        return Screen([called_off(table, words)], GREY)
    evening, awards = evening or Evening(), award_lines(table, words)
    return Screen(
        [
            lines(
                words("result.number", id=table.id),
                outcome(table, words),
                evening.forfeit,
                last_move(table, emojis, words),
            ),
            DIVIDER,
            lines(places(table, changes, words), _rating_note(table, changes, words)),
            DIVIDER if awards else None,
            awards,
            DIVIDER if evening.tally else None,
            evening.tally,
            evening.warning,
            *buttons.after_the_game(table, words),
        ],
        GOLD,
    )


def _rating_note(table: Table, changes: Mapping[int, RatingChange], words: Catalog) -> str:
    if table.finished_by_stand_ins:
        return words("result.stand_ins")
    if table.place.server_id is None:
        return words("result.unrated_here")
    if len(table.people) < 2:
        return words("result.unrated")
    return words("result.provisional") * any(change.provisional for change in changes.values())
