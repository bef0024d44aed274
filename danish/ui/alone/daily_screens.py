"""The result of a daily deal. Nothing here names a card, so none of it spoils the deal."""

from collections.abc import Sequence
from datetime import date

from discord import ButtonStyle

from danish.daily import end_of
from danish.i18n import Catalog
from danish.storage.daily import BoardRow, Result
from danish.ui.core.screen import DIVIDER, GOLD, Button, Notice, Screen, control_id, lines
from danish.ui.widgets import buttons
from danish.ui.widgets.phrases import small
from danish.ui.widgets.standings import bold_name

#: Rows of a board, besides the viewer's own.
TOP = 5


def result_screen(
    user_id: int,
    day: date,
    result: Result,
    streak: int,
    board: Sequence[BoardRow] | None,
    today: date,
    words: Catalog,
    posted_in: int | None,
) -> Screen:
    """`board` is None outside a server. `posted_in` is a channel that may name this person."""
    share = control_id("share_daily", day.toordinal())
    row = [Button(words("solo.share"), share, ButtonStyle.primary)]
    if day < today:
        row.insert(0, Button(words("daily.play_today"), control_id("daily"), ButtonStyle.success))
    held_back = day >= today
    when = small(words("daily.held_back", time=end_of(day)))
    margin = ""
    if result.outcome != "gave_up":
        margin = words(f"daily.margin.{result.outcome}", **_counts(result, words))
    return Screen(
        [
            lines(
                small(words("daily.title", day=day)),
                words(f"daily.headline.{result.outcome}"),
                margin,
                words("daily.streak", n=streak),
            ),
            DIVIDER,
            words("daily.no_board") if board is None else _board(board, user_id, words),
            words("daily.posted", channel=posted_in) if posted_in else "",
            lines(words("daily.next", time=end_of(day)), when) * held_back,
            row,
            buttons.looking_back(result.game_id, words, replay=not held_back),
        ],
        GOLD,
    )


def shared_result(day: date, name: str, result: Result, streak: int, words: Catalog) -> Notice:
    text = words(
        "daily.shared",
        title=words("daily.title", day=day),
        name=bold_name(name, words),
        score=words(f"daily.score.{result.outcome}", **_counts(result, words)),
    )
    if streak > 1:
        text += " " + words("daily.streak", n=streak)
    return Notice(text, [Button(words("daily.try_it"), control_id("daily"))])


def _board(board: Sequence[BoardRow], user_id: int, words: Catalog) -> str:
    shown = [row for number, row in enumerate(board) if number < TOP or row.user_id == user_id]
    return lines(
        words("daily.board", n=len(board)) if board else "",
        *(_row(row, row.user_id == user_id, words) for row in shown),
        words("daily.legend") * bool(board),
        words("daily.not_on_board") * all(row.user_id != user_id for row in shown),
    )


def _row(row: BoardRow, own: bool, words: Catalog) -> str:
    """Short enough for one line of a phone."""
    name, result = bold_name(row.name, words), row.result
    moves = words("daily.moves", n=result.moves)
    score = words(f"daily.row.{result.outcome}", margin=result.margin, moves=moves)
    return f"`{row.place}.` {f'__{name}__' if own else name} {score}"


def _counts(result: Result, words: Catalog) -> dict[str, str]:
    cards, moves = words("daily.cards", n=result.margin), words("daily.moves", n=result.moves)
    return {"cards": cards, "moves": moves}
