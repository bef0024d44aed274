"""/privacy: what is kept about a person."""

from danish.ui.routing.services import Action

from . import actions

CONTROLS: dict[str, Action] = {
    "privacy": actions.show_privacy,
    "unnamed": actions.set_unnamed,
    "my_data": actions.send_data,
    "ask_erase": actions.ask,
    "erase": actions.erase,
}
