"""Tournaments on Discord: the commands, the board, the posts and the tables' threads."""

from danish.tournaments import agenda
from danish.ui.routing.services import Action, Job

from . import actions, jobs, opening, organising

CONTROLS: dict[str, Action] = {
    "tournament_ask_zone": opening.ask_zone,
    "tournament_zone": opening.set_zone,
    "tournament_organise": organising.show_panel,
    "tournament_start": organising.start,
    "tournament_ask_stop": organising.ask_to_stop,
    "tournament_stop": organising.stop,
    "tournament_stop_all": organising.stop_for_good,
    "tournament_no_repeat": organising.stop_repeating,
    "tournament_ask_remove": organising.ask_to_remove,
    "tournament_remove": organising.remove,
    "tournament_join": actions.join,
    "tournament_leave": actions.leave,
    "tournament_table": actions.my_table,
    "tournament_rows": actions.show_standings,
    "tournament_rules": actions.show_rules,
    "tournaments": actions.show_past,
}
JOBS: dict[str, Job] = {
    agenda.REMINDER: jobs.remind,
    agenda.NEWS: jobs.tell_news,
    agenda.EVENT: jobs.list_event,
    agenda.REPEAT: jobs.repeat,
}
