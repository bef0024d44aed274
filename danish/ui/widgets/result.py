"""The parts of a result that public and private games share."""

from collections.abc import Mapping

from danish.games import Table
from danish.games.result import finishers, why_unearned
from danish.i18n import Catalog
from danish.series import awards_for
from danish.storage import Finisher, RatingChange
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import lines

from .names import in_bold, loser_title, names_of
from .phrases import MEDALS, dotted, narrator_for, signed


def called_off(table: Table, words: Catalog) -> str:
    """Why a table ended without a result."""
    what = "game" if table.dealt else "lobby"
    key = f"ended.{table.ending}_{what}"
    if unearned := why_unearned(table):
        cause = words(f"ended.{unearned}")
    elif table.stopped_by is None:
        cause = words(key if key in words.entries else f"ended.stopped_{what}")
    else:
        seat, names = table.seat_of(table.stopped_by), in_bold(names_of(table.players, words))
        name = f"<@{table.stopped_by}>" if seat is None else names[seat]
        cause = words(f"ended.moderator_{what}", name=name)
    has_next = table.queue or not table.origin.is_casual
    return cause if has_next else f"{cause} {words('ended.join_again')}"


def outcome(table: Table, words: Catalog) -> str:
    """Who won, who lost, and how the game ended if not by play."""
    order, title = _in_order(table, words), loser_title(table.setup, words)
    winners = [name for _, seat, name in order if seat.place == 1]
    _, last, name = order[-1]
    return lines(
        words("result.wins", name=winners[0]) if len(winners) == 1 else words("result.draw"),
        words("result.loser" if last.shithead else "result.no_loser", name=name, title=title),
        words(f"result.{table.ending}") if table.ending != "played_out" else "",
    )


def places(
    table: Table,
    changes: Mapping[int, RatingChange],
    words: Catalog,
    scores: Mapping[int, str] | None = None,
) -> str:
    """The finishing order. `changes` is by user id, and `scores` by seat."""
    rows, cards_left = [], _cards_left(table)
    for number, seat, name in _in_order(table, words):
        medal = None if seat.no_show else MEDALS.get(seat.place)
        mark = "💩" if seat.shithead else medal or f"`{seat.place}.`"
        change = changes.get(seat.user_id or 0)
        rows.append(
            dotted(
                f"{mark} {name}" + (f" {absence(seat, words)}" if seat.status != "played" else ""),
                words(f"level.{seat.level}.name") if seat.level else "",
                words("result.cards_left", n=cards_left[number]) if number in cards_left else "",
                (scores or {}).get(number, ""),
                rating(change) if change else "",
            )
        )
    return lines(*rows, _why_so_placed(table, cards_left, words) if cards_left else "")


def rating(change: RatingChange) -> str:
    return f"{change.after}{'?' * change.provisional} ({signed(change.after - change.before)})"


def _cards_left(table: Table) -> dict[int, int]:
    """By seat, for those whose place it decided, when the first one out ended the game."""
    seats = table.public.seats
    if table.ending != "played_out" or len(table.public.still_in) < 2:
        return {}
    played_on = (n for n, seat in enumerate(finishers(table)) if seat.status == "played")
    return {number: seats[number].cards for number in played_on if seats[number].cards}


def _why_so_placed(table: Table, cards_left: Mapping[int, int], words: Catalog) -> str:
    first = table.public.places[0]
    if finishers(table)[first].status == "played":
        why = words("result.first_out")
    else:
        why = words("result.first_out_absent", name=in_bold(names_of(table.players, words))[first])
    level = len(set(cards_left.values())) < len(cards_left)
    return f"{why} {words('result.first_out_ties')}" if level else why


def absence(seat: Finisher, words: Catalog) -> str:
    """Marks someone who did not play to the end."""
    never_came = seat.no_show and seat.status != "left"
    return words("result.no_show" if never_came else f"result.{seat.status}")


def last_move(table: Table, emojis: CardEmojis, words: Catalog) -> str:
    """The move that ended the game, if a player made it."""
    if table.public.turn is not None or table.move_count - 1 in table.stand_in:
        return ""
    return f"-# {narrator_for(table, emojis, words).move(table.public.history[-1])}"


def _in_order(table: Table, words: Catalog) -> list[tuple[int, Finisher, str]]:
    """Each seat's number, result and name, the winner's first."""
    names = in_bold(names_of(table.players, words))
    rows = ((number, seat, names[number]) for number, seat in enumerate(finishers(table)))
    return sorted(rows, key=lambda row: row[1].place)


def award_lines(table: Table, words: Catalog) -> str:
    names = in_bold(names_of(table.players, words))
    awards = awards_for(table)
    return lines(*(words(f"award.{a.kind}", name=names[a.seat], n=a.cards) for a in awards))
