"""Which level suits a person, going by their solo record."""

from collections.abc import Collection, Mapping

from danish.games.lobby import DEFAULT_LEVEL
from danish.players import LEVELS
from danish.storage.solo_records import SoloRecord

WINS_TO_MOVE_UP = 3


def usual_level(records: Mapping[str, SoloRecord]) -> str:
    """A newcomer gets the easiest level until they have outgrown it, or have played another."""
    easiest = LEVELS[0]
    moved_on = records.keys() - {easiest} or _wins(records, easiest) >= WINS_TO_MOVE_UP
    return DEFAULT_LEVEL if moved_on else easiest


def step_up(records: Mapping[str, SoloRecord], played: Collection[str]) -> tuple[str, str] | None:
    """The hardest level just played and the next, if that is earned and has yet to be beaten."""
    level = max(played, key=LEVELS.index)
    harder = LEVELS[LEVELS.index(level) + 1 :]
    if harder and _wins(records, level) >= WINS_TO_MOVE_UP and not _wins(records, harder[0]):
        return level, harder[0]
    return None


def _wins(records: Mapping[str, SoloRecord], level: str) -> int:
    return records[level].wins if level in records else 0
