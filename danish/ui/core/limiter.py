"""The limit on how fast one person may click."""

from .reply import now

CLICKS_A_SECOND = 5
BURST = 15


class ClickLimiter:
    def __init__(self, pace: float) -> None:
        self._gap = min(pace, 1) / CLICKS_A_SECOND
        self._clear_at: dict[int, float] = {}  # when each person's allowance is whole again
        self._sweep_at = 0.0

    def allows(self, user_id: int) -> bool:
        if not self._gap:
            return True
        time = now()
        if time > self._sweep_at:
            self._clear_at = {user: at for user, at in self._clear_at.items() if at > time}
            self._sweep_at = time + 60
        clear_at = max(self._clear_at.get(user_id, 0), time)
        if clear_at - time > (BURST - 0.5) * self._gap:
            return False
        self._clear_at[user_id] = clear_at + self._gap
        return True
