"""A game under way: moves, the hand, the table, the log and the result."""

from danish.ui.routing.services import Action

from . import actions, hint, log, options, ratings, swapping

CONTROLS: dict[str, Action] = {
    "move": actions.tap_move,
    "count": actions.ask_count,
    "back": actions.come_back,
    "afresh": actions.give_way,
    "react": actions.react,
    "hint": hint.hint,
    "log": log.open_log,
    "log_page": log.turn_page,
    "options": options.show_options,
    "auto_play": options.set_auto_play,
    "card_words": options.set_card_words,
    "ping_at_once": options.set_ping_at_once,
    "ratings": ratings.show_ratings,
    "pick": swapping.pick,
    "swap": swapping.swap,
    "ready": swapping.ready,
}
