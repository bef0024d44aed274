"""The table while a game is on, from public facts alone.

With a picture the text adds only the clock and the latest moves, so that a hand fits under it.
"""

from danish.games import REACTIONS, Pauses, Table
from danish.i18n import Catalog
from danish.ui.core.emojis import CardEmojis, without_emojis
from danish.ui.core.screen import GREEN, GREY, Button, Part, Screen, lines
from danish.ui.widgets import buttons
from danish.ui.widgets.names import in_bold, names_of
from danish.ui.widgets.phrases import (
    countdown,
    dotted,
    introduced,
    narrator_for,
    rules_line,
    small,
    time_left,
    told,
    until,
)
from danish.ui.widgets.position import board, needs, seat_labels

_LINES_OF_MOVES = 3
_LINE = 44  # A phone fits about this many characters of small text on a line.
_MOST_NAMED = 4


def table_screen(
    table: Table,
    deadline: float | None,
    png: bytes | None,
    emojis: CardEmojis,
    words: Catalog,
    pauses: Pauses = frozenset(),
) -> Screen:
    time, locked = time_left(deadline, bool(pauses), words), "thread_locked" in pauses
    if table.phase == "swap":
        body: list[Part] = [_swap(table, time, words)]
    else:
        if locked:
            headline = words("table.locked")
        elif table.paused:
            headline = lines(words("table.paused"), small(until(deadline, words)))
        else:
            headline = dotted(whose_turn(table, words), time)
            headline = lines(headline, "" if png else needs(table.public, words))
        # From five seats on the picture is a line taller.
        warning = countdown(table.public, words)
        room = _LINES_OF_MOVES - (bool(png) and len(table.players) > 4) - bool(warning)
        latest = latest_moves(table, room, emojis, words)
        if png and "\n" not in latest and _height(latest.removeprefix("-# ")) > room:
            warning = ""  # A long last move has taken its line, and the picture has it too.
        body = [
            headline,
            board(table.public, seat_labels(table, words), png, emojis, words),
            lines(latest, warning),
        ]
    notes = lines(*_notes(table, words), rules_line(table.setup, words))
    colour = GREY if table.paused or locked else GREEN
    return Screen([*body, notes, _buttons(table, words)], colour, boxed=not png)


def whose_turn(table: Table, words: Catalog) -> str:
    return words("table.turn", name=in_bold(names_of(table.players, words))[table.public.turn or 0])


def latest_moves(
    table: Table, room: int, emojis: CardEmojis, words: Catalog, reader: int | None = None
) -> str:
    """The last move, and as many before it as fit in this many lines of a phone."""
    narrator = narrator_for(table, emojis, words)
    if not table.move_count:
        return small(words("table.opens", name=narrator.names[table.public.turn or 0]))
    shown: list[str] = []
    for move in reversed(told(table, narrator, max(0, table.move_count - room), reader=reader)):
        room -= _height(move)
        if shown and room < 0:
            break
        shown.insert(0, small(move))
    return lines(*shown)


def _height(move: str) -> int:
    return 1 + len(without_emojis(move).replace("*", "")) // _LINE


def _swap(table: Table, time: str, words: Catalog) -> str:
    dealer = "table.winner_deals" if table.setup.winner_shuffles else "table.loser_deals"
    names = in_bold(names_of(table.players, words))
    seats = (
        f"{'✅' if player.ready else '⏳'}\N{NO-BREAK SPACE}{introduced(player, name, words)}"
        for player, name in zip(table.players, names, strict=True)
    )
    return lines(
        dotted(words("table.swap"), time),
        words("table.swap_help"),
        "\N{EM SPACE}".join(seats),
        words(dealer if table.dealer_inherited else "table.dealer", name=names[table.dealer]),
    )


def _notes(table: Table, words: Catalog) -> list[str]:
    names, notes = in_bold(names_of(table.players, words)), []

    def note(key: str, named: list[str]) -> None:
        if named:
            shown = named if len(named) <= _MOST_NAMED else [*named[:2], f"+{len(named) - 2}"]
            notes.append(words(key, names=words.all_of(shown), n=len(named)))

    for presence in ("away", "left"):
        seats = [seat for seat, player in enumerate(table.players) if player.presence == presence]
        stood_in = not table.paused and all(table.public.seats[seat].cards for seat in seats)
        note(f"table.{presence}" + "_stand_in" * stood_in, [names[seat] for seat in seats])
    note("table.wants_to_stop", [names[seat] for seat in table.stop_votes])
    queued = zip(in_bold(names_of(table.queue, words)), table.queue, strict=True)
    waiting = [name + (person.reaction and f" 💬{person.reaction}") for name, person in queued]
    waiting.sort(key=lambda name: not name.endswith(REACTIONS))  # A long queue is cut short.
    note("table.giving_way" if table.must_give_way else "table.queue", waiting)
    return notes


def _buttons(table: Table, words: Catalog) -> list[Button]:
    row = [buttons.my_hand(words), buttons.log(table.id, words), buttons.rules(words)]
    if any(player.presence == "away" for player in table.players):
        row.append(buttons.back_again(table.id, words))
    if table.stop_votes:
        row.append(buttons.agree_to_stop(table.id, words))
    return row
