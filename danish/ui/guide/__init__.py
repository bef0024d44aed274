"""/help and the guided game."""

from danish.ui.routing.services import Action

from . import actions

CONTROLS: dict[str, Action] = {
    "help": actions.show_help,
    "lesson": actions.learn,
}
