"""The coach's review of a finished game."""

from danish.ui.routing.services import Action

from . import actions, retry

CONTROLS: dict[str, Action] = {
    "review": actions.open_review,
    "review_page": actions.turn_page,
    "review_guess": actions.guess,
    "review_pick": actions.pick,
    "review_answer": actions.show_answer,
    "review_retry": retry.try_again,
    "review_play": retry.play_on,
}
