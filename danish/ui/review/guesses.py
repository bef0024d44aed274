"""The moves that a player may try in place of a mistake."""

from collections.abc import Sequence

from discord import ButtonStyle

from danish.coach.review import Mistake
from danish.coach.turns import other_moves
from danish.engine import Move, SeatView, legal_moves
from danish.games import Refused
from danish.i18n import Catalog
from danish.text.choices import label, spell
from danish.ui.core.screen import Button, Menu, Option, Part, control_id

#: More moves than this go into menus, each of which holds as many as Discord allows.
MOST_BUTTONS, MOST_OPTIONS = 10, 25


def guess_controls(
    game_id: int, view: SeatView, mistake: Mistake, names: Sequence[str], words: Catalog
) -> list[Part]:
    """Every other move, in the usual order and all in one style, so that none stands out."""
    options = [
        Option(label(view.public, move, names, words, view.hand), spell(move))
        for move in other_moves(view, mistake.played)
    ]
    if len(options) <= MOST_BUTTONS:
        target = control_id("review_guess", game_id, mistake.move)
        return [
            [Button(o.label, control_id(target, o.value), ButtonStyle.primary) for o in options]
        ]
    menus = (options[at : at + MOST_OPTIONS] for at in range(0, len(options), MOST_OPTIONS))
    return [
        Menu(
            control_id("review_pick", game_id, mistake.move, number),
            f"{menu[0].label} … {menu[-1].label}",
            menu,
        )
        for number, menu in enumerate(menus)
    ]


def spelled_move(view: SeatView, spelled: str) -> Move:
    """The legal move that a control names. Raises Refused."""
    for move in legal_moves(view):
        if spell(move) == spelled:
            return move
    raise Refused("stale")
