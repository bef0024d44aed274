"""Every word a player reads, from one TOML catalogue a language.

A value is a `str.format` template, or a table of plural forms picked by the `n` argument: an exact
number first (`0`, `2`), then `one` or `other`.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

DEFAULT_LANGUAGE = "en"


class Catalog:
    """One language. `words("table.stock", n=3)` gives the text."""

    def __init__(self, language: str, catalogue: Mapping[str, Any]) -> None:
        self.language = language
        self.entries: dict[str, str | dict[str, str]] = dict(_flatten(catalogue))

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self.entries[key]
        if not isinstance(entry, str):
            n = values["n"]
            entry = entry.get(str(n)) or entry.get("one" if n == 1 else "other") or entry["other"]
        return entry.format_map(values)

    def all_of(self, items: Sequence[str]) -> str:
        """Join as in "a, b and c"."""
        return self._join("list.and", items)

    def any_of(self, items: Sequence[str]) -> str:
        """Join as in "a, b or c"."""
        return self._join("list.or", items)

    def _join(self, key: str, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self(key, first=", ".join(items[:-1]), last=items[-1])


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and "other" not in value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _load() -> dict[str, Catalog]:
    catalogs = {}
    for folder in sorted(files(__name__).iterdir(), key=lambda folder: folder.name):
        if folder.is_dir() and not folder.name.startswith("_"):
            entries: dict[str, Any] = {}
            for part in folder.iterdir():
                entries.update(_flatten(tomllib.loads(part.read_text("utf-8"))))
            catalogs[folder.name] = Catalog(folder.name, entries)
    return catalogs


LANGUAGES = _load()


def catalog_for(locale: str) -> Catalog:
    """The catalogue for a Discord locale such as "it" or "en-GB", or else English."""
    return LANGUAGES.get(locale) or LANGUAGES.get(locale[:2]) or LANGUAGES[DEFAULT_LANGUAGE]
