"""What a ping says. A phone shows it in a notification, so cards go by their ranks alone."""

from collections.abc import Sequence
from functools import partial

from danish.games import Changed, Table
from danish.games.result import has_result
from danish.i18n import Catalog, catalog_for
from danish.text.cards import ranks_text
from danish.text.narrator import Narrator
from danish.ui.core.screen import Notice, lines
from danish.ui.widgets import buttons
from danish.ui.widgets.names import names_of
from danish.ui.widgets.phrases import told, until
from danish.ui.widgets.result import called_off, outcome

_MOST_MOVES = 4


def ping(news: Changed, people: Sequence[int]) -> Notice:
    table, words = news.table, catalog_for(news.table.setup.language)
    say = partial(words, mentions=" ".join(f"<@{p}>" for p in people), n=len(people))
    if table.ending:
        how = outcome(table, words) if has_result(table) else called_off(table, words)
        return Notice(lines(say("alert.over"), how.removeprefix("## ")), pings=people)
    if table.phase == "lobby":
        text = say("alert.lobby")
    elif table.setup.slow:
        call = say("alert.reminder" if table.reminder_due else f"alert.{table.phase}")
        text = lines(call, *_since_their_move(table, words), until(news.deadline, words))
    else:
        text = f"{say(f'alert.{table.phase}')} {until(news.deadline, words)}"
    return Notice(text, [buttons.my_hand(words)], people)


def _since_their_move(table: Table, words: Catalog) -> list[str]:
    """It includes the moves that the bot or a stand-in has made for them."""
    if table.mover is None:
        return []
    show = partial(ranks_text, words=words)
    narrator = Narrator(names_of(table.players, words), words, table.setup.rules, show)
    unseen = table.move_count - table.players[table.mover].moved_at
    shown = unseen if unseen <= _MOST_MOVES else _MOST_MOVES - 1
    earlier = words("alert.earlier", n=unseen - shown) if shown < unseen else ""
    return [earlier, *told(table, narrator, table.move_count - shown)]
