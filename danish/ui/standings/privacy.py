"""/privacy: what is kept, a copy of it, and the way to be erased."""

import asyncio
import gzip
import json
from typing import Any

from discord import ButtonStyle

from danish.rooms import Refused

from ..call import Call, control
from ..screen import GREY, Button, Download, Screen, control_id

# Discord takes 10 MiB.
_LARGEST_FILE = 8_000_000


@control("privacy")
async def show_privacy(call: Call) -> None:
    words = call.words
    buttons = [
        Button(words("privacy.send"), control_id("my_data")),
        Button(words("privacy.erase"), control_id("ask_erase"), ButtonStyle.danger),
    ]
    if url := call.host.config.privacy_url:
        buttons.append(Button(words("privacy.notice"), url, ButtonStyle.link))
    await call.show(Screen([words("privacy.about"), buttons], GREY))


@control("my_data")
async def send_data(call: Call) -> None:
    store = call.host.store
    servers = await store.personal_data(call.user_id)
    seated = await store.is_at_a_table(call.user_id)
    if not servers and not seated:
        await call.send(call.words("privacy.nothing"))
        return
    data = {"user_id": str(call.user_id), "at_an_open_table": seated, "servers": servers}
    games = sum(len(server["games"]) for server in servers)
    file = await asyncio.to_thread(_as_file, data)
    await call.send(Screen([call.words("privacy.sent", n=games), file], GREY))


@control("ask_erase")
async def ask(call: Call) -> None:
    words = call.words
    buttons = [
        Button(words("privacy.confirm"), control_id("erase"), ButtonStyle.danger),
        Button(words("privacy.keep"), control_id("privacy")),
    ]
    await call.show(Screen([words("privacy.question"), buttons], GREY))


@control("erase")
async def erase(call: Call) -> None:
    await call.host.rooms.forget(call.user_id)
    # A table that another process holds would write the name back when its game ended.
    if await call.host.store.is_at_a_table(call.user_id):
        raise Refused("still_at_a_table")
    await call.host.store.erase(call.user_id)
    await call.show(Screen([call.words("privacy.erased")], GREY))


def _as_file(data: dict[str, Any]) -> Download:
    text = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(text) > _LARGEST_FILE:
        return Download(gzip.compress(text), "danish-my-data.json.gz")
    return Download(text, "danish-my-data.json")
