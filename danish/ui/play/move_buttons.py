"""A button for every legal move, or for its rank when there are too many."""

from collections.abc import Sequence

from discord import ButtonStyle

from danish.engine import FACE, JOKER, Chance, Flip, Move, Play, SeatView, Take
from danish.i18n import Catalog
from danish.text.cards import rank_name, ranks_text
from danish.text.choices import label, spell
from danish.ui.core.emojis import CardEmojis
from danish.ui.core.screen import ROW, Button, control_id

MOST_BUTTONS = 3 * ROW


def group_of(move: Move) -> str:
    """Moves that differ only in how many cards of one rank they use share a group."""
    if not isinstance(move, Play):
        return spell(move)
    face = FACE[move.cards[0]]
    return face if face == JOKER else f"{face}+{move.cards.count(JOKER)}"


def grouped(moves: Sequence[Move]) -> list[list[Move]]:
    """One list a button. Only as many ranks are folded as it takes to fit, the fullest first."""
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(group_of(move), []).append(move)
    folded, buttons = set(), len(moves)
    for name in sorted(groups, key=lambda name: -len(groups[name])):
        if buttons > MOST_BUTTONS:
            folded.add(name)
            buttons -= len(groups[name]) - 1
    return [
        button
        for name, group in groups.items()
        for button in ([group] if name in folded else [[move] for move in group])
    ]


def move_button(
    view: SeatView,
    choices: Sequence[Move],
    game_id: int,
    names: Sequence[str],
    emojis: CardEmojis,
    words: Catalog,
) -> Button:
    """Makes the move if there is one choice, and asks how many cards if there are more."""
    move, turn, rules = choices[0], len(view.public.history), view.public.rules
    style, emoji = ButtonStyle.primary, None
    if isinstance(move, Play):
        emoji = emojis.emoji(move.cards[0])
        if rules.rank[move.cards[0]] in rules.wild:
            style = ButtonStyle.secondary
    elif isinstance(move, Flip | Chance):
        emoji = emojis.emoji(None)
    elif isinstance(move, Take):
        style = ButtonStyle.danger
    if len(choices) > 1:
        text = _range_of(choices, words)
        return Button(text, control_id("count", game_id, turn, group_of(move)), style, emoji)
    text = label(view.public, move, names, words, view.hand)
    return Button(text, control_id("move", game_id, turn, spell(move)), style, emoji)


def _range_of(choices: Sequence[Move], words: Catalog) -> str:
    """A folded rank: "9 ×2–4", or "8 ×1–3 + Joker"."""
    fewest, *_, most = (move.cards for move in choices if isinstance(move, Play))
    face = FACE[fewest[0]]
    jokers = [] if face == JOKER else [card for card in fewest if card == JOKER]
    counts = f"{rank_name(face, words)} ×{len(fewest) - len(jokers)}–{len(most) - len(jokers)}"
    return f"{counts} + {ranks_text(jokers, words)}" if jokers else counts
