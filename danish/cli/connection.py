"""Why Discord could not be reached, in words for a host."""

import aiohttp
import discord

from .envfile import GET_A_TOKEN, PORTAL, TOKEN

_REFUSED = f"Discord refused {TOKEN}: it is mistyped, or has been reset.\n{GET_A_TOKEN}"
_TRY_LATER = "Try again in a few minutes; https://discordstatus.com lists Discord's outages."
_UPGRADE = "Upgrade the bot, and report this if it goes on."
_CLOSE_CODES = {
    4004: _REFUSED,
    4010: (
        "Discord refused this shard.\n"
        "Give every process the same DANISH_SHARD_COUNT, and DANISH_SHARD_IDS below it."
    ),
    4011: (
        "The bot is on too many servers for this many shards.\n"
        "Raise DANISH_SHARD_COUNT, or remove it to let Discord choose."
    ),
    4012: f"Discord no longer speaks this version of its API.\n{_UPGRADE}",
    4013: f"Discord does not know the intents that the bot asked for.\n{_UPGRADE}",
    4014: (
        "Discord refused an intent, although Danish asks for no privileged one.\n"
        f"If you added one, allow it under Bot at {PORTAL}."
    ),
}


def explain(error: BaseException) -> str | None:
    """The cause and the fix, a line each. None if this is no failure to reach Discord."""
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return _REFUSED
        case discord.PrivilegedIntentsRequired():
            return _CLOSE_CODES[4014]
        case discord.ConnectionClosed(code=code):
            return _CLOSE_CODES.get(code, f"Discord hung up with code {code}.\n{_TRY_LATER}")
        case discord.HTTPException():
            return _explain_answer(error)
        case discord.GatewayNotFound():
            return f"Discord did not say where to connect.\n{_TRY_LATER}"
        case aiohttp.ClientSSLError():
            return (
                "Cannot verify Discord's certificate.\n"
                "Check this machine's date, and install its root certificates "
                '(on macOS, run Python\'s "Install Certificates.command").'
            )
        case aiohttp.ClientError() | ConnectionError() | TimeoutError():
            return (
                "Cannot reach Discord.\n"
                "Check that this machine is online and may connect to discord.com, then try again."
            )
    return None


def _explain_answer(error: discord.HTTPException) -> str:
    if error.status == 429:
        return (
            "Discord is turning this address away for too many requests.\n"
            "Wait an hour, and stop anything that restarts the bot in a loop."
        )
    if error.status >= 500:
        return f"Discord is in trouble (HTTP {error.status}).\n{_TRY_LATER}"
    answer = f"HTTP {error.status}: {' '.join(error.text.split()):.300}"
    if error.response.method == "PUT":
        return (
            f"Discord would not register the commands ({answer}).\n"
            "If you changed a command or a translation, mend what it names. "
            "Otherwise try again tomorrow: Discord limits new commands by the day."
        )
    return (
        f"Discord turned the bot away ({answer}).\n"
        f"Check the app at {PORTAL}, and that no proxy or firewall is in between."
    )
