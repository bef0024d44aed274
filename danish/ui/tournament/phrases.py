"""Lines and buttons that the tournament's screens share."""

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.tournaments.overview import Overview
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import Button, control_id
from danish.ui.widgets.phrases import MEDALS
from danish.ui.widgets.standings import bold_name

_DROPPED = {None: "", "left": " 🚪", "away": " 💤"}


def name_of(current: Overview, person: int, words: Catalog) -> str:
    return bold_name(current.people[person].name, words)


def round_name(tournament: Tournament, words: Catalog) -> str:
    """Name the latest round that was dealt."""
    if tournament.final:
        return words("tournament.final")
    return words("tournament.round", n=tournament.round, rounds=tournament.rounds)


def row(current: Overview, rank: int, words: Catalog) -> str:
    """One line of the standings."""
    tournament, score = current.tournament, current.scores[rank - 1]
    mark = MEDALS[rank] if score.person in current.podium else f"`{rank}.`"
    points = words("tournament.points", n=score.points, points=words.number(score.points))
    finalist = tournament.final and tournament.table_of(score.person)
    note = f" · {words('tournament.finalist')}" if finalist else ""
    dropped = _DROPPED[current.dropped(score.person)]
    return f"{mark} {name_of(current, score.person, words)} · {points}{note}{dropped}"


def join_button(tournament: Tournament, words: Catalog) -> Button:
    target = control_id("tournament_join", tournament.id)
    return Button(words("button.join"), target, ButtonStyle.success)


def leave_button(tournament: Tournament, words: Catalog) -> Button:
    return Button(words("button.leave"), control_id("tournament_leave", tournament.id))


def repeat_line(tournament: Tournament, words: Catalog) -> str:
    return words(f"tournament.repeat.{tournament.repeat.every}") if tournament.repeat else ""


def standings_button(tournament_id: int, words: Catalog) -> Button:
    return Button(words("button.standings"), control_id("tournament_rows", tournament_id))


def link_button(label: str, *path: int) -> Button:
    """The path leads to a server's channel, or to a message there."""
    address = "https://discord.com/channels/" + "/".join(map(str, path))
    return Button(label, address, ButtonStyle.link)
