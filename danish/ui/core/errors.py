"""What a failed request to Discord means for us."""

from enum import Enum, auto

import aiohttp
import discord

# discord.py lets connection errors through as they are.
CONNECTION_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)
DISCORD_ERRORS = (discord.HTTPException, *CONNECTION_ERRORS)
#: A request and discord.py's retries get this many seconds. aiohttp would wait 300.
REQUEST_TIMEOUT = 30


class Fault(Enum):
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    FROZEN = auto()  # The message takes no more edits, so a new one is needed.
    TOKEN_DEAD = auto()
    ANSWERED = auto()
    NO_FOLLOW_UPS = auto()  # Where only a user has installed the app, a token has five.
    FORBIDDEN = auto()
    LOCKED = auto()
    REJECTED = auto()  # The same body would fail again.
    PASSING = auto()  # It is an outage, a rate limit or a lost connection.


_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,
    10008: Fault.MESSAGE_GONE,
    30046: Fault.FROZEN,  # An old message has had too many edits.
    50083: Fault.FROZEN,  # The thread is archived, and a new message reopens it.
    10015: Fault.TOKEN_DEAD,
    10062: Fault.TOKEN_DEAD,
    50027: Fault.TOKEN_DEAD,
    40060: Fault.ANSWERED,
    50001: Fault.FORBIDDEN,
    50013: Fault.FORBIDDEN,
    160005: Fault.LOCKED,
    40005: Fault.REJECTED,
    50035: Fault.REJECTED,
    200000: Fault.REJECTED,
    400001: Fault.REJECTED,  # The server's uploads are limited.
    40094: Fault.NO_FOLLOW_UPS,
}


def fault_of(error: BaseException) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status in (401, 403):
        return Fault.FORBIDDEN
    return Fault.PASSING if error.status == 429 or error.status >= 500 else Fault.REJECTED


def describe(error: BaseException) -> str:
    """Name an error for the log. Its own text may quote a private message, or hold a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def no_repeated_follow_ups() -> aiohttp.TraceConfig:
    """An `http_trace` that keeps discord.py from repeating a follow-up after a server error.

    A follow-up has no nonce, so one that had arrived after all would be shown twice.
    """

    async def on_answer(_: object, __: object, answer: aiohttp.TraceRequestEndParams) -> None:
        follow_up = answer.method == "POST" and "webhooks" in answer.url.parts
        if follow_up and answer.response.status >= 500:
            raise aiohttp.ServerConnectionError(f"HTTP {answer.response.status}")

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(on_answer)
    return trace
