"""What a server is told unasked: a day's best, a season's podium and the next tournament."""

from danish.settings.calendar import TURN_JOB
from danish.storage import announcements
from danish.ui.routing.services import Action, Job

from . import actions, jobs, posting

CONTROLS: dict[str, Action] = {"post_season": actions.post_season}
JOBS: dict[str, Job] = {
    announcements.JOB: posting.announce,
    announcements.DAY_JOB: jobs.end_day,
    TURN_JOB: jobs.turn_season,
}
