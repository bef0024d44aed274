"""The coach's review of a finished game."""

from danish.ui.routing.services import Action

from . import actions

CONTROLS: dict[str, Action] = {
    "review": actions.open_review,
    "review_page": actions.turn_page,
}
