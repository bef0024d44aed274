"""The mover's buttons. Each move is one tap away while there is room, and never more than two."""

from collections.abc import Iterator, Sequence
from itertools import chain

from discord import ButtonStyle

from danish.engine import (
    FACE,
    JOKER,
    Chance,
    Flip,
    Move,
    Play,
    SeatView,
    Take,
    foresee,
    legal_moves,
)
from danish.games import Table
from danish.i18n import Catalog
from danish.text.cards import ranks_text
from danish.text.choices import label, spell
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import Button, control_id
from danish.ui.delivery import HandOverlay
from danish.ui.widgets.names import names_of

from .button_rows import phone_rows

#: A phone has room for this many rows of moves under the table and a big hand.
ROWS = 3
#: A hand of up to this many cards takes one line, which leaves room for another row.
SMALL_HAND = 8
# Rows count towards Discord's limit on a message's components.
_MOST_ROWS = 6
_SPARE, _MOST_SPARE = "spare", 10


def group_of(move: Move) -> str:
    """Moves that differ only in how many cards of one rank they use share a group."""
    if not isinstance(move, Play):
        return spell(move)
    face = FACE[move.cards[0]]
    return face if face == JOKER else f"{face}+{move.cards.count(JOKER)}"


def behind_count(view: SeatView, group: str) -> list[Move]:
    """The moves that a `count` button leads to."""
    if group == _SPARE:
        return _spare(view)
    return [move for move in legal_moves(view) if group_of(move) == group]


def more_button(table: Table, view: SeatView, words: Catalog, overlay: HandOverlay) -> list[Button]:
    """The way to the spare moves, if there are any."""
    target = control_id("count", table.id, table.move_count, _SPARE)
    return [Button(words("button.more"), target)] if not overlay.choices and _spare(view) else []


def move_rows(
    table: Table, view: SeatView, emojis: CardEmojis, words: Catalog, overlay: HandOverlay
) -> list[list[Button]]:
    """The fullest layout that fits a phone, or else the one with the fewest rows."""
    names, turn = names_of(table.players, words), table.move_count
    hinted = spell(overlay.hinted) if overlay.hinted else ""

    def button(move: Move) -> Button:
        style = ButtonStyle.success if spell(move) == hinted else _style(view, move)
        text = label(view.public, move, names, words, view.hand)
        target = control_id("move", table.id, turn, spell(move))
        return Button(text, target, style, _emoji(move, emojis))

    def brief(move: Move, full: Button) -> Button:
        ordinary = isinstance(move, Play) and not _surprises(view, move)
        return full._replace(label=_ranks(move, words)) if ordinary else full

    def folded(group: Sequence[Move]) -> Button:
        style = ButtonStyle.success if hinted in map(spell, group) else _style(view, group[0])
        target = control_id("count", table.id, turn, group_of(group[0]))
        return Button(f"{_ranks(group[0], words)}…", target, style)

    def rows_of(layout: list[list[Button]]) -> list[list[Button]]:
        back = Button(words("button.other_moves"), control_id("count", table.id, turn))
        return phone_rows([*layout, [back] if overlay.choices else []])

    def layouts() -> Iterator[list[list[Button]]]:
        pictured = [[button(move) for move in group] for group in groups]
        buttons = [[each._replace(emoji=None) for each in row] for row in pictured]
        yield min(pictured, buttons, key=lambda layout: len(rows_of(layout)))
        buttons = [list(map(brief, *pair)) for pair in zip(groups, buttons, strict=True)]
        yield buttons
        # Low cards are the likeliest to be played, so they are the last to need a second tap.
        for index in reversed(range(len(groups))):
            if len(groups[index]) > 1 and not overlay.choices:
                buttons[index] = [folded(groups[index])]
                yield buttons

    spare = [move for move in _spare(view) if spell(move) != hinted]
    groups = _grouped(overlay.choices or [move for move in legal_moves(view) if move not in spare])
    tried = []
    for rows in map(rows_of, layouts()):
        if len(rows) <= ROWS + (len(view.hand) <= SMALL_HAND):
            return rows
        tried.append(rows)
    rows = min(tried, key=len)
    return rows if len(rows) <= _MOST_ROWS else [[*chain(*rows)]]


def _grouped(moves: Sequence[Move]) -> list[list[Move]]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(group_of(move), []).append(move)
    return list(groups.values())


def _spare(view: SeatView) -> list[Move]:
    """The plays that spend several wild cards on what one would do, with other cards left.

    More than fit on one screen are left with their ranks.
    """
    public, rules = view.public, view.public.rules
    held = len(view.playable)
    if sum(rules.rank[card] in rules.wild for card in view.playable) < 2:
        return []
    spare: list[Move] = []
    for move in legal_moves(view):
        if isinstance(move, Play) and rules.rank[move.cards[0]] in rules.wild:
            if len(move.cards) == 1 or (len(move.cards) == held and not public.stock):
                continue
            one, several = (foresee(public, play) for play in (Play(move.cards[:1]), move))
            if bool(one.pile) == bool(several.pile) and one.turn == several.turn:
                spare.append(move)
            if len(spare) > _MOST_SPARE:
                return []
    return spare


def _surprises(view: SeatView, play: Play) -> bool:
    """Whether the play burns, ends the game for its player, or comes back to them."""
    after = foresee(view.public, play)
    event = after.history[-1]
    return bool(event.burned or event.out) or (after.turn == view.seat and not after.aiming)


def _ranks(move: Move, words: Catalog) -> str:
    assert isinstance(move, Play)
    return ranks_text(move.cards, words)


def _style(view: SeatView, move: Move) -> ButtonStyle:
    rules = view.public.rules
    if isinstance(move, Play) and rules.rank[move.cards[0]] in rules.wild:
        return ButtonStyle.secondary
    return ButtonStyle.danger if isinstance(move, Take) else ButtonStyle.primary


def _emoji(move: Move, emojis: CardEmojis) -> str | None:
    if isinstance(move, Play):
        return emojis.emoji(move.cards[0])
    return emojis.emoji(None) if isinstance(move, Flip | Chance) else None
