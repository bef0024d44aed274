"""Asking for a server's time zone, which is never guessed."""

from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from discord import ui

from danish.games import Refused
from danish.i18n import LANGUAGES, Catalog
from danish.names import name_key
from danish.ui.core.forms import Field, text_form

_LONGEST = 40
_REGIONS = (
    *("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia"),
    *("Europe", "Indian", "Pacific"),
)
_EXAMPLES = ("Europe/London", "America/New_York", "Australia/Sydney")


def zone_form(target: str, words: Catalog, current: str = "") -> ui.Modal:
    field = Field("zone", words("zone.label"), words("zone.help"), _LONGEST, current)
    return text_form(words("zone.title"), target, field)


def zone_named(text: str) -> str:
    """The zone of a city in any of our languages, or of its own name. Raises Refused.

    "EST" and "UTC+1" are refused, since they would be an hour out for half the year.
    """
    zones, key = _zones(), _key(text)
    if key in zones:
        return zones[key]
    close = dict.fromkeys(zones[each] for each in get_close_matches(key, zones))
    raise Refused("unknown_zone", examples=", ".join(f"`{name}`" for name in close or _EXAMPLES))


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if name.split("/")[0] in _REGIONS)
    zones = {_key(name): name for name in ("UTC", *names)}
    for name in names:
        zones.setdefault(_key(name.rpartition("/")[2]), name)
    for words in LANGUAGES.values():
        cities = Locale.parse(words("format.locale")).time_zones
        for name in names:
            if city := cities.get(name, {}).get("city"):
                zones.setdefault(_key(city), name)
    return zones


def _key(text: str) -> str:
    return name_key(text.replace("_", " ").strip())
