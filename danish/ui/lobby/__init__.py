"""Getting to a table and away from it."""

from danish.games import THREAD_JOB
from danish.ui.routing.services import Action, Job

from . import actions, inviting, leaving, removing, seats, second_table, signpost

CONTROLS: dict[str, Action] = {
    "join": actions.join,
    "rematch": actions.rematch,
    "start": actions.start,
    "quick": actions.set_quick,
    "queue_react": actions.react_from_queue,
    "call": inviting.call_players,
    "leave": leaving.leave,
    "ask_stop": leaving.ask_the_others,
    "overrule": leaving.overrule,
    "stop": leaving.agree,
    "carry_on": leaving.carry_on,
    "computer": seats.add_computer,
    "seats": seats.show_seats,
    "level": seats.set_level,
    "unseat": seats.remove_seat,
    "remove_player": removing.remove,
    "keep_player": removing.keep,
    "second_table": second_table.open_table,
    "move_over": second_table.move_over,
}
JOBS: dict[str, Job] = {THREAD_JOB: signpost.post}
