"""The table before the deal."""

from discord import ButtonStyle

from danish.engine import MAX_SEATS
from danish.games import Player, Table
from danish.i18n import Catalog
from danish.text.rules import rules_name
from danish.ui.core.screen import DIVIDER, GREEN, Button, Screen, control_id, lines
from danish.ui.widgets.names import in_bold, names_of
from danish.ui.widgets.phrases import house_rules, introduced


def lobby_screen(table: Table, words: Catalog, *, can_call: bool = False) -> Screen:
    """`can_call` says whether the server has a role for Call players."""
    names, setup = in_bold(names_of((*table.players, *table.missing), words)), table.setup
    seats = [
        _seat(table, player, name, words)
        for player, name in zip(table.players, names, strict=False)
    ]
    missing = names[len(table.players) :]
    opener = names[table.players.index(table.opener)]
    changed = words("lobby.changed", time=int(table.amended_at)) if table.amended_at else ""
    full = len(table.players) >= MAX_SEATS
    if missing:
        next_step = words("lobby.waiting", n=len(missing), opener=opener)
    else:
        next_step = words("lobby.next", n=len(table.players), opener=opener)

    if table.rematch_of:
        title = words("table.rematch")
    else:
        title = lines(words("lobby.title"), words("lobby.pitch"))

    def button(
        action: str, style: ButtonStyle = ButtonStyle.secondary, off: bool = False
    ) -> Button:
        return Button(words(f"button.{action}"), control_id(action, table.id), style, disabled=off)

    quick = setup.rules.quick
    switch = Button(
        words("options.on" if quick else "options.off", name=words("setup.quick")),
        control_id("quick", table.id, int(not quick)),
        emoji="⚡",
    )
    return Screen(
        [
            title,
            DIVIDER,
            lines(*seats, *(words("lobby.missing", name=name) for name in missing)),
            DIVIDER,
            lines(
                f"📖 **{rules_name(setup.rules, words)}** · ⏱️ {words(f'clock.{setup.clock}')}",
                *(f"- {change}" for change in house_rules(setup, words)),
            ),
            lines(changed, next_step),
            [
                button("join", ButtonStyle.primary, off=len(table.people) >= MAX_SEATS),
                button("leave"),
                button("start", ButtonStyle.success),
            ],
            [button("computer", off=full), button("seats"), button("setup")],
            [switch, *[button("call")] * can_call],
        ],
        GREEN,
    )


def _seat(table: Table, player: Player, name: str, words: Catalog) -> str:
    mark = "" if player.level else "👑 " if player is table.opener else "🙂 "
    return mark + introduced(player, name, words)
