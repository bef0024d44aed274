"""The .env file and the token, as people really save and paste them."""

import json
import logging
import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values, find_dotenv

from danish.config import SETTINGS, ConfigError, unquoted

TOKEN = "DISCORD_TOKEN"
PLACEHOLDER = "paste-your-token-here"
PORTAL = "https://discord.com/developers/applications"
GET_A_TOKEN = (
    f"Open {PORTAL}, pick your app, press Bot > Reset Token, and put it in .env as {TOKEN}=..."
)

_NAMES = (TOKEN, *SETTINGS)
# Editors and file managers make these of a name that starts with a dot.
_MISNAMED = (".env.txt", ".env.rtf", "env.txt", "env", ".env.env")
_MEANT_FOR_US = re.compile(r"(?i)[^#]*?(danish|token|\.[\w-]{6}\.)")
_TOKEN_NAME = re.compile(rf"(?!{TOKEN}$)(?i:((discord|danish|bot|client)[_-]?)*token$)")
_NOT_TEXT = "is not UTF-8.\nSave the file as plain text in UTF-8."
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"))


def load_env() -> Path | None:
    """Fill in the environment from the nearest .env, and return its path. Raises ConfigError."""
    found = find_dotenv(usecwd=True)
    if found:
        for name, value in dict(_read(Path(found))).items():
            if not os.environ.get(name):
                try:
                    os.environ[name] = value
                except UnicodeEncodeError:
                    raise ConfigError(
                        f"{name} has a letter that this system's locale lacks.\n"
                        "Set PYTHONUTF8=1 in the environment."
                    ) from None
    elif not os.environ.get(TOKEN):
        for name in _MISNAMED:
            if Path(name).is_file():
                raise ConfigError(
                    f"There is no .env, but there is {Path(name).resolve()}.\n"
                    "Save it as plain text and rename it to .env, with nothing before or after."
                )
    return Path(found) if found else None


def read_token() -> str:
    """The token, less what was pasted with it. Raises ConfigError, which never quotes it."""
    token = unquoted(os.environ.get(TOKEN, "").translate(_INVISIBLE).strip())
    token = re.sub(r"(?i)^bot\s+", "", token.strip("\"'“”‘’`<>; "))
    if fault := _why_no_token(token):
        # A token under another name is never used, because it could be another bot's.
        others = [name for name, value in os.environ.items() if value and _TOKEN_NAME.match(name)]
        if others and token in ("", PLACEHOLDER):
            raise ConfigError(
                f"{TOKEN} {fault}, but {others[0]} is set.\n"
                f"If that is this bot's token, rename it to {TOKEN}."
            )
        raise ConfigError(f"{TOKEN} {fault}.\n{GET_A_TOKEN}")
    return token


def misspelling(name: str) -> str | None:
    """What to tell the host, if this name is meant for the bot and is none of its settings."""
    if name in _NAMES or not name.upper().startswith("DANISH"):
        return None
    meant = get_close_matches(name.upper(), _NAMES, n=1, cutoff=0)[0]
    return f"there is no setting {name!r:.30}. Did you mean {meant}?"


def _why_no_token(token: str) -> str | None:
    if not token:
        return "is not set"
    if token == PLACEHOLDER:
        return "is still the example's placeholder"
    if PLACEHOLDER in token:
        return f"still has the example's {PLACEHOLDER} beside it"
    if re.fullmatch(r"\d{17,20}", token):
        return "holds the application ID, not the bot's token"
    if re.fullmatch(r"[0-9a-f]{64}", token):
        return "holds the public key, not the bot's token"
    if re.fullmatch(r"[\w-]{32}", token):
        return "holds the OAuth2 client secret, not the bot's token"
    if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
        return "holds a space or another character that no token has"
    return None


def _read(path: Path) -> Iterator[tuple[str, str]]:
    """Each name and value. No message quotes a line, since any line may hold the token."""
    data = path.read_bytes()
    try:
        text = data.decode(json.detect_encoding(data)).translate(_INVISIBLE)
    except UnicodeError:
        raise ConfigError(f"{path} {_NOT_TEXT}") from None
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # Its warnings would all say "line 1".
    for number, line in enumerate(text.splitlines(), 1):
        where = f"{path}, line {number}"
        parsed = dotenv_values(stream=StringIO(line), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        name = name.upper() if name.upper() in _NAMES else name
        if "\0" in line:  # No environment can hold this character.
            raise ConfigError(f"{where} {_NOT_TEXT}")
        if (value is None or "=" in name) and _MEANT_FOR_US.match(line):
            raise ConfigError(
                f"{where} is not a setting.\nWrite NAME=value on one line of plain text, as in "
                f"{TOKEN}=..., close any quotes, and start comments with #."
            )
        if value and (advice := misspelling(name)):
            raise ConfigError(f"{where}: {advice}")
        if value and "=" not in name:
            yield name, value
