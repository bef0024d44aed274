"""Besides the board: a person's own row, past tournaments, and the foot of a table."""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase

from danish.games import Table
from danish.games.result import finishers
from danish.i18n import Catalog
from danish.origin import Round
from danish.tournaments import scoring
from danish.tournaments.overview import Overview
from danish.tournaments.service import Tournaments
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import GOLD, Menu, Option, Screen, control_id, lines
from danish.ui.widgets.names import person_name
from danish.ui.widgets.standings import pager

from .phrases import link_button, name_of, round_name, row

PAGE = 15
PAST_PAGE = 10


def standings_screen(
    current: Overview, user_id: int, page: int | None, board_id: int | None, words: Catalog
) -> Screen:
    """With no `page`, the one that has this person's row."""
    tournament, me = current.tournament, current.person_of(user_id)
    if current.outcomes or tournament.final:
        people = [score.person for score in current.scores]
        rows = [row(current, rank, words) for rank in range(1, len(people) + 1)]
    else:
        people = [entrant.person for entrant in tournament.entrants]
        rows = [name_of(current, person, words) for person in people]
    mine = people.index(me) if me in people else None
    if mine is not None:
        rows[mine] += " 👈"
    pages = max(ceil(len(rows) / PAGE), 1)
    page = min(max((mine or 0) // PAGE if page is None else page, 0), pages - 1)

    buttons = pager(page, pages, lambda to: control_id("tournament_rows", tournament.id, to), words)
    if board_id and tournament.ending != "gone":
        path = (tournament.guild_id, tournament.channel_id, board_id)
        buttons.append(link_button(words("button.board"), *path))
    return Screen(
        [
            lines(words("tournament.standings"), _own(current, me, words)),
            lines(*rows[page * PAGE : (page + 1) * PAGE]) or words("tournament.signed_up", n=0),
            lines(words("tournament.scoring"), words("tournament.tie_breaks")),
            buttons,
        ],
        GOLD,
    )


def _own(current: Overview, person: int | None, words: Catalog) -> str:
    rank = current.rank_of(person)
    if rank is None or not current.outcomes:
        return ""
    score = current.scores[rank - 1]
    return words(
        "tournament.own",
        place=words.ordinal(rank),
        of=len(current.scores),
        n=score.wins,
        opposition=words.number(round(float(score.opposition), 2)),
    )


def past_screen(past: Sequence[Overview], page: int, pages: int, words: Catalog) -> Screen:
    if not past:
        return Screen([lines(words("tournament.past.title"), words("tournament.past.none"))], GOLD)
    rows, options = [], []
    # Letters tie the menu to the rows, where a number would look like one for /replay.
    for letter, each in zip(ascii_uppercase, past, strict=False):
        tournament, champion = each.tournament, each.champion
        winner = plain = words("tournament.past.no_champion")
        if champion is not None:
            winner = f"🏆 {name_of(each, champion, words)}"
            plain = f"🏆 {person_name(each.people[champion].name, words)}"
        facts = {"letter": letter, "time": int(tournament.deadline), "n": len(each.scores)}
        rows.append(words("tournament.past.row", winner=winner, **facts))
        options.append(Option(f"{letter} · {plain}", str(tournament.id)))
    return Screen(
        [
            lines(words("tournament.past.title"), *rows),
            Menu(control_id("tournament_rows"), words("tournament.past.pick"), options),
            pager(page, pages, lambda to: control_id("tournaments", to), words),
        ],
        GOLD,
    )


def table_footer(tournaments: Tournaments, table: Table, words: Catalog) -> str:
    """Under a tournament's table: the round's time limit, and afterwards what comes next."""
    tournament = tournaments.of(table) if isinstance(table.origin, Round) else None
    if tournament and not table.ending:
        time = int(tournament.deadline)
        return words("tournament.footer", round=round_name(tournament, words), time=time)
    return words("tournament.footer_over") if tournament and not tournament.final else ""


def points_won(tournament: Tournament, table: Table, words: Catalog) -> dict[int, str]:
    """By seat. The final gives places, and no points."""
    if tournament.final and table.origin == tournament.origin:
        return {}
    seats = dict(enumerate(finishers(table)))
    no_shows = [number for number, seat in seats.items() if seat.no_show]
    won = scoring.points(scoring.Result({n: seat.place for n, seat in seats.items()}, no_shows))
    return {
        seat: words("tournament.points", n=points, points="+" * bool(points) + words.number(points))
        for seat, points in won.items()
    }
