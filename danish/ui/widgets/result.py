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
from .phrases import MEDALS, narrator_for, signed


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
    winners = [name for seat, name in order if seat.place == 1]
    last, name = order[-1]
    return lines(
        words("result.wins", name=winners[0]) if len(winners) == 1 else words("result.draw"),
        words("result.loser" if last.shithead else "result.no_loser", name=name, title=title),
        words(f"result.{table.ending}") if table.ending != "played_out" else "",
    )


def places(table: Table, changes: Mapping[int, RatingChange], words: Catalog) -> str:
    rows = []
    for seat, name in _in_order(table, words):
        medal = None if seat.no_show else MEDALS.get(seat.place)
        mark = "💩" if seat.shithead else medal or f"`{seat.place}.`"
        row = f"{mark} {name}"
        if seat.level:
            row += " · " + words(f"level.{seat.level}.name")
        if seat.status != "played":
            row += " " + absence(seat, words)
        if change := changes.get(seat.user_id or 0):
            gain = signed(change.after - change.before)
            row += f" · {change.after}{'?' * change.provisional} ({gain})"
        rows.append(row)
    return lines(*rows)


def absence(seat: Finisher, words: Catalog) -> str:
    """Marks someone who did not play to the end."""
    never_came = seat.no_show and seat.status != "left"
    return words("result.no_show" if never_came else f"result.{seat.status}")


def last_move(table: Table, emojis: CardEmojis, words: Catalog) -> str:
    """The move that ended the game, if a player made it."""
    if table.public.turn is not None or table.move_count - 1 in table.stand_in:
        return ""
    return f"-# {narrator_for(table, emojis, words).move(table.public.history[-1])}"


def _in_order(table: Table, words: Catalog) -> list[tuple[Finisher, str]]:
    names = in_bold(names_of(table.players, words))
    return sorted(zip(finishers(table), names, strict=True), key=lambda row: row[0].place)


def award_lines(table: Table, words: Catalog) -> str:
    names = in_bold(names_of(table.players, words))
    awards = awards_for(table)
    return lines(*(words(f"award.{a.kind}", name=names[a.seat], n=a.cards) for a in awards))
