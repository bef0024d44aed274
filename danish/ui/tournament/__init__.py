"""Tournaments on Discord: the commands, the board and the tables' threads."""

from danish.ui.routing.services import Action

from . import actions

CONTROLS: dict[str, Action] = {
    "tournament_ask_stop": actions.ask_to_stop,
    "tournament_stop": actions.stop,
    "tournament_join": actions.join,
    "tournament_leave": actions.leave,
    "tournament_table": actions.my_table,
    "tournament_rows": actions.show_standings,
    "tournament_rules": actions.show_rules,
    "tournaments": actions.show_past,
}
