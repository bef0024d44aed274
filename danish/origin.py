"""Where a game came from, which decides how it is treated."""

from datetime import date
from typing import Any, ClassVar

from msgspec import Struct


class _Origin(Struct, frozen=True, tag=str.lower, tag_field="kind"):
    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    #: Only a table that people opened themselves has a queue, a rematch and a series.
    is_casual: ClassVar[bool] = False

    @property
    def tags(self) -> dict[str, Any]:
        """The form in which a finished game stores and exports it."""
        return {}

    def allows_hints(self, chosen: bool, people: int) -> bool:
        return chosen or people < 2


class Casual(_Origin, frozen=True):
    """A lobby was opened in a channel."""

    is_casual: ClassVar[bool] = True


class Round(_Origin, frozen=True):
    """A tournament dealt the table."""

    tournament: int
    number: int

    @property
    def tags(self) -> dict[str, Any]:
        return {"tournament": {"id": self.tournament, "round": self.number}}


class Solo(_Origin, frozen=True):
    """Someone typed /solo."""


class Daily(_Origin, frozen=True):
    """Everyone gets this deal. The seed gives them the same replies, and is not kept after it."""

    day: date
    seed: int = 0

    @property
    def tags(self) -> dict[str, Any]:
        return {"daily": str(self.day)}

    def allows_hints(self, chosen: bool, people: int) -> bool:
        return False


class Retry(_Origin, frozen=True):
    """Someone is playing a finished game again, from before this move."""

    game: int
    move: int

    @property
    def tags(self) -> dict[str, Any]:
        return {"retry": {"id": self.game, "move": self.move}}


Origin = Casual | Round | Solo | Daily | Retry
#: This SQL condition picks the casual games among a server's or a channel's.
IS_CASUAL = "tags = '{}' AND NOT private"


def origin_of(tags: dict[str, Any], private: bool) -> Origin:
    match tags:
        case {"tournament": {"id": tournament, "round": number}}:
            return Round(tournament, number)
        case {"daily": day}:
            return Daily(date.fromisoformat(day))
        case {"retry": {"id": game, "move": move}}:
            return Retry(game, move)
    return Solo() if private else Casual()
