"""The table once it has ended."""

from collections.abc import Mapping

from danish.games import Table
from danish.games.result import finishers, has_result
from danish.i18n import Catalog
from danish.storage import RatingChange
from danish.ui.core import buttons
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.names import loser_title
from danish.ui.core.phrases import narrator_for
from danish.ui.core.screen import DIVIDER, GOLD, GREY, Screen, lines

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def called_off(table: Table, words: Catalog) -> str:
    """Why a table ended without a result."""
    what = "game" if table.dealt else "lobby"
    key = f"ended.{table.ending}_{what}"
    return words(key if key in words.entries else f"ended.stopped_{what}")


def result_screen(
    table: Table, changes: Mapping[int, RatingChange], emojis: CardEmojis, words: Catalog
) -> Screen:
    if not has_result(table):
        return Screen([called_off(table, words)], GREY)
    narrator = narrator_for(table, emojis, words)
    order = sorted(zip(finishers(table), narrator.names, strict=True), key=lambda row: row[0].place)
    winners = [name for seat, name in order if seat.place == 1]
    title = words("result.wins", name=winners[0]) if len(winners) == 1 else words("result.draw")
    last, last_name = order[-1]
    verdict = words("result.loser", name=last_name, title=loser_title(table.setup, words))

    rows = []
    for seat, name in order:
        mark = "💩" if seat.shithead else _MEDALS.get(seat.place) or f"`{seat.place}.`"
        row = f"{mark} {name}"
        if seat.status != "played":
            row += " " + words(f"result.{seat.status}")
        if change := changes.get(seat.user_id or 0):
            gain = f"{change.after - change.before:+}".replace("-", "−")
            row += f" · {change.after}{'?' * change.provisional} ({gain})"
        rows.append(row)

    last_move = table.public.history[-1]
    provisional = any(change.provisional for change in changes.values())
    return Screen(
        [
            lines(
                title,
                verdict
                if last.shithead
                else words("result.no_loser", title=loser_title(table.setup, words)),
                words(f"result.{table.ending}") if table.ending != "played_out" else "",
            ),
            DIVIDER,
            lines(*rows),
            DIVIDER,
            lines(
                "" if table.move_count - 1 in table.stand_in else f"-# {narrator.move(last_move)}",
                words("result.provisional") * provisional if changes else words("result.unrated"),
            ),
            buttons.after_the_game(table.id, words),
        ],
        GOLD,
    )
