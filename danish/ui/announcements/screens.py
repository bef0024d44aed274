"""The announcements. Each ends with one button, and none names a card or pings anyone."""

from collections.abc import Sequence, Set
from datetime import date

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.ratings import SETTLED_AFTER
from danish.standings.seasons import Podium
from danish.storage.daily import BoardRow
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import GOLD, GREEN, GREY, Button, Screen, control_id, lines
from danish.ui.widgets.phrases import MEDALS, dotted, small
from danish.ui.widgets.standings import Wording, bold_name

# Ties can put any number of people on a podium.
_MOST_ROWS = 5


def daily_screen(day: date, board: Sequence[BoardRow], unnamed: Set[int], words: Catalog) -> Screen:
    """Someone who stays off it keeps their place, so nobody else is given a better one."""
    rows = []
    for row in board:
        if row.place in MEDALS and row.result.outcome != "gave_up":
            who = words("announce.unnamed") if row.user_id in unnamed else _scored(row, words)
            rows.append(f"{MEDALS[row.place]} {who}")
    play = control_id("daily", day.toordinal())
    return Screen(
        [
            lines(
                f"### {words('daily.title', day=day)}",
                *_capped(rows, words),
                words("daily.legend") * bool(rows),
                small(words("announce.played", n=len(board))),
            ),
            [Button(words("daily.play_today"), play, ButtonStyle.success)],
        ],
        GOLD,
    )


def season_screen(season: int, podium: Podium, wording: Wording) -> Screen:
    words = wording.words
    rows = [
        dotted(
            f"{MEDALS[row.rank or 0]} {bold_name(row.name, words)}",
            f"**{row.score}{'?' * row.provisional}**",
            words("board.games", n=row.games),
        )
        for row in podium.best
    ]
    worst = [
        dotted(
            f"💩 {bold_name(row.name, words)}", words("board.out_of", score=row.score, n=row.games)
        )
        for row in podium.shitheads
    ]
    unsettled = any(row.provisional for row in podium.best[:_MOST_ROWS])
    return Screen(
        [
            lines(
                words("announce.season", n=season),
                *_capped(rows, words),
                words("board.provisional", n=SETTLED_AFTER) * unsettled,
            ),
            lines(words("announce.shame", title=wording.loser), *_capped(worst, words))
            * bool(worst),
            small(words("announce.afresh")),
            [Button(words("announce.standings"), control_id("board", "rating", 0, season))],
        ],
        GOLD,
    )


def start_of(tournament: Tournament) -> float | None:
    """None once sign-up is over."""
    return tournament.deadline if tournament.signing_up else None


def night_screen(tournament: Tournament, board_id: int, words: Catalog) -> Screen:
    channel = tournament.channel_id
    link = f"https://discord.com/channels/{tournament.guild_id}/{channel}/{board_id}"
    if start := start_of(tournament):
        text = words("announce.night", time=int(start), channel=channel)
        return Screen([text, [Button(words("announce.sign_up"), link, ButtonStyle.link)]], GREEN)
    is_off = tournament.ending == "called_off" or (tournament.ending and not tournament.dealt)
    text = words("announce.night_off" if is_off else "announce.night_begun", channel=channel)
    board = [Button(words("announce.board"), link, ButtonStyle.link)]
    return Screen([text, board * (tournament.ending != "gone")], GREY)


def _scored(row: BoardRow, words: Catalog) -> str:
    result = row.result
    moves = words("daily.moves", n=result.moves)
    score = words(f"daily.row.{result.outcome}", margin=result.margin, moves=moves)
    return f"{bold_name(row.name, words)} {score}"


def _capped(rows: list[str], words: Catalog) -> list[str]:
    return rows[:_MOST_ROWS] + [small(words("announce.more_tied"))] * (len(rows) > _MOST_ROWS)
