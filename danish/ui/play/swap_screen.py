"""The hand before play, while its owner chooses the cards that go face up."""

from discord import ButtonStyle

from danish.engine import FACE, SeatView, in_order
from danish.games import Changed, Table
from danish.i18n import Catalog
from danish.players import baseline
from danish.text.cards import rank_name
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import Button, Part, control_id, lines
from danish.ui.widgets.names import escape, names_of
from danish.ui.widgets.phrases import dotted, rules_line, time_left

_MOST_IN_A_ROW = 4  # A phone fits no more.


def swap_parts(
    news: Changed, view: SeatView, picked: int | None, emojis: CardEmojis, words: Catalog
) -> list[Part]:
    """`picked` is the first of two cards to swap, counting the face-up cards first."""
    table, up = news.table, view.public.seats[view.seat].up
    cards = (*up, *in_order(view.hand))

    def button(index: int) -> Button:
        card = cards[index]
        if picked is None or (index != picked and (index < len(up)) == (picked < len(up))):
            target = control_id("pick", table.id, index)
        elif index == picked:
            target = control_id("pick", table.id)
        else:
            # The outcome, not the exchange, so that a double tap does not undo it.
            down, rising = sorted((index, picked))
            chosen = (*up[:down], cards[rising], *up[down + 1 :])
            target = control_id("swap", table.id, " ".join(chosen), index)
        style = ButtonStyle.primary if index == picked else ButtonStyle.secondary
        return Button(rank_name(FACE[card], words), target, style, emojis.emoji(card))

    if picked is not None:
        step = "hand.swap_for_hand" if picked < len(up) else "hand.swap_for_up"
    elif in_order(baseline.face_up(table.setup.rules, in_order(cards))) == in_order(up):
        step = "hand.swap_suggested"
    else:
        step = "hand.swap_first"
    name = names_of(table.players, words)[view.seat]
    namesake = name != table.players[view.seat].name and name.endswith(")")
    in_hand = [button(index) for index in range(len(up), len(cards))]
    row = _MOST_IN_A_ROW if len(in_hand) <= _MOST_IN_A_ROW else len(up)
    time = time_left(news.deadline, news.clock_stopped, words)
    return [
        lines(dotted(words("hand.swap"), time), words("hand.swap_up")),
        [button(index) for index in range(len(up))],
        words("hand.swap_hand"),
        in_hand[:row],
        in_hand[row:],
        lines(
            words(step),
            words("hand.known_as", name=escape(name)) * namesake,
            rules_line(table.setup, words) * table.private,  # A public table has its own.
        ),
    ]


def ready_button(table: Table, words: Catalog) -> Button:
    return Button(words("button.ready"), control_id("ready", table.id), ButtonStyle.success, "✅")
