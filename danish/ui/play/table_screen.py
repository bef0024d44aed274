"""The table while a game is on, from public facts alone."""

from danish.engine import PublicView
from danish.games import Table
from danish.i18n import Catalog
from danish.text.cards import cards_text
from danish.text.narrator import Narrator
from danish.text.rules import answers_text, demand_text
from danish.ui.core import buttons
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.names import in_bold, names_of
from danish.ui.core.phrases import (
    countdown,
    narrator_for,
    pile_top,
    rules_line,
    table_cards,
    told,
    until,
)
from danish.ui.core.screen import DIVIDER, GREEN, GREY, Button, Part, Picture, Screen, lines

LAST_MOVES = 3
LONGEST_ALT = 1024
_MOST_NAMED = 4


def table_screen(
    table: Table,
    deadline: float | None,
    png: bytes | None,
    emojis: CardEmojis,
    words: Catalog,
    *,
    locked: bool = False,
) -> Screen:
    narrator = narrator_for(table, emojis, words)
    if table.phase == "swap":
        body: list[Part] = [_swap(table, narrator)]
    else:
        public = table.public
        body = [
            _headline(table, narrator, locked),
            None if png else DIVIDER,
            Picture(png, _alt(table, words)) if png else _as_text(table, emojis, narrator),
            None if png else DIVIDER,
            lines(
                *told(table, narrator, max(0, table.move_count - LAST_MOVES)),
                words("table.opens", name=narrator.names[public.turn or 0])
                * (not table.move_count),
                countdown(public, words),
            ),
        ]
    clock = f"-# {until(deadline, words)}" if deadline else ""
    notes = lines(*_notes(table, narrator), rules_line(table.setup, words), clock)
    colour = GREY if table.paused else GREEN
    return Screen([*body, notes, _buttons(table, words)], colour, boxed=not png)


def _swap(table: Table, narrator: Narrator) -> str:
    words = narrator.words
    dealer = "table.winner_deals" if table.setup.winner_shuffles else "table.loser_deals"
    return lines(
        words("table.swap"),
        words("table.swap_help"),
        *(
            f"{'✅' if player.ready else '⏳'} {name}"
            for player, name in zip(table.players, narrator.names, strict=True)
        ),
        words(
            dealer if table.dealer_inherited else "table.dealer", name=narrator.names[table.dealer]
        ),
    )


def _headline(table: Table, narrator: Narrator, locked: bool) -> str:
    words, public = narrator.words, table.public
    if table.paused or locked:
        return words("table.locked" if locked else "table.paused")
    assert public.turn is not None
    if public.aiming:
        task = words("table.aiming")
    else:
        blind = public.seats[public.turn].source == "down"
        task = words("table.flipping" if blind else "table.asks", asks=answers_text(public, words))
    return lines(words("table.turn", name=narrator.names[public.turn]), task)


def _as_text(table: Table, emojis: CardEmojis, narrator: Narrator) -> str:
    words, public = narrator.words, table.public
    rows = []
    for number, (player, seat) in enumerate(zip(table.players, public.seats, strict=True)):
        mark = (
            "▶️" if number == public.turn else "💤" if player.presence in ("away", "left") else "▫️"
        )
        if number in public.places:
            cards = words("table.place", n=public.places.index(number) + 1)
        else:
            cards = f"✋{seat.hand} {table_cards(seat, emojis)}"
        rows.append(f"{mark} {narrator.names[number]} {cards}")
    return lines(_piles(public, emojis.show(pile_top(public)), words), *rows)


def _piles(public: PublicView, top: str, words: Catalog) -> str:
    pile = words("table.pile", n=len(public.pile), top=top)
    order = words("table.down_the_list" if public.direction > 0 else "table.up_the_list")
    return f"{pile}\n{words('table.stock', n=public.stock)} · {order}"


def _alt(table: Table, words: Catalog) -> str:
    public, names = table.public, names_of(table.players, words)
    summary = words(
        "table.alt",
        name=names[public.turn or 0],
        asks=demand_text(public.demand, words),
        piles=_piles(public, cards_text(pile_top(public)), words).replace("\n", ". "),
    )
    seats = (
        words(
            "table.alt_seat",
            name=name,
            hand=seat.hand,
            up=cards_text(seat.up) or "0",
            down=len(seat.down),
        )
        for name, seat in zip(names, public.seats, strict=True)
        if seat.cards
    )
    alt = " ".join((summary, *seats)).encode("utf-16-le")
    return alt[: 2 * LONGEST_ALT].decode("utf-16-le", "ignore")


def _notes(table: Table, narrator: Narrator) -> list[str]:
    words, notes = narrator.words, []

    def note(key: str, names: list[str]) -> None:
        if names:
            shown = names if len(names) <= _MOST_NAMED else [*names[:2], f"+{len(names) - 2}"]
            notes.append(words(key, names=words.all_of(shown), n=len(names)))

    for presence in ("away", "left"):
        seats = [seat for seat, player in enumerate(table.players) if player.presence == presence]
        note(f"table.{presence}", [narrator.names[seat] for seat in seats])
    note("table.wants_to_stop", [narrator.names[seat] for seat in table.stop_votes])
    waiting = list(in_bold(names_of(table.queue, words)))
    note("table.giving_way" if table.must_give_way else "table.queue", waiting)
    return notes


def _buttons(table: Table, words: Catalog) -> list[Button]:
    row = [buttons.my_hand(words), buttons.log(table.id, words), buttons.rules(words)]
    if any(player.presence == "away" for player in table.players):
        row.append(buttons.back_again(table.id, words))
    if table.stop_votes:
        row.append(buttons.agree_to_stop(table.id, words))
    return row
