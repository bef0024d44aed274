"""/challenge: a duel that waits for its second player, and takes up no channel."""

from danish.storage import challenges
from danish.ui.routing.services import Action, Job

from . import actions, jobs

CONTROLS: dict[str, Action] = {
    "accept": actions.accept,
    "decline_challenge": actions.decline,
    "withdraw_challenge": actions.withdraw,
}
JOBS: dict[str, Job] = {challenges.JOB: jobs.settle, challenges.PINGS_JOB: jobs.forget_pings}
