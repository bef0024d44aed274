"""The message that calls people to the table."""

from collections.abc import Sequence

from danish.games import Table
from danish.i18n import Catalog
from danish.ui.core import buttons
from danish.ui.core.phrases import until
from danish.ui.core.screen import Notice


def alert_notice(
    table: Table, people: Sequence[int], deadline: float | None, words: Catalog
) -> Notice:
    mentions = " ".join(f"<@{user_id}>" for user_id in people)
    text = words(f"alert.{table.phase}", mentions=mentions, n=len(people))
    if table.phase != "lobby":
        text += " " + until(deadline, words)
    return Notice(text, [buttons.my_hand(words)], people)
