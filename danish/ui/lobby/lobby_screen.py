"""The table before the deal."""

from discord import ButtonStyle

from danish.engine import MAX_SEATS
from danish.games import Table
from danish.i18n import Catalog
from danish.text.rules import rules_name
from danish.ui.core.names import in_bold, names_of
from danish.ui.core.phrases import house_rules
from danish.ui.core.screen import DIVIDER, GREEN, Button, Screen, control_id, lines


def lobby_screen(table: Table, words: Catalog) -> Screen:
    names, setup = in_bold(names_of(table.players, words)), table.setup
    seats = [
        f"{'🤖' if player.level else '👑' if player is table.opener else '🙂'} {name}"
        for player, name in zip(table.players, names, strict=True)
    ]
    opener = names[table.players.index(table.opener)]
    changed = words("lobby.changed", time=int(table.amended_at)) if table.amended_at else ""
    full = len(table.players) >= MAX_SEATS

    def button(
        action: str, style: ButtonStyle = ButtonStyle.secondary, off: bool = False
    ) -> Button:
        return Button(words(f"button.{action}"), control_id(action, table.id), style, disabled=off)

    return Screen(
        [
            lines(words("lobby.title"), words("lobby.pitch")),
            DIVIDER,
            lines(*seats),
            DIVIDER,
            lines(
                f"📖 **{rules_name(setup.rules, words)}** · ⏱️ {words(f'clock.{setup.clock}')}",
                *(f"- {change}" for change in house_rules(setup, words)),
            ),
            lines(changed, words("lobby.next", n=len(table.players), opener=opener)),
            [
                button("join", ButtonStyle.primary, off=full),
                button("leave"),
                button("start", ButtonStyle.success),
            ],
            [button("computer", off=full), button("seats"), button("setup")],
        ],
        GREEN,
    )
