"""Lays buttons out in rows that a phone shows on one line each.

A phone wraps a row that is too wide, and starts the next row below, which wastes most of a line.
"""

from danish.ui.core.screen import ROW, Button

# In pixels, on a screen 390 wide.
_LINE, _GAP, _PADDING, _LETTER, _EMOJI = 302, 8, 26, 7, 28
# Rows count towards Discord's limit on a message's components.
_MOST_ROWS = 6


def phone_rows(buttons: list[Button]) -> list[list[Button]]:
    """The buttons in order. They lose their emojis if that saves a line."""
    if len(rows := _packed(buttons)) <= 1:
        return rows
    plain = [button._replace(emoji=None) for button in buttons]
    rows = min(rows, _packed(plain), key=len)
    return rows if len(rows) <= _MOST_ROWS else [plain]


def _packed(buttons: list[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    room = 0
    for button in buttons:
        width = _PADDING + _LETTER * len(button.label) + _EMOJI * bool(button.emoji)
        if not rows or width > room or len(rows[-1]) == ROW:
            rows.append([])
            room = _LINE
        rows[-1].append(button)
        room -= width + _GAP
    return rows
