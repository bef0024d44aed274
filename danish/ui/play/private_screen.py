"""One person's game against computers: the table and the hand in a single message."""

from danish.games import Changed
from danish.i18n import Catalog
from danish.origin import Daily
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import Button, Part, Screen, control_id, lines
from danish.ui.delivery import HandOverlay
from danish.ui.widgets import buttons
from danish.ui.widgets.names import in_bold, names_of
from danish.ui.widgets.phrases import countdown, introduced, rules_line, small
from danish.ui.widgets.position import board, seat_labels
from danish.ui.widgets.questions import private_title

from .button_rows import phone_rows
from .hand_screen import hint_button, options_button, overlay_notes, own_cards, task
from .move_buttons import more_button, move_rows
from .swap_screen import ready_button, swap_parts
from .table_screen import latest_moves, whose_turn

# More than a public table has, because several computers move between two of the person's turns.
_LINES_OF_MOVES = 5


def private_screen(
    news: Changed, png: bytes | None, emojis: CardEmojis, words: Catalog, overlay: HandOverlay
) -> Screen:
    """The game during the swap or in play."""
    table = news.table
    seat = table.players.index(table.opener)
    view, notes = news.views[seat], overlay_notes(overlay, words)
    if not table.players[seat].ready:
        seats = zip(table.players, in_bold(names_of(table.players, words)), strict=True)
        others = [introduced(player, name, words) for player, name in seats if player.level]
        against = words("hand.against", names=words.all_of(others))
        body: list[Part] = [
            lines(notes, against),
            *swap_parts(news, view, overlay.picked, emojis, words),
            [ready_button(table, words)],
        ]
    else:
        on_turn, daily = table.mover == seat, isinstance(table.origin, Daily)
        body = [
            board(table.public, seat_labels(table, words), png, emojis, words),
            lines(
                latest_moves(table, _LINES_OF_MOVES, emojis, words, seat),
                small(private_title(table, words)) if daily else rules_line(table.setup, words),
            ),
            notes,
            lines(
                words("hand.turn") if on_turn else whose_turn(table, words),
                task(view, emojis, words) if on_turn else "",
                countdown(view.public, words),
                own_cards(view, emojis, words),
            ),
            *(move_rows(table, view, emojis, words, overlay) if on_turn else ()),
        ]
    log = [buttons.log(table.id, words)] if table.move_count else []
    # These name the game, because without that they would act on the channel's own.
    refresh = Button(words("button.refresh"), control_id("refresh", table.id))
    rules = Button(words("button.rules"), control_id("rules", table.id))
    more = more_button(table, view, words, overlay) if table.mover == seat else []
    play = [*more, *hint_button(table, seat, words), *log]
    tools = phone_rows([play, [refresh, rules, options_button(table, words)]])
    return Screen([*body, *tools, [*overlay.buttons]], boxed=False)
