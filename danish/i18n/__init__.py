"""Every word a player reads or types, from one TOML catalogue a language.

A value is a `str.format` template, or a table of plural forms picked by the `n` argument: an exact
number first (`0`, `2`), then the language's plural category (`one`, `few`, `many`…), then `other`.
Babel knows each language's categories, and how it writes lists and numbers.
"""

import copy
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

DEFAULT_LANGUAGE = "en"


class Catalog:
    """One language. `words("table.stock", n=3)` gives the text."""

    card_words = False  # Cards are "two kings", and never a code, an emoji or a picture.

    def __init__(self, language: str, catalogue: Mapping[str, Any]) -> None:
        self.language = language
        self.entries: dict[str, str | dict[str, str]] = dict(_flatten(catalogue))
        self._locale = Locale.parse(self("format.locale"))
        # Babel takes longer to find a category than the rest of a look-up takes.
        self._plural_category = lru_cache(maxsize=1024)(self._locale.plural_form)

    def __call__(self, key: str, /, **values: Any) -> str:
        entry = self.entries[key]
        if not isinstance(entry, str):
            n = values["n"]
            entry = entry.get(str(n)) or entry.get(self._plural_category(n)) or entry["other"]
        return entry.format_map(values)

    @cached_property
    def with_card_words(self) -> "Catalog":
        spoken = copy.copy(self)
        spoken.card_words = True
        return spoken

    def all_of(self, items: Sequence[str]) -> str:
        """Join as in "a, b and c"."""
        return format_list(items, "standard", self._locale)

    def any_of(self, items: Sequence[str]) -> str:
        """Join as in "a, b or c"."""
        return format_list(items, "or", self._locale)

    def ordinal(self, n: int) -> str:
        """A place in an order: "2nd", "2º"."""
        forms = self.entries["format.ordinal"]
        assert not isinstance(forms, str)
        return forms.get(self._locale.ordinal_form(n), forms["other"]).format(n=n)

    def number(self, n: float) -> str:
        """A number with the language's separators: "12,500", "12.500"."""
        return format_decimal(n, locale=self._locale)

    def percent(self, share: float) -> str:
        """A share of 1 as a whole percentage: "25%", "25 %"."""
        return format_percent(share, locale=self._locale)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and "other" not in value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _load() -> Iterator[Catalog]:
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            yield Catalog(file.name.removesuffix(".toml"), tomllib.loads(file.read_text("utf-8")))


LANGUAGES = {words.language: words for words in _load()}


def catalog_for(locale: str) -> Catalog:
    """The catalogue for a Discord locale such as "it" or "en-GB", or else English."""
    return LANGUAGES.get(locale) or LANGUAGES.get(locale[:2]) or LANGUAGES[DEFAULT_LANGUAGE]
