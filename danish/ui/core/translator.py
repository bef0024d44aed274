"""Descriptions of the slash commands, from the catalogues."""

from typing import Any

import discord
from discord import app_commands

from danish.i18n import DEFAULT_LANGUAGE, LANGUAGES, catalog_for

# Bad language in a registered command can bar an app from verification.
_POLITE = {"preset.classic.name": "command.classic"}


def described(key: str) -> app_commands.locale_str:
    """A catalogue entry that Discord shows in each person's language."""
    key = _POLITE.get(key, key)
    return app_commands.locale_str(LANGUAGES[DEFAULT_LANGUAGE](key), key=key)


class Translator(app_commands.Translator):
    """Names are the same in every language: only what `described` made is translated."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContext[Any, Any],
    ) -> str | None:
        words, key = catalog_for(locale.value), string.extras.get("key")
        return words(key) if key and words.language != DEFAULT_LANGUAGE else None
