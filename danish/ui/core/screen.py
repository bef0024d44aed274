"""A message as plain data, turned into Discord's components only when it is sent."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ChannelType, ui

from .emojis import without_emojis
from .mentions import with_mentions

MOST_TEXT = 4000
MOST_NOTICE = 2000
ROW = 5

GREEN, GOLD, GREY = 0x23A55A, 0xF0B232, 0x80848E
_NOBODY = discord.AllowedMentions.none()
_TEXT_CHANNELS = (ChannelType.text, ChannelType.news)
# Media channels (type 16) are left out because the stable API does not have that type.
_GAME_CHANNELS = (
    *_TEXT_CHANNELS,
    ChannelType.forum,
    ChannelType.voice,
    ChannelType.stage_voice,
)


def control_id(action: str, *values: object) -> str:
    """The custom id that runs this action, from a feature's CONTROLS, with these values."""
    return ":".join((action, *map(str, values)))


class Button(NamedTuple):
    label: str
    id: str  # A link has its address here.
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
    to_post_in: bool = False  # It then offers one channel, of a kind that takes messages.


@dataclass(frozen=True)
class RoleMenu:
    id: str
    placeholder: str
    chosen: int | None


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
Part = str | list[Button] | Menu | ChannelMenu | RoleMenu | Picture | Download | Divider | None


@dataclass(frozen=True)
class Screen:
    parts: Sequence[Part]
    colour: int | None = None
    boxed: bool = True  # Without the box, a picture is a seventh wider on a phone.

    @property
    def length(self) -> int:
        return _length("".join([p for p in self.parts if isinstance(p, str)]))

    def plain(self) -> "Screen":
        """Give the same screen without pictures or our own emojis."""
        return replace(self, parts=[_plain(part) for part in self.parts])

    def fitted(self) -> "Screen":
        """A card's emoji takes 30 characters, so a crowded screen shows its cards as text."""
        if self.length <= MOST_TEXT:
            return self
        parts = [without_emojis(p) if isinstance(p, str) else p for p in self.parts]
        return replace(self, parts=parts)

    def tappable(self) -> "Screen":
        """Make mentions of the commands that it names, if there is room for their ids."""
        parts = [with_mentions(p) if isinstance(p, str) else p for p in self.parts]
        linked = replace(self, parts=parts)
        return linked if linked.length <= MOST_TEXT else self

    def fields(self, *, editing: bool) -> dict[str, Any]:
        """Arguments for any of discord.py's sends and edits. They can be used once."""
        items: list[ui.Item[Any]] = []
        files = []
        for part in self.fitted().tappable().parts:
            items += _items(part)
            if isinstance(part, Picture):
                files.append(discord.File(io.BytesIO(part.png), part.name))
            elif isinstance(part, Download):
                files.append(discord.File(io.BytesIO(part.data), part.name))
        if self.boxed:
            items = [ui.Container(*items, accent_colour=self.colour)]
        view = _filled(ui.LayoutView(timeout=None), items)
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
    role_ping: int | None = None

    def plain(self) -> "Notice":
        return replace(self, text=without_emojis(self.text))

    def fields(self, *, editing: bool) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.pings]
        roles = [discord.Object(self.role_ping)] if self.role_ping else False
        mentions = discord.AllowedMentions(everyone=False, roles=roles, users=users)
        text = with_mentions(self.text)
        text = text if _length(text) <= MOST_NOTICE else self.text
        fields = {"content": text, "allowed_mentions": mentions if users or roles else _NOBODY}
        if not self.buttons:
            return fields | ({"view": None} if editing else {})
        return fields | {"view": _filled(ui.View(timeout=None), map(_button, self.buttons))}


Message = Screen | Notice


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def _length(text: str) -> int:
    """Count as Discord may, with an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


def _plain(part: Part) -> Part:
    if isinstance(part, str):
        return without_emojis(part)
    if isinstance(part, list):
        return [b._replace(emoji=None) if b.emoji and b.emoji[0] == "<" else b for b in part]
    return None if isinstance(part, Picture) else part


def _filled(view: ui.View | ui.LayoutView, items: Iterable[ui.Item[Any]]) -> object:
    for item in items:
        view.add_item(item)
    # Clicks are routed by custom id, so discord.py must not keep the view.
    view.stop()
    return view


def _items(part: Part) -> list[ui.Item[Any]]:
    if not part:
        return []
    if isinstance(part, str):
        return [ui.TextDisplay(part)]
    if isinstance(part, list):
        return [ui.ActionRow(*map(_button, part[i : i + ROW])) for i in range(0, len(part), ROW)]
    if isinstance(part, Picture):
        picture = discord.MediaGalleryItem(f"attachment://{part.name}", description=part.alt)
        return [ui.MediaGallery(picture)]
    if isinstance(part, Divider):
        return [ui.Separator()]
    if isinstance(part, Download):
        return [ui.File(f"attachment://{part.name}")]
    return [ui.ActionRow(_menu(part))]


def _button(button: Button) -> ui.Item[Any]:
    link = button.style is ButtonStyle.link
    return ui.Button(
        style=button.style,
        label=button.label or None,
        emoji=button.emoji or None,
        disabled=button.disabled,
        url=button.id if link else None,
        custom_id=None if link else button.id,
    )


def _menu(menu: Menu | ChannelMenu | RoleMenu) -> ui.Item[Any]:
    if isinstance(menu, RoleMenu):
        chosen = [discord.Object(menu.chosen)] if menu.chosen else []
        return ui.RoleSelect(
            custom_id=menu.id, placeholder=menu.placeholder, min_values=0, default_values=chosen
        )
    if isinstance(menu, ChannelMenu):
        return ui.ChannelSelect(
            custom_id=menu.id,
            placeholder=menu.placeholder,
            channel_types=[*(_TEXT_CHANNELS if menu.to_post_in else _GAME_CHANNELS)],
            min_values=0,
            max_values=1 if menu.to_post_in else 25,
            default_values=[discord.Object(channel_id) for channel_id in menu.chosen],
        )
    options = [
        discord.SelectOption(label=label, value=value, description=description, default=chosen)
        for label, value, description, chosen in menu.options
    ]
    return ui.Select(custom_id=menu.id, placeholder=menu.placeholder, options=options)
