"""A message as plain data, turned into discord.py's components only when it is sent."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from .deck import without_emojis

MOST_TEXT = 4000
ROW = 5

GREEN, GOLD, GREY = 0x23A55A, 0xF0B232, 0x80848E
_NOBODY = discord.AllowedMentions.none()


def control_id(action: str, *values: object) -> str:
    """The custom id that runs the `@control(action)` handler with these values."""
    return ":".join((action, *map(str, values)))


class Button(NamedTuple):
    label: str
    id: str  # or an address, for a link
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    id: str
    placeholder: str
    options: Sequence[Option]


@dataclass(frozen=True)
class ChannelMenu:
    id: str
    placeholder: str
    chosen: Sequence[int]


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    name: str = "table.png"


@dataclass(frozen=True)
class Download:
    data: bytes
    name: str


class Divider:
    """A line between two parts."""


DIVIDER = Divider()

#: A list of buttons takes as many rows as it needs. Empty parts are left out.
Part = str | list[Button] | Menu | ChannelMenu | Picture | Download | Divider | None


@dataclass(frozen=True)
class Screen:
    parts: Sequence[Part]
    colour: int | None = None
    boxed: bool = True  # without the box, a picture is a seventh wider on a phone

    @property
    def length(self) -> int:
        """As Discord may count it, with an emoji as two."""
        return sum(len(p.encode("utf-16-le")) // 2 for p in self.parts if isinstance(p, str))

    def plain(self) -> "Screen":
        """The same without pictures or our own emojis."""
        return replace(self, parts=[_plain(part) for part in self.parts])

    def fitted(self) -> "Screen":
        """A card's emoji takes 30 characters, so a crowded screen shows its cards as text."""
        if self.length <= MOST_TEXT:
            return self
        parts = [without_emojis(p) if isinstance(p, str) else p for p in self.parts]
        return replace(self, parts=parts)

    def fields(self, *, editing: bool) -> dict[str, Any]:
        """Arguments for any of discord.py's sends and edits. They can be used once."""
        items: list[ui.Item[Any]] = []
        files = []
        for part in self.fitted().parts:
            items += _items(part)
            if isinstance(part, Picture):
                files.append(discord.File(io.BytesIO(part.png), part.name))
            elif isinstance(part, Download):
                files.append(discord.File(io.BytesIO(part.data), part.name))
        view = ui.LayoutView(timeout=None)
        for item in [ui.Container(*items, accent_colour=self.colour)] if self.boxed else items:
            view.add_item(item)
        # Clicks are routed by custom id, so discord.py must not keep the view.
        view.stop()
        fields: dict[str, Any] = {"view": view, "allowed_mentions": _NOBODY}
        if editing or files:
            fields["attachments" if editing else "files"] = files
        return fields


@dataclass(frozen=True)
class Notice:
    """An ordinary message. Unlike a Screen, its text reaches a phone's notification."""

    text: str
    buttons: Sequence[Button] = ()
    pings: Sequence[int] = ()

    def plain(self) -> "Notice":
        return replace(self, text=without_emojis(self.text))

    def fields(self, *, editing: bool) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        fields = {"content": self.text, "allowed_mentions": mentions if users else _NOBODY}
        if not self.buttons:
            return fields
        view = ui.View(timeout=None)
        for button in self.buttons:
            view.add_item(_button(button))
        view.stop()
        return fields | {"view": view}


Message = Screen | Notice


def lines(*texts: str | None) -> str:
    return "\n".join(text for text in texts if text)


def _plain(part: Part) -> Part:
    if isinstance(part, str):
        return without_emojis(part)
    if isinstance(part, list):
        return [b._replace(emoji=None) if b.emoji and b.emoji[0] == "<" else b for b in part]
    return None if isinstance(part, Picture) else part


def _items(part: Part) -> list[ui.Item[Any]]:
    if not part:
        return []
    if isinstance(part, str):
        return [ui.TextDisplay(part)]
    if isinstance(part, list):
        rows = (part[start : start + ROW] for start in range(0, len(part), ROW))
        return [ui.ActionRow(*map(_button, row)) for row in rows]
    if isinstance(part, Picture):
        item = discord.MediaGalleryItem(f"attachment://{part.name}", description=part.alt)
        return [ui.MediaGallery(item)]
    if isinstance(part, Divider):
        return [ui.Separator()]
    if isinstance(part, Download):
        return [ui.File(f"attachment://{part.name}")]
    return [ui.ActionRow(_menu(part))]


def _button(button: Button) -> ui.Button[Any]:
    link = button.style is ButtonStyle.link
    return ui.Button(
        label=button.label,
        custom_id=None if link else button.id,
        url=button.id if link else None,
        style=button.style,
        emoji=button.emoji,
        disabled=button.disabled,
    )


def _menu(menu: Menu | ChannelMenu) -> ui.Item[Any]:
    if isinstance(menu, ChannelMenu):
        kinds = discord.ChannelType
        return ui.ChannelSelect(
            custom_id=menu.id,
            placeholder=menu.placeholder,
            channel_types=[kinds.text, kinds.news, kinds.forum, kinds.voice],
            min_values=0,
            max_values=25,
            default_values=[discord.Object(channel_id) for channel_id in menu.chosen],
        )
    options = [
        discord.SelectOption(label=label, value=value, description=description, default=chosen)
        for label, value, description, chosen in menu.options
    ]
    return ui.Select(custom_id=menu.id, placeholder=menu.placeholder, options=options)
