"""The public board, from sign-up to the podium."""

from itertools import accumulate

from discord import ButtonStyle

from danish.i18n import Catalog
from danish.text.rules import rules_name
from danish.tournaments import steps
from danish.tournaments.overview import Overview
from danish.tournaments.tournament import FEWEST, Seating, Tournament
from danish.ui.core.screen import (
    DIVIDER,
    GOLD,
    GREEN,
    GREY,
    Button,
    Picture,
    Screen,
    control_id,
    lines,
)
from danish.ui.widgets.names import person_name

from .phrases import (
    join_button,
    leave_button,
    name_of,
    repeat_line,
    round_name,
    row,
    standings_button,
)

#: The rest are a tap away, under Standings.
ROWS = 16
_CHARACTERS_FOR_NAMES = 1200


def board_screen(current: Overview, podium: bytes | None, words: Catalog) -> Screen:
    tournament = current.tournament
    if tournament.signing_up:
        return _sign_up(current, words)
    if tournament.ending:
        return _result(current, podium, words)
    my_table = control_id("tournament_table", tournament.id)
    buttons = [
        Button(words("button.my_table"), my_table, ButtonStyle.primary),
        standings_button(tournament.id, words),
        *[join_button(tournament, words)] * (not tournament.final),
        _organise_button(tournament, words),
    ]
    return Screen(
        [
            lines(words("tournament.title"), progress(current, words)),
            _tables(current, words),
            DIVIDER,
            _standings(current, words),
            DIVIDER,
            words("tournament.scoring"),
            buttons,
        ],
        GREEN,
    )


def podium_names(current: Overview, words: Catalog) -> list[str]:
    return [person_name(current.people[person].name, words) for person in current.podium]


def podium_alt(current: Overview, words: Catalog) -> str:
    names = enumerate(podium_names(current, words), 1)
    return ", ".join(f"{words.ordinal(place)} {name}" for place, name in names)


def _organise_button(tournament: Tournament, words: Catalog) -> Button:
    target = control_id("tournament_organise", tournament.id)
    return Button(words("tournament.organise.button"), target)


def _sign_up(current: Overview, words: Catalog) -> Screen:
    tournament = current.tournament
    names = [name_of(current, person, words) for person in tournament.playing]
    lengths = accumulate(len(name) + 2 for name in names)
    shown = [name for name, end in zip(names, lengths, strict=True) if end <= _CHARACTERS_FOR_NAMES]
    unnamed = len(names) - len(shown)
    if unnamed:
        shown.append(words("tournament.more", n=unnamed))
    organiser = name_of(current, tournament.organiser, words)
    starts = "tournament.starts_at" if tournament.starts_at else "tournament.starts"
    return Screen(
        [
            lines(
                words("tournament.title"),
                words("tournament.format", n=tournament.rounds),
                words(starts, time=int(tournament.deadline), organiser=organiser),
                repeat_line(tournament, words),
                words("tournament.needs", n=FEWEST) if len(names) < FEWEST else "",
            ),
            DIVIDER,
            lines(words("tournament.signed_up", n=len(names)), words.all_of(shown)),
            DIVIDER,
            lines(
                words(
                    "tournament.terms",
                    rules=rules_name(tournament.setup.rules, words),
                    minutes=steps.ROUND_TIME // 60,
                ),
                words("tournament.scoring"),
            ),
            [
                join_button(tournament, words),
                leave_button(tournament, words),
                Button(words("button.rules"), control_id("tournament_rules", tournament.id)),
                *[standings_button(tournament.id, words)] * bool(unnamed),
                _organise_button(tournament, words),
            ],
        ],
        GREEN,
    )


def progress(current: Overview, words: Catalog) -> str:
    tournament, time = current.tournament, int(current.tournament.deadline)
    if tournament.phase == "round":
        return words("tournament.playing", round=round_name(tournament, words), time=time)
    coming = _next_round(tournament, words)
    if tournament.phase == "dealing":
        if tournament.trouble:
            cause = words(f"tournament.trouble.{tournament.trouble}", time=time)
            return words("tournament.stuck", round=coming, cause=cause)
        return words("tournament.dealing", round=coming)
    if not steps.tables_needed(tournament):
        return words("tournament.emptied", time=time)
    line = words("tournament.break", round=coming, time=time)
    if not steps.final_is_next(tournament):
        return line
    names = words.all_of([name_of(current, person, words) for person in current.best_still_in])
    return lines(line, words("tournament.finalists", names=names))


def _next_round(tournament: Tournament, words: Catalog) -> str:
    if tournament.dealt and steps.final_is_next(tournament):
        return words("tournament.final")
    return words("tournament.round", n=tournament.round + 1, rounds=tournament.rounds)


def _tables(current: Overview, words: Catalog) -> str:
    """Grouped by state, since a line for each of 25 would fill a phone."""

    def state(table: Seating) -> str:
        if outcome := current.outcome(table):
            return "void" if outcome.voided else "finished"
        return "void" if table.over else "playing"

    links: dict[str, list[str]] = {"playing": [], "finished": [], "void": []}
    for table in current.tournament.tables:
        links[state(table)].append(f"<#{table.thread_id}>")
    groups = ((key, " ".join(each)) for key, each in links.items() if each)
    return lines(*(words(f"tournament.tables.{key}", tables=text) for key, text in groups))


def _standings(current: Overview, words: Catalog) -> str:
    count = len(current.scores)
    if not (current.outcomes or current.tournament.final):
        return words("tournament.no_results", n=len(current.tournament.playing))
    rows = [row(current, rank, words) for rank in range(1, min(count, ROWS) + 1)]
    return lines(*rows, words("tournament.rest", n=count - ROWS) if count > ROWS else "")


def why_no_champion(current: Overview, words: Catalog) -> str:
    tournament = current.tournament
    if tournament.ending in ("called_off", "unfilled", "missed"):
        return words(f"tournament.ended.{tournament.ending}")
    if current.has_results:
        return words("tournament.ended.nobody_stayed")
    if tournament.dealt:
        return words("tournament.ended.undecided")
    return words("tournament.ended.never_seated")


def _result(current: Overview, podium: bytes | None, words: Catalog) -> Screen:
    tournament, champion = current.tournament, current.champion
    standings = _standings(current, words) if current.outcomes else ""
    buttons = [standings_button(tournament.id, words)] * bool(standings)
    if champion is None:
        text = lines(words("tournament.title"), why_no_champion(current, words))
        return Screen([text, standings, buttons], GREY)

    final = current.outcome(tournament.tables[0]) if tournament.final else None
    if final:
        buttons.append(Button(words("button.replay_final"), control_id("replay", final.game_id)))
    how = "no_final" if tournament.final and (not final or final.voided) else tournament.ending
    return Screen(
        [
            words("tournament.champion", name=name_of(current, champion, words)),
            Picture(podium, podium_alt(current, words), "podium.png") if podium else None,
            lines(
                standings,
                words(f"tournament.ended.{how}"),
                words("tournament.ended.passed_over") * current.passed_over,
            ),
            buttons,
        ],
        GOLD,
    )
