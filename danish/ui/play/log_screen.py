"""Every public move with the rule behind it, to settle disputes."""

from collections.abc import Collection, Sequence

from danish.engine import Event
from danish.text.narrator import Narrator
from danish.ui.core.screen import GREY, Button, Screen, control_id, lines

PAGE = 8


def log_screen(
    game_id: int,
    history: Sequence[Event],
    stand_in: Collection[int],
    end: int | None,
    narrator: Narrator,
) -> Screen:
    """The page that ends at move `end`, or the latest."""
    words = narrator.words
    end = len(history) if end is None else min(max(end, PAGE), len(history))
    start = max(0, end - PAGE)
    rows = []
    for index in range(start, end):
        rows.append(f"`{index + 1}` {narrator.move(history[index], stand_in=index in stand_in)}")
        if ruling := narrator.ruling(history[index]):
            rows.append(f"-# {ruling}")

    def page(key: str, *to: int, off: bool = False) -> Button:
        return Button(words(f"log.{key}"), control_id("log_page", game_id, key, *to), disabled=off)

    title = words("log.title", first=start + 1, last=end, n=len(history))
    pages = [
        page("first", 0, off=not start),
        page("older", start, off=not start),
        page("newer", end + PAGE, off=end == len(history)),
        page("latest"),
    ]
    return Screen([lines(title, *rows), pages], GREY)
