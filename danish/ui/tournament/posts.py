"""A tournament's short posts at the foot of its channel, where a phone is looking."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.tournaments import steps
from danish.tournaments.overview import Overview
from danish.tournaments.tournament import Tournament
from danish.ui.core.screen import (
    GOLD,
    GREEN,
    GREY,
    Button,
    Notice,
    Picture,
    Screen,
    control_id,
    lines,
)
from danish.ui.widgets.phrases import MEDALS

from .board_screen import podium_alt, progress, why_no_champion
from .phrases import join_button, leave_button, link_button, name_of, standings_button

#: A message holds 2,000 characters, and a mention takes up to 23.
_MOST_MENTIONS = 70


def reminder(current: Overview, board_id: int | None, words: Catalog) -> list[Notice]:
    tournament = current.tournament
    text = words("tournament.post.reminder", time=int(tournament.deadline))
    buttons = [join_button(tournament, words), leave_button(tournament, words)]
    if board_id:
        path = (tournament.guild_id, tournament.channel_id, board_id)
        buttons.append(link_button(words("button.board"), *path))
    groups = [*_pinging(current, tournament.playing)] or [("", [])]
    return [Notice(lines(text, mentions), buttons, users) for mentions, users in groups]


def removal(user_id: int, words: Catalog) -> Notice:
    return Notice(words("tournament.remove.told", user=user_id), pings=[user_id])


def what_comes_next(current: Overview, words: Catalog) -> Screen:
    tournament = current.tournament
    buttons = [standings_button(tournament.id, words)]
    if tournament.phase == "round":
        target = control_id("tournament_table", tournament.id)
        buttons.insert(0, Button(words("button.my_table"), target, ButtonStyle.primary))
    return Screen([progress(current, words), buttons], GREEN)


def to_those_who_are_out(current: Overview, words: Catalog) -> list[Notice]:
    tournament = current.tournament
    (final,) = tournament.tables
    watch = link_button(words("tournament.post.watch"), tournament.guild_id, final.thread_id)
    out = [person for person in tournament.playing if person not in final.people]
    text = words("tournament.post.out", thread=final.thread_id)
    buttons = [watch, standings_button(tournament.id, words)]
    return [Notice(lines(who, text), buttons, users) for who, users in _pinging(current, out)]


def champion(current: Overview, podium: bytes, words: Catalog) -> Screen:
    """Points are left out, since the final decides the order and gives none."""
    assert current.champion is not None
    names = enumerate((name_of(current, person, words) for person in current.podium), 1)
    return Screen(
        [
            words("tournament.champion", name=name_of(current, current.champion, words)),
            Picture(podium, podium_alt(current, words), "podium.png"),
            " · ".join(f"{MEDALS[place]}\N{NO-BREAK SPACE}{name}" for place, name in names),
            [standings_button(current.tournament.id, words)],
        ],
        GOLD,
    )


def no_champion(current: Overview, words: Catalog) -> Screen:
    tournament = current.tournament
    title = words("tournament.post.night", time=int(tournament.starts_at or tournament.deadline))
    why = why_no_champion(current, words)
    return Screen([lines(title, why, _last_of_its_kind(tournament, words))], GREY)


def _last_of_its_kind(tournament: Tournament, words: Catalog) -> str:
    lapsed = tournament.repeat and not steps.next_repeat(tournament, tournament.deadline)
    return words("tournament.repeat.lapsed") if lapsed else ""


def _pinging(current: Overview, people: Sequence[int]) -> Iterator[tuple[str, list[int]]]:
    """Give the mentions and the user ids for each message that it takes."""
    users = [user_id for person in people if (user_id := current.people[person].user_id)]
    for first in range(0, len(users), _MOST_MENTIONS):
        group = users[first : first + _MOST_MENTIONS]
        yield " ".join(f"<@{user_id}>" for user_id in group), group
