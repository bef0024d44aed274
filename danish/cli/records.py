"""Reading game records from a file, one at a time, so that any number of them fits in memory."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any, cast

from danish.engine import NotARecord, Record

# The longest real game is about 50,000 characters, and nests 4 deep.
MAX_CHARACTERS = 2_000_000
MAX_DEPTH = 32
MAX_DIGITS = 100

# Whole strings are matched so that the brackets inside them do not count.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_UNDECODED = re.compile("[\udc80-\udcff]")


class _Fault(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def read_records(path: str) -> Iterator[Record]:
    """Each record in a file, or in standard input for "-". Raises NotARecord at the first fault."""
    name = "standard input" if path == "-" else path
    count = 0
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            for line, text in _split(_lines(cast(BufferedReader, file))):
                count += 1
                yield _parse(line, text)
    except OSError as error:
        raise NotARecord(f"cannot read {name}: {error.strerror}") from None
    except _Fault as fault:
        raise NotARecord(f"{name}, {fault}") from None
    if not count:
        raise NotARecord(f"{name} is empty: it holds no game record")


def _lines(file: BufferedReader) -> Iterator[tuple[int, str]]:
    encoding = json.detect_encoding(file.peek(4)[:4])
    text = TextIOWrapper(file, encoding, "surrogateescape" if "8" in encoding else "replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_CHARACTERS + 1), ""), 1):
        if "\0" in line or _UNDECODED.search(line):
            raise _Fault(number, "this is not UTF-8 text: save the record as plain text in UTF-8")
        # Files joined end to end have a byte-order mark at each join.
        yield number, line.removeprefix("\ufeff")


def _split(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each JSON value with the number of its first line. It ends where its brackets close."""
    held: list[str] = []
    first = size = depth = 0
    for number, line in lines:
        if not held:
            if re.fullmatch(r"(```\w*)?", line.strip()):  # blank, or a fence copied from a chat
                continue
            first = number
        held.append(line)
        size += len(line)
        if size > MAX_CHARACTERS:
            raise _Fault(first, f"the record does not end within {MAX_CHARACTERS:,} characters")
        for token in _STRING_OR_BRACKET.findall(line):
            depth += (token in "[{") - (token in "]}")
            if depth > MAX_DEPTH:
                raise _Fault(number, f"brackets may nest {MAX_DEPTH} deep at most")
        if depth <= 0:
            yield first, "".join(held)
            held, size, depth = [], 0, 0
    if held:
        yield first, "".join(held)


def _parse(line: int, text: str) -> Record:
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
        if isinstance(data, list):
            raise ValueError("this is a list: give one record, or one on each line, with no [ ]")
        return Record.from_json(data)
    except json.JSONDecodeError as error:
        # Either the file ends, or the next record begins where this one should go on.
        if error.pos >= len(text.rstrip()) or text.startswith('\n{"', error.pos - 1):
            raise _Fault(line, "the record is cut short: a bracket is never closed") from None
        stray_comma = text[: error.pos].rstrip().endswith(",") and text[error.pos] in "]}"
        why = "a comma before a closing bracket" if stray_comma else error.msg.removesuffix(" at")
        cause = f"this is not JSON at column {error.colno} ({why})"
        raise _Fault(line + error.lineno - 1, cause) from None
    except ValueError as error:
        raise _Fault(line, str(error)) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key!r:.30} is given twice: keep one")
        found[key] = value
    return found


def _whole_number(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise ValueError(f"a number is too long: it may have {MAX_DIGITS} digits at most")
    return int(text)
