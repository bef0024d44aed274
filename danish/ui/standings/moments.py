"""The moves of a finished game that are worth jumping to."""

from collections.abc import Sequence

from danish.engine import Event, Flip
from danish.i18n import Catalog

_LEAST_PILE = 6
# When there are too many, the kinds at the front are kept.
_KINDS = ("out", "overtime", "bad_flip", "take", "burn", "flip")


def big_moments(
    history: Sequence[Event], names: Sequence[str], most: int, words: Catalog
) -> list[tuple[int, str]]:
    """Each one's move number, counting from 1, and a short line. In the order they happened."""
    found = [
        (kind, _cards(event), number, names[_whose(event, kind)])
        for number, event in enumerate(history, 1)
        if (kind := _kind(event))
    ]
    found.sort(key=lambda moment: (_KINDS.index(moment[0]), -moment[1]))
    return sorted(
        (number, words(f"replay.moment.{kind}", number=number, name=name, n=cards))
        for kind, cards, number, name in found[:most]
    )


def _cards(event: Event) -> int:
    return len(event.taken or event.given or event.burned)


def _whose(event: Event, kind: str) -> int:
    """A pile that is given away is told as its receiver's pick-up."""
    return event.receiver if kind == "take" and event.receiver is not None else event.seat


def _kind(event: Event) -> str | None:
    if event.out:
        return "out"
    if event.began_overtime:
        return "overtime"
    if isinstance(event.move, Flip):
        return "bad_flip" if event.taken else "flip"
    if _cards(event) >= _LEAST_PILE:
        return "take" if event.taken or event.given else "burn"
    return None
