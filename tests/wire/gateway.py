"""The gateway: a session for each shard, which can be dropped, resumed or forgotten."""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from .world import APPLICATION, BOT, PERMISSIONS, Channel, Json

_GUILD_MESSAGES = 1 << 9
_HELLO = '{"op":10,"d":{"heartbeat_interval":41250}}'
_HEARTBEAT_ACK = '{"op":11}'
_INVALID_SESSION = '{"op":9,"d":false}'


class Link:
    """One connection. Frames go out in order, and nobody waits for them."""

    def __init__(self, request: web.BaseRequest) -> None:
        self.socket = web.WebSocketResponse(compress=False)
        self.transport = request.transport
        self.outbox: asyncio.Queue[str] = asyncio.Queue()  # "" is a ping

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                await (self.socket.send_str(frame) if frame else self.socket.ping())


@dataclass
class Session:
    intents: int
    link: Link | None
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    sent: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=2000))

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.link:
            self.link.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, shards: int, channels: dict[int, Channel]) -> None:
        self.shards = shards
        self.url = ""
        self.sessions: dict[int, Session] = {}
        self.greetings: list[tuple[str, int]] = []  # "identify" or "resume", and the shard
        self.open = asyncio.Event()  # while it is clear, new connections get no hello
        self.open.set()
        self.refusal: int | None = None  # a code to hang up with, in place of READY
        self.goodbyes: list[int | None] = []  # the code with which each connection ended
        self.links: set[Link] = set()
        self._channels = channels

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shards

    def online(self, shards: Iterable[int]) -> bool:
        return all(shard in self.sessions and self.sessions[shard].link for shard in shards)

    def emit(self, guild_id: int, event: str, data: Json) -> None:
        """Without a server, 0, it goes to shard 0 and nothing is heard of messages."""
        session = self.sessions.get(self.shard_of(guild_id))
        if not session:
            return
        if (guild_id and session.intents & _GUILD_MESSAGES) or not event.startswith("MESSAGE"):
            session.dispatch(event, data)

    def announce(self, guild_id: int, channels: list[Channel]) -> None:
        guild = {"id": str(guild_id), "name": "club", "unavailable": False, "member_count": 9}
        listed = {
            "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
            "channels": [each.json() for each in channels if not each.parent],
            "threads": [each.json() for each in channels if each.parent and not each.archived],
        }
        self.emit(guild_id, "GUILD_CREATE", guild | listed)

    def drop(self, shard: int = 0, *, resumable: bool = True) -> None:
        """Cut the connection. A resume replays what was missed, if the session is kept."""
        session = self.sessions[shard] if resumable else self.sessions.pop(shard)
        if session.link and session.link.transport:
            session.link.transport.abort()
        session.link = None

    async def hang_up(self, code: int, shard: int = 0) -> None:
        if link := self.sessions.pop(shard).link:
            await link.socket.close(code=code)

    def wake(self) -> None:
        """Make each bot's event loop look at its clock."""
        for link in self.links:
            link.outbox.put_nowait("")

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        link = Link(request)
        await link.socket.prepare(request)
        self.links.add(link)
        pump = asyncio.create_task(link.pump())
        try:
            await self.open.wait()
            link.outbox.put_nowait(_HELLO)
            async for frame in link.socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(link, **frame.json())
        finally:
            pump.cancel()
            self.goodbyes.append(link.socket.close_code)
            self.links.discard(link)
            for session in self.sessions.values():
                if session.link is link:
                    session.link = None
        return link.socket

    async def _hear(self, link: Link, op: int, d: Json) -> None:
        if op == 1:
            link.outbox.put_nowait(_HEARTBEAT_ACK)
        elif op == 2 and self.refusal:
            await link.socket.close(code=self.refusal)
        elif op == 2 and d.get("shard", [0, 1])[1] != self.shards:
            await link.socket.close(code=4010)
        elif op == 2:
            self._identify(link, d.get("shard", [0, 1])[0], d["intents"])
        elif op == 6:
            self._resume(link, d["session_id"], d["seq"])

    def _identify(self, link: Link, shard: int, intents: int) -> None:
        guilds: dict[int, list[Channel]] = {}
        for channel in self._channels.values():
            if not channel.dm and self.shard_of(channel.guild_id) == shard:
                guilds.setdefault(channel.guild_id, []).append(channel)
        session = self.sessions[shard] = Session(intents, link)
        self.greetings.append(("identify", shard))
        ready = {
            "user": BOT,
            "application": {"id": str(APPLICATION), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
        }
        session.dispatch("READY", ready)
        for guild_id, channels in guilds.items():
            self.announce(guild_id, channels)

    def _resume(self, link: Link, session_id: str, heard: int) -> None:
        for shard, session in self.sessions.items():
            if session.id == session_id:
                self.greetings.append(("resume", shard))
                session.link = link
                for sequence, frame in session.sent:
                    if sequence > heard:
                        link.outbox.put_nowait(frame)
                return session.dispatch("RESUMED", {})
        return link.outbox.put_nowait(_INVALID_SESSION)
