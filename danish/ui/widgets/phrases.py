"""Lines that several screens share."""

from collections.abc import Sequence

from danish.engine import DANISH, Card, PublicView, Seat, in_order
from danish.games import Player, Setup, Table
from danish.i18n import Catalog
from danish.render.table import notice
from danish.text.narrator import Narrator
from danish.text.rules import demand_text, differences, summary
from danish.ui.core.emojis import CardEmojis

from .names import in_bold, names_of

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_ON_TOP = 4


def until(deadline: float | None, words: Catalog) -> str:
    """A countdown that Discord keeps running by itself."""
    return "" if deadline is None else words("table.until", time=int(deadline))


def time_left(deadline: float | None, stopped: bool, words: Catalog) -> str:
    """A short countdown to follow a headline. A stopped clock promises no time."""
    if stopped:
        return words("table.clock_stopped")
    return "" if deadline is None else words("table.clock", time=int(deadline))


def dotted(*texts: str) -> str:
    """Join on one line, leaving out what is empty."""
    return " · ".join(filter(None, texts))


def small(line: str) -> str:
    """Small grey print."""
    return line and f"-# {line}"


def signed(number: int) -> str:
    """The number gets a plus, or a true minus sign."""
    return f"{number:+}".replace("-", "−")


def cut(text: str, length: int) -> str:
    """As much as fits a limit of Discord's, which may count an emoji as two."""
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")


def introduced(player: Player, name: str, words: Catalog) -> str:
    """A name with a computer's face and level, and the last loser's mark."""
    level = player.level and words(f"level.{player.level}.name")
    return dotted(f"{player.face} {name}".lstrip() + " 💩" * player.lost_last, level or "")


def narrator_for(table: Table, emojis: CardEmojis, words: Catalog) -> Narrator:
    return Narrator(in_bold(names_of(table.players, words)), words, table.setup.rules, emojis.show)


def told(
    table: Table, narrator: Narrator, start: int, end: int | None = None, reader: int | None = None
) -> list[str]:
    """The moves from `start` on, with those of the stand-in marked.

    The pick-ups of the `reader`'s seat come with their reason, which teaches the count rule.
    """
    words, moves = narrator.words, []
    for index, event in enumerate(table.public.history[start:end], start):
        move = narrator.move(event, stand_in=index in table.stand_in)
        if event.seat == reader and event.picked_up and event.demand:
            move += " " + words("hand.asked", asked=demand_text(event.demand, words))
        moves.append(move)
    return moves


def pile_top(public: PublicView) -> Sequence[Card]:
    """The run on top of the pile, with the play that a wild card covers."""
    pile, rules, depth = public.pile, public.rules, public.run
    if public.demand and rules.rank[pile[-1]] in rules.wild:
        depth += public.demand.count
    return pile[-min(depth, _MOST_ON_TOP) :]


def table_cards(seat: Seat, emojis: CardEmojis) -> str:
    return emojis.show([*in_order(seat.up), *[None] * len(seat.down)])


def countdown(public: PublicView, words: Catalog) -> str:
    """One short line in overtime, or shortly before it or a stalemate."""
    due = notice(public)
    return small(words(f"table.{due.kind}", n=due.moves_left)) if due else ""


def house_rules(setup: Setup, words: Catalog) -> list[str]:
    """All that sets this table apart from plain Danish."""
    return differences(setup.rules, words) + _customs(setup, words)


def rules_line(setup: Setup, words: Catalog) -> str:
    """Small print for a table under way, where a preset goes by its name."""
    rules = [summary(setup.rules, words)] if setup.rules != DANISH else []
    rules += [words("option.first_out.true.name")] * setup.rules.quick
    changes = rules + _customs(setup, words)
    return f"-# 📖 {' · '.join(changes)}" if changes else ""


def _customs(setup: Setup, words: Catalog) -> list[str]:
    chosen = {"winner_shuffles": setup.winner_shuffles, "hints": setup.hints}
    return [words(f"differs.{key}") for key, on in chosen.items() if on]
