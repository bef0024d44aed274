"""A time as an organiser types it: "sat 20:00", "2027-01-09 20:00", "6d 4h" or a timestamp."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_timedelta, get_day_names

from danish.i18n import DEFAULT_LANGUAGE, LANGUAGES, Catalog
from danish.refusal import Refused

MOST_DAYS = 30
_LONGEST_CHOICE = 100
_SATURDAY = 5
_UNITS = {"days": 86_400, "hours": 3600, "minutes": 60}
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(:\w)?>")
_DATE = re.compile(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(t|\b)")
_DAY_AND_MONTH = re.compile(r"\d[/-]\d|\d\.\d\d?\.")
_TIME = re.compile(r"(\d\d?)(?: ?[:.hu] ?(\d\d))?(?: ?([a-z']+))?")
_AMOUNT = re.compile(r"(\d{1,6}) ?([a-z]+) ?")


def read_when(text: str, words: Catalog, now: float, zone: ZoneInfo | None) -> float:
    """The Unix time that is meant, in the person's language or English. Raises Refused."""
    # A phone may send a suggestion's label, which begins with what it stands for.
    text = text.partition("·")[0].strip()
    if stamp := _TIMESTAMP.fullmatch(text):
        at = float(stamp[1])
    elif (wait := _wait(_plain(text), words)) is not None:
        at = now + wait
    else:
        at = _time_of_day(_plain(text), words, now, zone)
    if at <= now:
        raise Refused("when_past", n=MOST_DAYS)
    if at > now + MOST_DAYS * _UNITS["days"]:
        raise Refused("when_too_far", n=MOST_DAYS)
    return at


def suggestions(
    text: str, words: Catalog, now: float, zone: ZoneInfo | None
) -> list[tuple[str, str]]:
    """Labels that say how the text is read, or why it cannot be, each with its value."""
    locale, text = words("format.locale"), text.strip()[:_LONGEST_CHOICE]
    saturday = get_day_names("abbreviated", locale=locale)[_SATURDAY].rstrip(".")
    examples = [f"{saturday} 20:00", f"{words('when.tomorrow').split()[0]} 20:00", "1d 2h"]
    choices = []
    for typed in [text] if text else examples:
        try:
            at = read_when(typed, words, now, zone)
        except Refused as refused:
            key = "when.zone_first" if refused.code == "needs_time_zone" else ""
            label = f"{typed} · {words(key or f'refused.{refused.code}', **refused.values)}"
        else:
            ahead = timedelta(seconds=at - now)
            wait = format_timedelta(ahead, threshold=2, add_direction=True, locale=locale)
            label = f"{typed} · {wait}"
            if zone:
                local = datetime.fromtimestamp(at, zone)
                day = format_date(local, "EEEE", locale=locale)
                label = f"{local:%Y-%m-%d %H:%M} · {day} · {zone.key} · {wait}"
        choices.append((label.replace("`", "")[:_LONGEST_CHOICE], typed))
    return choices


def _plain(text: str) -> str:
    """Lower case, with no accents, commas or doubled spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace(",", " "))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _known(key: str, words: Catalog) -> list[str]:
    return _plain(f"{words(f'when.{key}')} {LANGUAGES[DEFAULT_LANGUAGE](f'when.{key}')}").split()


def _wait(text: str, words: Catalog) -> int | None:
    """The seconds in "6d 4h", or None if that is not what the text is."""
    from_now, filler = _known("from_now", words), _known("filler", words)
    said = [word for word in text.split() if word not in (*from_now, *filler)]
    amounts = _AMOUNT.findall(rest := " ".join(said))
    lengths = {unit: size for key, size in _UNITS.items() for unit in _known(key, words)}
    if not amounts or _AMOUNT.sub("", rest) or any(unit not in lengths for _, unit in amounts):
        return None
    (count, unit), *more = amounts
    # In French, "20h" is how a time of day is written.
    tells_time = not more and unit in _known("hours_tell_time", words) and int(count) < 24
    if tells_time and not set(from_now) & set(text.split()):
        if len(said) < len(text.split()):  # "à 20h"
            return None
        raise Refused("when_time_or_wait", n=int(count))
    return sum(int(count) * lengths[unit] for count, unit in amounts)


def _time_of_day(text: str, words: Catalog, now: float, zone: ZoneInfo | None) -> float:
    given = _DATE.search(text)
    text = _DATE.sub(" ", text, count=1)
    if _DAY_AND_MONTH.search(text):
        raise Refused("when_day_or_month")
    said = [word.rstrip(".") for word in text.split()]
    named = {word: day for word in said if (day := _day_named(word, words)) is not None}
    filler = _known("filler", words)
    # The German "am" comes before a day, and the English one after a time.
    rest = [word for word in said if word not in named]
    clock = " ".join(w for i, w in enumerate(rest) if w not in filler or (w == "am" and i))
    if len(named) + bool(given) > 1:
        raise Refused("when_unreadable")
    if not clock and (named or given):
        raise Refused("when_needs_time")
    try:
        hour = _clock(clock, words)
        days = [date(*map(int, given.groups()[:3]))] if given else []
    except ValueError:
        raise Refused("when_no_such_date") from None
    if zone is None:
        raise Refused("needs_time_zone")

    here = datetime.fromtimestamp(now, zone)
    week = [here.date() + timedelta(ahead) for ahead in range(8)]
    match next(iter(named.values()), None):
        case "today":
            days = week[:1]
        case "tomorrow":
            days = week[1:2]
        case weekday if not given:
            days = [day for day in week if weekday in (None, day.weekday())]
            days = [day for day in days if day > here.date() or hour > here.time()]
    local = datetime.combine(days[0], hour, zone)
    with suppress(OverflowError, ValueError):
        first, second = local.timestamp(), local.replace(fold=1).timestamp()
        if first != second:
            raise Refused("when_twice" if first < second else "when_skipped")
        return first
    raise Refused("when_no_such_date")


def _day_named(word: str, words: Catalog) -> int | str | None:
    """A weekday's number, "today" or "tomorrow"."""
    for key in ("today", "tomorrow"):
        if word in _known(key, words):
            return key
    for locale in (words("format.locale"), DEFAULT_LANGUAGE):
        short = get_day_names("abbreviated", locale=locale)
        for day, name in get_day_names("wide", locale=locale).items():
            begun = len(word) > 2 and _plain(name).startswith(word)
            if begun or word == _plain(short[day]).rstrip("."):
                return int(day)
    return None


def _clock(text: str, words: Catalog) -> time:
    """Raises Refused, or ValueError for a time that no clock shows."""
    o_clock = _known("o_clock", words)
    found = _TIME.fullmatch(" ".join(word for word in text.split() if word not in o_clock))
    if not found or found[3] not in (None, "am", "pm", "h", *o_clock):
        raise Refused("when_unreadable")
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3] in ("am", "pm"):
        if not 1 <= hour <= 12:
            raise ValueError
        return time(hour % 12 + 12 * (found[3] == "pm"), minute)
    # Only English is written on a clock of twelve hours, but every language is spoken on one.
    by_twelve = not found[2] or words.language == DEFAULT_LANGUAGE
    in_full = len(found[1]) == 2 and bool(found[2])
    if by_twelve and 1 <= hour < 12 and not in_full:
        early, late = f"{hour:02}:{minute:02}", f"{hour + 12}:{minute:02}"
        raise Refused("when_morning_or_evening", early=early, late=late)
    return time(hour, minute)
