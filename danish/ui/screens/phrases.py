"""Lines that several screens share."""

from collections.abc import Sequence

from danish.engine import STALEMATE, Card, PublicView, Seat, in_order, preset_name
from danish.i18n import Words
from danish.rooms import Setup, Table
from danish.text.rules import differences, rules_name
from danish.text.teller import Teller

from ..deck import Deck
from ..names import in_bold, names_of

COUNTDOWN = 20
_MOST_ON_TOP = 4


def until(deadline: float | None, words: Words) -> str:
    """A countdown that Discord keeps running by itself."""
    return "" if deadline is None else words("table.until", time=int(deadline))


def teller_for(table: Table, deck: Deck, words: Words) -> Teller:
    return Teller(in_bold(names_of(table.players, words)), words, table.setup.rules, deck.show)


def told(table: Table, teller: Teller, start: int, end: int | None = None) -> list[str]:
    """The moves from `start` on, with those of the stand-in marked."""
    events = enumerate(table.position.public.history[start:end], start)
    return [teller.move(event, stand_in=index in table.stand_in) for index, event in events]


def pile_top(public: PublicView) -> Sequence[Card]:
    """The run on top of the pile, with the play that a wild card covers."""
    pile, rules, depth = public.pile, public.rules, public.run
    if public.demand and rules.rank[pile[-1]] in rules.wild:
        depth += public.demand.count
    return pile[-min(depth, _MOST_ON_TOP) :]


def table_cards(seat: Seat, deck: Deck) -> str:
    return deck.show([*in_order(seat.up), *[None] * len(seat.down)])


def countdown(public: PublicView, words: Words) -> str:
    left = STALEMATE - public.idle
    return words("table.stalemate_in", n=left) if left <= COUNTDOWN else ""


def house_rules(setup: Setup, words: Words) -> list[str]:
    """All that sets this table apart from plain Danish."""
    return differences(setup.rules, words) + _customs(setup, words)


def rules_line(setup: Setup, words: Words) -> str:
    """Small print for a table under way, where a preset goes by its name."""
    changes = house_rules(setup, words)
    if preset_name(setup.rules) not in (None, "danish"):
        changes = [rules_name(setup.rules, words), *_customs(setup, words)]
    return f"-# 📖 {' · '.join(changes)}" if changes else ""


def _customs(setup: Setup, words: Words) -> list[str]:
    chosen = {"winner_shuffles": setup.winner_shuffles, "hints": setup.hints}
    return [words(f"differs.{key}") for key, on in chosen.items() if on]
