"""The .env file and the token, as people really save and paste them."""

import json
import os
import re
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from dotenv import find_dotenv
from dotenv.parser import parse_stream

from danish.config import SETTINGS, ConfigError

TOKEN = "DISCORD_TOKEN"
PLACEHOLDER = "paste-your-token-here"
PORTAL = "https://discord.com/developers/applications"
GET_A_TOKEN = (
    f"Open {PORTAL}, pick your app, press Bot > Reset Token, and put it in .env as {TOKEN}=..."
)
MAX_BYTES = 100_000

_NAMES = (TOKEN, *SETTINGS)
# What editors and file managers make of a name that starts with a dot.
_MISNAMED = (".env.txt", ".env.rtf", "env.txt", "env", ".env.env")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"))


def load_env() -> Path | None:
    """Fill in the environment from the nearest .env, and return its path. Raises ConfigError."""
    found = find_dotenv(usecwd=True)
    if found:
        for name, value in _read(Path(found)).items():
            if not os.environ.get(name):
                os.environ[name] = value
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
    token = os.environ.get(TOKEN, "").translate(_INVISIBLE).strip()
    token = re.sub(r"(?i)^bot\s+", "", token.strip("\"'“”‘’`<>; "))
    if fault := _why_no_token(token):
        raise ConfigError(f"{TOKEN} {fault}.\n{GET_A_TOKEN}")
    return token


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


def _read(path: Path) -> dict[str, str]:
    """No message quotes a line, since any line may hold the token."""
    values: dict[str, str] = {}
    for entry in parse_stream(StringIO(_text(path))):
        source = entry.original.string
        line = entry.original.line + source[: -len(source.lstrip())].count("\n")
        where = f"{path}, line {line}"
        if entry.error or (entry.key and (entry.value is None or "=" in entry.key)):
            raise ConfigError(
                f"{where} is not a setting.\nWrite NAME=value on one line, as in {TOKEN}=..., "
                "close any quotes, and start comments with #."
            )
        if not (entry.key and entry.value):
            continue
        name = entry.key.upper() if entry.key.upper() in _NAMES else entry.key
        if name not in _NAMES and name.upper().startswith("DANISH"):
            meant = get_close_matches(name.upper(), _NAMES, n=1, cutoff=0)[0]
            raise ConfigError(f"{where}: there is no setting {name!r:.30}. Did you mean {meant}?")
        values[name] = entry.value
    return values


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    # Windows saves UTF-16 and byte-order marks. An older code page can only spoil an accent.
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    if len(data) > MAX_BYTES or "\0" in text or text.startswith("{\\rtf"):
        raise ConfigError(
            f"{path} is not a short file of plain text in one encoding.\n"
            "Copy .env.example over it, fill it in, and save it as plain text (UTF-8)."
        )
    return "\n".join(text.translate(_INVISIBLE).splitlines())
