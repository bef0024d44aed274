"""Wording and buttons that the screens of results share."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from typing import NamedTuple

from discord import ButtonStyle

from danish.games import Refused
from danish.i18n import Catalog, catalog_for
from danish.players import LEVELS
from danish.storage import Finisher, Placing, Viewer, history
from danish.storage.history import Summary
from danish.storage.solo_records import SoloRecord
from danish.ui.core.screen import Button, lines
from danish.ui.routing.context import Context

from .names import in_bold, loser_title, names_of, person_name
from .phrases import cut

_MOST_NAMED = 3
_LONGEST_LABEL = 100


class Wording(NamedTuple):
    """The language of an answer, and the server's title for the loser."""

    words: Catalog
    loser: str


async def wording_for(ctx: Context, *, public: bool) -> Wording:
    setup = (await ctx.settings.of(ctx.server_id)).setup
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
        Button(words("board.previous"), to(page - 1), disabled=page == 0),
        Button(words("board.page", page=page + 1, pages=pages), "page", disabled=True),
        Button(words("board.next"), to(page + 1), disabled=page == pages - 1),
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


def solo_lines(records: Mapping[str, SoloRecord], levels: Container[str], words: Catalog) -> str:
    """A person's solo record against each of these levels that they have played."""
    rows = []
    for level in LEVELS:
        if level in levels and (record := records.get(level)):
            name = words(f"level.{level}.name")
            row = words("solo.record", level=name, wins=record.wins, losses=record.losses)
            if record.in_between:
                row += " " + words("solo.between", n=record.in_between)
            rows.append(row)
    return lines(*rows)


async def latest_game(ctx: Context, viewer: Viewer, player: int | None) -> Summary | None:
    found = await ctx.store.browse(history.history, viewer, player, size=1)
    return found.games[0] if found.games else None


def game_label(game: Summary, words: Catalog) -> str:
    """The label fits a menu or an autocomplete list."""
    label = f"#{game.id} · {outcome(game.seats, names_of(game.seats, words), words)}"
    return cut(label, _LONGEST_LABEL)


def game_number(typed: str) -> int:
    """A number as /history shows it, with or without its #. A phone may send the whole label."""
    if number := re.fullmatch(r"\s*#?\s*(\d{1,15})(\s.*)?", typed):
        return int(number[1])
    raise Refused("not_a_game_number")
