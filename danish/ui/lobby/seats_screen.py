"""The lobby's seats, for whoever is in charge: a computer's level, or a seat removed."""

from discord import ButtonStyle

from danish.games import Table
from danish.games.lobby import seat_key
from danish.i18n import Catalog
from danish.players import LEVELS
from danish.ui.core.screen import GREEN, Button, Menu, Option, Part, Screen, control_id
from danish.ui.widgets.names import names_of


def seats_screen(table: Table, seat: int | None, words: Catalog) -> Screen:
    seats = [
        Option(name, seat_key(table, number), chosen=number == seat)
        for number, name in enumerate(names_of(table.players, words))
    ]
    menu = Menu(control_id("seats", table.id), words("seats.pick"), seats)
    parts: list[Part] = [words("seats.title"), menu if seats else None]
    if seat is None:
        return Screen(parts, GREEN)
    player, key = table.players[seat], seat_key(table, seat)
    if player.level:
        levels = [
            Button(
                words(f"level.{level}.name"),
                control_id("level", table.id, key, level),
                ButtonStyle.success if level == player.level else ButtonStyle.secondary,
            )
            for level in LEVELS
        ]
        parts += [f"-# {words(f'level.{player.level}.about')}", levels]
    # Removing the last person would close the lobby, which is what Leave is for.
    last = table.people == (player,)
    target = control_id("unseat", table.id, key)
    remove = Button(words("seats.remove"), target, ButtonStyle.danger, disabled=last)
    return Screen([*parts, [remove]], GREEN)
