"""A position as everyone at the table sees it: a picture with its alt text, or the same in text."""

from collections.abc import Sequence

from danish.engine import PublicView, in_order
from danish.games import Table
from danish.games.result import no_shows
from danish.i18n import Catalog
from danish.render.names import Label
from danish.render.table import draw_table
from danish.storage import FinishedGame
from danish.text.cards import cards_text, in_words
from danish.text.rules import answers_text
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import Picture, lines

from .names import in_bold, names_of, seat_names
from .phrases import countdown, cut, dotted, pile_top

LONGEST_ALT = 1024


def board(
    public: PublicView,
    labels: Sequence[Label],
    png: bytes | None,
    emojis: CardEmojis,
    words: Catalog,
) -> Picture | str:
    """The piles and the seats: the picture if there is one, or else the same in text."""
    if words.card_words:
        return _described(public, labels, words)
    if png:
        return Picture(png, _alt(public, labels, words))
    rows = []
    for number, (seat, label) in enumerate(zip(public.seats, labels, strict=True)):
        mark = "▶️" if number == public.turn else "🚪" if label.left else "💤" if label.away else "▫️"
        if label.place:
            cards = words("table.place", n=label.place)
        elif seat.cards:
            down = words("table.face_down", n=len(seat.down)) if seat.down else ""
            cards = dotted(f"✋{seat.hand} {emojis.show(in_order(seat.up))}".rstrip(), down)
        else:
            cards = words("table.no_cards")
        reaction = label.reaction and f" 💬{label.reaction}"
        name = f"{label.face} {in_bold([label.name])[0]}".lstrip() + " 💩" * label.last_loser
        rows.append(f"{mark} {name} {cards}{reaction}")
    return lines(piles(public, emojis.show(pile_top(public)), words), *rows)


def past_board(
    game: FinishedGame, public: PublicView, pictured: bool, emojis: CardEmojis, words: Catalog
) -> Picture | str:
    """The places are the recorded ones: whoever left or was away has none until the end."""
    over = public.turn is None
    labels = [
        Label(
            name,
            computer=bool(seat.level),
            left=over and seat.status == "left",
            place=seat.place if over or (not now.cards and seat.status == "played") else None,
        )
        for name, seat, now in zip(seat_names(game, words), game.seats, public.seats, strict=True)
    ]
    png = draw_table(public, labels, words) if pictured else None
    return board(public, labels, png, emojis, words)


def needs(public: PublicView, words: Catalog) -> str:
    if public.aiming:
        return words("table.giving" if public.effect.gives else "table.aiming")
    blind = public.seats[public.turn or 0].source == "down"
    return words("table.flipping" if blind else "table.asks", asks=answers_text(public, words))


def piles(public: PublicView, top: str, words: Catalog) -> str:
    pile = words("table.pile", n=len(public.pile), top=top)
    order = words("table.down_the_list" if public.direction > 0 else "table.up_the_list")
    return f"{pile}\n{words('table.stock', n=public.stock)} · {order}"


def _described(public: PublicView, labels: Sequence[Label], words: Catalog) -> str:
    """All that the picture shows, in sentences, with the seats from the mover on."""
    top = in_words(pile_top(public), words)
    sizes = f"{words('table.stock', n=public.stock)}. {words('hand.pile', n=len(public.pile))}."
    rows = [sizes, top and words("spoken.top", cards=top), words("spoken.order")]
    for step in range(len(labels)):
        number = ((public.turn or 0) + step * public.direction) % len(labels)
        seat, label = public.seats[number], labels[number]
        name = in_bold([label.name])[0]
        if label.left or label.away:
            name += " " + words("table.stand_in") * bool(seat.cards)
        if label.place:
            rows.append(f"{name}: {words('table.place', n=label.place)}.")
        elif seat.cards:
            cards = in_words([*in_order(seat.up), *[None] * len(seat.down)], words)
            cards = cards or words("spoken.nothing")
            rows.append(words("spoken.seat", name=name, hand=seat.hand, cards=cards))
        else:
            rows.append(f"{name}: {words('table.no_cards')}.")
    return lines(*rows)


def _alt(public: PublicView, labels: Sequence[Label], words: Catalog) -> str:
    if public.turn is None:
        return words("replay.alt_end")
    summary = words(
        "table.alt",
        name=labels[public.turn].name,
        needs=needs(public, words).replace("**", "").replace("\n", " "),
        piles=piles(public, cards_text(pile_top(public)), words).replace("\n", ". "),
    )
    if warning := countdown(public, words):
        summary += f" {warning.removeprefix('-# ').rstrip('.')}."
    seats = (
        words(
            "table.alt_seat",
            name=label.name,
            hand=seat.hand,
            up=cards_text(seat.up) or "0",
            down=len(seat.down),
        )
        for label, seat in zip(labels, public.seats, strict=True)
        if seat.cards
    )
    return cut(" ".join((summary, *seats)), LONGEST_ALT)


def seat_labels(table: Table, words: Catalog) -> list[Label]:
    names, places = names_of(table.players, words), _places_won(table)
    reactions = dict(table.reactions)
    return [
        Label(
            names[seat],
            player.username,
            computer=bool(player.level),
            away=player.presence == "away",
            left=player.has_left,
            place=places.get(seat),
            face=player.face,
            last_loser=player.lost_last,
            reaction=reactions.get(seat, ""),
        )
        for seat, player in enumerate(table.players)
    ]


def _places_won(table: Table) -> dict[int, int]:
    """The places that nothing can change any more, by seat.

    A leaver's or a no-show's stand-in wins nothing.
    An absentee's wins a place only if they come back in time,
    which leaves the later places open too.
    """
    places: dict[int, int] = {}
    never_moved = no_shows(table) if table.public.places else ()
    for seat in table.public.places:
        if seat in never_moved:
            continue
        if table.players[seat].presence == "away":
            break
        if seat not in table.leavers:
            places[seat] = len(places) + 1
    return places
