"""The schema, as the migrations that build it. A released migration never changes: add another."""

import json
import sqlite3
import zlib
from importlib.resources import files
from importlib.resources.abc import Traversable

from danish.names import base_name, name_key

#: "DNSH", in the file's header, which tells our databases from other programs'.
APPLICATION_ID = 0x444E5348


def _script(folder: Traversable) -> str:
    parts = sorted(folder.iterdir(), key=lambda part: part.name)
    return "".join(part.read_text("utf-8") for part in parts)


#: A database's version is how many of these it has had. Each is a numbered folder of SQL files,
#: run in order of name, in which every statement ends its line with ";".
MIGRATIONS = [
    _script(folder)
    for folder in sorted((files(__package__) / "migrations").iterdir(), key=lambda f: int(f.name))
]


def start_time(zipped_json: bytes) -> float | None:
    """For migration 2: when a stored record's game began, unless the record is damaged."""
    try:
        return float(json.loads(zlib.decompress(zipped_json))["started_at"])
    except (zlib.error, ValueError, KeyError, TypeError):
        return None


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Bring the schema up to this version, inside the caller's transaction."""
    for function in (base_name, name_key, start_time):
        db.create_function(function.__name__, 1, function)
    for done in range(version_of(db), version):
        # Not `executescript`, which would commit.
        for statement in MIGRATIONS[done].split(";\n"):
            db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {done + 1}")
