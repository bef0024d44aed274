"""A tournament's short posts at the foot of its channel, where a phone is looking."""

from collections.abc import Sequence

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

from .board_screen import podium_alt, progress, why_no_champion
from .phrases import join_button, leave_button, link_button, name_of, row, standings_button

#: A message holds 2,000 characters, and a mention takes up to 23.
_MOST_MENTIONS = 70


def reminder(current: Overview, board_id: int | None, words: Catalog) -> list[Notice]:
    tournament = current.tournament
    text = words("tournament.post.reminder", time=int(tournament.deadline))
    buttons = [join_button(tournament, words), leave_button(tournament, words)]
    if board_id:
        path = (tournament.guild_id, tournament.channel_id, board_id)
        buttons.append(link_button(words("button.board"), *path))
    return _to(tournament.playing, current, text, buttons) or [Notice(text, buttons)]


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
    return _to(out, current, text, [watch, standings_button(tournament.id, words)])


def champion(current: Overview, podium: bytes, words: Catalog) -> Screen:
    assert current.champion is not None
    return Screen(
        [
            words("tournament.champion", name=name_of(current, current.champion, words)),
            Picture(podium, podium_alt(current, words), "podium.png"),
            lines(*(row(current, rank, words) for rank, _ in enumerate(current.podium, 1))),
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


def _to(people: Sequence[int], current: Overview, text: str, buttons: list[Button]) -> list[Notice]:
    users = [user_id for person in people if (user_id := current.people[person].user_id)]
    groups = (users[i : i + _MOST_MENTIONS] for i in range(0, len(users), _MOST_MENTIONS))
    return [
        Notice(lines(text, " ".join(f"<@{user_id}>" for user_id in group)), buttons, group)
        for group in groups
    ]
