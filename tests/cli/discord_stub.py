"""Just enough of Discord, on loopback, to sign in, register commands and be turned away."""

import asyncio
import json
import socket
import threading
import time
from contextlib import contextmanager
from email.utils import formatdate

from aiohttp import web

# Shaped like a bot's token, and in parts so that no scanner takes it for one.
TOKEN = ".".join(["T" * 26, "o" * 6, "k" * 38])
APP_ID = "123456789012345678"
USER = {"id": APP_ID, "username": "Danish", "discriminator": "0", "avatar": None, "bot": True}


class DiscordStub:
    def __init__(self, port):
        self.api, self.gateway = f"http://127.0.0.1:{port}/api", f"ws://127.0.0.1:{port}/gateway"
        self.app = {
            "id": APP_ID,
            "name": "Danish",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": USER,
            "verify_key": "",
            "flags": 0,
            "approximate_guild_count": 1,
            "integration_types_config": {"0": {}, "1": {}},
        }
        self.seconds_ahead = 0  # of this machine's clock
        self.limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.commands = []
        self.requests = []
        self.refusals = {}  # the end of a path: the status to answer it with
        self.close_code = None  # to hang up with, in place of READY
        self.goodbye = None  # the code that the bot hung up with
        self.ready, self.gone = threading.Event(), threading.Event()

    def register(self, commands):
        self.commands = [
            {"id": str(n), "application_id": APP_ID, "version": "1", "description": "-"} | command
            for n, command in enumerate(commands, 1)
        ]

    async def rest(self, request):
        path = request.match_info["path"]
        self.requests.append((request.method, path))
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        for ending, status in self.refusals.items():
            if path.endswith(ending):
                return _json({"message": "Not today", "code": 0}, status)
        if path.endswith("commands"):
            if request.method == "PUT":
                self.register(await request.json())
            return _json(self.commands)
        if path.endswith("emojis"):
            if request.method == "POST":
                return _json(
                    {"id": str(len(self.requests)), "name": (await request.json())["name"]}
                )
            return _json({"items": []})
        answers = {
            "users/@me": USER,
            "oauth2/applications/@me": self.app,
            "gateway/bot": {"url": self.gateway, "shards": 1, "session_start_limit": self.limit},
        }
        return _json(answers[path])

    async def add_date(self, _, response):
        response.headers["Date"] = formatdate(time.time() + self.seconds_ahead, usegmt=True)

    async def talk(self, request):
        line = web.WebSocketResponse()
        await line.prepare(request)
        await line.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in line:
            if message.json()["op"] != 2:
                continue
            if self.close_code:
                await line.close(code=self.close_code)
                break
            ready = {
                "user": USER,
                "guilds": [],
                "session_id": "1",
                "resume_gateway_url": self.gateway,
                "application": {"id": APP_ID, "flags": 0},
                "shard": [0, 1],
            }
            await line.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
            self.ready.set()
        self.goodbye = line.close_code
        self.gone.set()
        return line


def _json(body, status=200):
    # discord.py wants this content type with no charset.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@contextmanager
def serving():
    listener = socket.create_server(("127.0.0.1", 0))
    stub = DiscordStub(listener.getsockname()[1])
    app = web.Application()
    app.add_routes([web.route("*", "/api/{path:.*}", stub.rest), web.get("/gateway", stub.talk)])
    app.on_response_prepare.append(stub.add_date)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        asyncio.run_coroutine_threadsafe(runner.setup(), loop).result()
        asyncio.run_coroutine_threadsafe(web.SockSite(runner, listener).start(), loop).result()
        yield stub
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
