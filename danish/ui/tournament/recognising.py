"""Knowing a post again when its id was never saved."""

import discord
from discord import ui

from danish.ui.core.screen import Message


def is_post_of(found: discord.Message, message: Message) -> bool:
    """An answer to a command may look the same, but it comes from a webhook."""
    if found.webhook_id or found.guild is None or found.author != found.guild.me:
        return False
    fields = message.fields(editing=False)
    wanted = _marks(fields.get("content"), fields.get("view") or ui.View())
    return _marks(found.content, ui.LayoutView.from_message(found)) == wanted


def _marks(content: str | None, view: ui.View | ui.LayoutView) -> list[str | None]:
    """Give the buttons' ids, since a time in the text may have moved, or else the text."""
    parts = list(view.walk_children())
    buttons = [part.custom_id for part in parts if isinstance(part, ui.Button) and not part.url]
    texts = [part.content for part in parts if isinstance(part, ui.TextDisplay)]
    return buttons or [content or None, *texts]
