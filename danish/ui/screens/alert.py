"""The message that calls people to the table."""

from collections.abc import Sequence

from danish.i18n import Words
from danish.rooms import Table

from ..screen import Notice
from . import buttons
from .phrases import until


def alert_notice(
    table: Table, people: Sequence[int], deadline: float | None, words: Words
) -> Notice:
    mentions = " ".join(f"<@{user_id}>" for user_id in people)
    text = words(f"alert.{table.phase}", mentions=mentions, n=len(people))
    if table.phase != "lobby":
        text += " " + until(deadline, words)
    return Notice(text, [buttons.my_hand(words)], people)
