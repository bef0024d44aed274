"""Wording and buttons that the screens of results share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from danish.i18n import Catalog, catalog_for
from danish.storage import Finisher, Placing
from danish.ui.core.context import Context
from danish.ui.core.names import in_bold, loser_title, person_name
from danish.ui.core.screen import Button

_MOST_NAMED = 3


class Wording(NamedTuple):
    """The language of an answer, and the server's title for the loser."""

    words: Catalog
    loser: str


async def wording_for(ctx: Context, *, public: bool) -> Wording:
    setup = (await ctx.games.settings.of(ctx.server_id)).setup
    words = catalog_for(setup.language) if public and setup.language else ctx.words
    return Wording(words, loser_title(setup, words))


def bold_name(name: str, words: Catalog) -> str:
    return in_bold([person_name(name, words)])[0]


def tab(label: str, target: str, current: bool) -> Button:
    return Button(label, target, ButtonStyle.primary if current else ButtonStyle.secondary)


def pager(page: int, pages: int, to: Callable[[int], str], words: Catalog) -> list[Button]:
    """Nothing if there is one page. `to` gives the custom id that leads to a page."""
    if pages == 1:
        return []
    return [
        Button("‹", to(page - 1), disabled=page == 0),
        Button(words("board.page", page=page + 1, pages=pages), "page", disabled=True),
        Button("›", to(page + 1), disabled=page == pages - 1),
    ]


def outcome(seats: Sequence[Placing | Finisher], names: Sequence[str], words: Catalog) -> str:
    """Who won and who lost."""
    named = list(zip(seats, names, strict=True))
    firsts = [name for seat, name in named if seat.place == 1]
    if len(firsts) == 1:
        top = f"🏆 {firsts[0]}"
    elif len(firsts) <= _MOST_NAMED:
        top = f"🤝 {words.all_of(firsts)}"
    else:
        top = words("history.many_tie", n=len(firsts))
    return " · ".join([top, *(f"💩 {name}" for seat, name in named if seat.shithead)])
