"""Reading game records from a file, one at a time, so that any number of them fits in memory."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Any, NamedTuple

from danish.engine import IllegalMove
from danish.engine.record import NotARecord, Record
from danish.engine.state import State, apply
from danish.i18n import catalog_for
from danish.text.refusals import refusal_text

_LONGEST_NAME = 40
MAX_CHARACTERS = 2_000_000  # The longest real game has about 50,000 characters.


class Entry(NamedTuple):
    record: Record
    data: dict[str, Any]  # An export has keys that `Record` does not keep.


def read_records(path: str) -> Iterator[Entry]:
    """Each record in a file, or in standard input for "-". Raises NotARecord at the first fault."""
    name = "standard input" if path == "-" else path
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
            yield from _records(TextIOWrapper(file, json.detect_encoding(file.peek(4))))
    except OSError as error:
        raise NotARecord(f"cannot read {name}: {error.strerror}") from None
    except UnicodeError:
        raise NotARecord(f"{name} is not UTF-8 text: save it as plain text in UTF-8") from None
    except NotARecord as error:
        raise NotARecord(f"{name}{error}") from None


def last_legal(record: Record) -> tuple[State, dict[str, Any] | None]:
    """The position before a record's first illegal move, if any, and that move as --json has it."""
    state = record.start
    for index, move in enumerate(record.moves):
        try:
            state = apply(state, move)
        except IllegalMove as error:
            view, names = state.view(state.public.turn or 0), printable_names(record)
            reason = refusal_text(view, error.reason, names, catalog_for("en"))
            return state, {"move": index, "reason": reason}
    return state, None


def stand_in_moves(data: dict[str, Any]) -> list[int]:
    """The moves that an export marks as the stand-in's."""
    marked = data.get("stand_in")
    return [move for move in marked if type(move) is int] if isinstance(marked, list) else []


def printable_names(record: Record) -> list[str]:
    """Names that cannot steer a terminal, with the seat's number where two are alike."""
    names = ["".join(filter(str.isprintable, n[:_LONGEST_NAME])).strip() for n in record.names]
    return [
        name if name and names.count(name) == 1 else f"{name} (seat {seat})".lstrip()
        for seat, name in enumerate(names)
    ]


def _records(file: TextIOWrapper) -> Iterator[Entry]:
    text, first = "", 0  # A record can span lines, and its faults are counted from the first.
    for number, line in enumerate(iter(lambda: file.readline(MAX_CHARACTERS + 1), ""), 1):
        line = line.removeprefix("\ufeff")  # Files joined end to end have a BOM at each join.
        if not text and re.fullmatch(r"(```\w*)?", line.strip()):  # A chat adds code fences.
            continue
        first = first if text else number
        text += line
        may_end = number == first or line.rstrip().endswith("}") or len(text) > MAX_CHARACTERS
        if may_end and (entry := _parse(text, first, at_end=False)):
            yield entry
            text = ""
    if text:
        _parse(text, first, at_end=True)
    if not first:
        raise NotARecord(" is empty: it holds no game record")


def _parse(text: str, line: int, at_end: bool) -> Entry | None:
    """The record that starts on this line, or None if further lines could complete it."""
    try:
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"the record does not end within {MAX_CHARACTERS:,} characters")
        data = json.loads(text, object_pairs_hook=_without_repeats)
        if isinstance(data, list):
            raise ValueError("this is a list: give one record, or one on each line, with no [ ]")
        return Entry(Record.from_json(data), data)
    except json.JSONDecodeError as error:
        before, after = text[: error.pos].rstrip(), text[error.pos :].rstrip()
        if not (after or at_end):
            return None
        if not after or text.startswith('\n{"', error.pos - 1):  # The next record may have begun.
            cause = "the record is cut short: a bracket is never closed"
        else:
            stray_comma = before.endswith(",") and after[0] in "]}"
            why = "a comma before a closing bracket" if stray_comma else error.msg
            cause = f"this is not JSON at column {error.colno} ({why.removesuffix(' at')})"
            line += error.lineno - 1
    except RecursionError:
        cause = "its brackets nest too deep"
    except ValueError as error:
        cause = str(error)
    raise NotARecord(f", line {line}: {cause}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"the key {key!r:.30} is given twice: keep one")
    return dict(pairs)
