"""/leaderboard. It answers the channel; a click opens the clicker's own copy to browse."""

from typing import NamedTuple, get_args

from danish.games import Refused
from danish.i18n import Catalog
from danish.ratings import SETTLED_AFTER
from danish.storage import boards
from danish.storage.boards import Board, Measure, Row
from danish.ui.core.screen import GOLD, Button, Menu, Option, Screen, control_id, lines
from danish.ui.routing.context import Context
from danish.ui.widgets.phrases import MEDALS, signed
from danish.ui.widgets.standings import Wording, bold_name, pager, tab, wording_for

MEASURES: dict[str, Measure] = {measure: measure for measure in get_args(Measure)}
PERIODS = (30, 7)  # These are in days.

_DAY = 86_400
_OLD_SEASONS = 22  # A menu has room for no more.


class View(NamedTuple):
    measure: Measure
    days: int = 0  # 0 is the whole season
    season: int = 0  # 0 is the current one
    page: int = 0


async def show_board(ctx: Context, measure: str, days: int) -> None:
    view = View(_measure(measure), days)
    await ctx.send(await _load_board(ctx, view, public=True), public=True)


async def browse(ctx: Context, measure: str, days: int, season: int, page: int = 0) -> None:
    view = View(_measure(measure), days, season, page)
    await ctx.show(await _load_board(ctx, view, public=False))


async def pick_period(ctx: Context, measure: str, period: str) -> None:
    days, season = map(int, period.split("/"))
    await browse(ctx, measure, days, season)


def _measure(name: str) -> Measure:
    if name not in MEASURES:
        raise Refused("stale")
    return MEASURES[name]


async def _load_board(ctx: Context, view: View, *, public: bool) -> Screen:
    await ctx.services.standings.update(ctx.guild_id)
    since = ctx.services.now() - view.days * _DAY if view.days else None
    board = await ctx.store.browse(
        boards.board, ctx.guild_id, ctx.user_id, view.measure, since, view.season, view.page
    )
    return board_screen(board, view, await wording_for(ctx, public=public))


def board_screen(board: Board, view: View, wording: Wording) -> Screen:
    words = wording.words
    kind = "gain" if view.measure == "rating" and view.days else view.measure
    shown = list(board.rows)
    rows = [_row(row, kind, row == board.own, words) for row in shown]
    if board.own and board.rows and board.own not in shown:
        shown.append(board.own)
        above = board.own.score > board.rows[-1].score
        mine = _row(board.own, kind, True, words)
        rows = [mine, "⋮", *rows] if above else [*rows, "⋮", mine]

    notes = []
    if kind == "rating" and any(row.provisional for row in shown):
        notes.append(words("board.provisional", n=SETTLED_AFTER))
    if board.rows and not board.own and board.season == board.seasons:
        notes.append(words("board.join_in"))
    about = words(f"board.{kind}.about", title=wording.loser)
    period = _period(view.days, board.season, board.seasons, words)
    if view.days and board.seasons > 1:
        period += " · " + words("board.season", n=board.season)

    def page_id(page: int) -> str:
        return control_id("board", *view._replace(page=page))

    def measure_tab(measure: str) -> Button:
        target = control_id("board", measure, view.days, view.season)
        return tab(words(f"board.{measure}.tab"), target, measure == view.measure)

    return Screen(
        [
            lines(words(f"board.{kind}.title"), f"-# {period} · {about}"),
            lines(*rows, *notes) if rows else _empty(board, view, words),
            pager(board.page, board.pages, page_id, words),
            [measure_tab(measure) for measure in MEASURES],
            _periods(board, view, words),
        ],
        GOLD,
    )


def _row(row: Row, kind: str, own: bool, words: Catalog) -> str:
    medal = MEDALS.get(row.rank or 0) if kind != "shitheads" else "💩" * (row.rank == 1)
    mark = medal or (f"`{row.rank}.`" if row.rank else "`–`")
    games = words("board.games", n=row.games)
    if kind == "rating":
        score = f"**{row.score}{'?' * row.provisional}** · {games}"
    elif kind == "gain":
        gain = signed(row.score) if row.score else "±0"
        score = f"**{gain}** · {games}"
    else:
        score = words("board.out_of", score=row.score, n=row.games)
    return f"{mark} {bold_name(row.name, words)} · {score}{' 👈' * own}"


def _empty(board: Board, view: View, words: Catalog) -> str:
    if board.played:
        return words(f"board.{view.measure}.empty")
    if board.season < board.seasons:
        return words("board.empty_season")
    period = "_period" if view.days else ""
    season = "_this_season" if board.seasons > 1 else ""
    return lines(words(f"board.empty{period}{season}"), words("board.how"))


def _period(days: int, season: int, seasons: int, words: Catalog) -> str:
    if days:
        return words("board.days", n=days)
    return words("board.all_time") if seasons == 1 else words("board.season", n=season)


def _periods(board: Board, view: View, words: Catalog) -> Menu:
    current = board.seasons
    # Around the season on show, so that every season can be reached however many there are.
    newest = min(current - 1, max(board.season + _OLD_SEASONS // 2, _OLD_SEASONS))
    old = range(newest, 0, -1)[:_OLD_SEASONS]
    choices = [(days, 0) for days in (0, *PERIODS)] + [(0, season) for season in old]
    options = [
        Option(
            _period(days, season or current, current, words),
            f"{days}/{season}",
            chosen=(days, season or current) == (view.days, board.season),
        )
        for days, season in choices
    ]
    return Menu(control_id("board_period", view.measure), words("board.period"), options)
