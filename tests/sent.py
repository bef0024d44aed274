"""Watching the requests that the bot in a club sends, and making them fail."""

from fnmatch import fnmatch

CALLBACK = "POST", "/interactions/*/callback"
TOKEN_EDIT = "PATCH", "/webhooks/*"
FOLLOW_UP = "POST", "/webhooks/*"
POST = "POST", "/channels/*/messages"
EDIT = "PATCH", "/channels/*/messages/*"
DELETE = "DELETE", "/channels/*/messages/*"
CHANNEL_ROUTE = "*", "/channels/*"
ANY = "*", "*"


class Watch:
    """The requests made since it began."""

    def __init__(self, club):
        self._requests = lambda: club.env.backend.http_requests
        self._start = len(self._requests())

    def __call__(self, route):
        method, path = route
        made = self._requests()[self._start :]
        return [r for r in made if fnmatch(r.method, method) and fnmatch(r.path, path)]


def fail(club, route, code, status=400, times=1):
    club.env.inject_error(*route, status=status, code=code, times=times)


def mend(club):
    club.env.backend.faults.clear()


def token_of(club, message):
    """The edits made through the newest token that holds this message."""
    records = club.env.backend.interactions.values()
    token = [r.token for r in records if message.id in (r.message_id, *r.followup_ids)][-1]
    where = message.id if any(message.id in r.followup_ids for r in records) else "@original"
    return "PATCH", f"/webhooks/*/{token}/messages/{where}"
