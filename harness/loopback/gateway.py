"""The gateway: identify, heartbeat, resume, invalid session and close codes."""

import asyncio
import json
from collections import Counter, deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from harness.loopback.world import BOT_ID, member, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
REPLAY_DEPTH = 5000


class Session:
    def __init__(self, shard, socket):
        self.shard, self.socket = shard, socket
        self.sequence, self.sent = 0, deque(maxlen=REPLAY_DEPTH)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.socket:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, world):
        self.world, self.url = world, ""
        self.sessions = {}
        self.heard = Counter()  # by opcode
        self.refuse_with = None  # a close code for the next identify
        self.open = asyncio.Event()  # while it is clear, a new connection gets no answer
        self.open.set()

    async def dispatch(self, event, data):
        for session in list(self.sessions.values()):
            if session.serves(int(data.get("guild_id", 0))):
                await session.dispatch(event, data)

    async def drop(self, code=4000, resumable=True):
        """Close every connection. What is dispatched meanwhile comes with a resume, or else never."""
        for session in list(self.sessions.values()):
            socket, session.socket = session.socket, None
            if socket:
                await socket.close(code=code)
        if not resumable:
            self.sessions.clear()

    async def connect(self, request):
        socket = web.WebSocketResponse(timeout=0.2)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 10_000}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, **frame.json())
        return socket

    async def _answer(self, socket, op, d):
        self.heard[op] += 1
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op == REQUEST_MEMBERS:
            chunk = {"guild_id": str(d["guild_id"]), "nonce": d["nonce"], "chunk_index": 0, "chunk_count": 1}
            await self.dispatch(
                "GUILD_MEMBERS_CHUNK", chunk | {"members": [member(int(each)) for each in d["user_ids"]]}
            )
        elif op in (IDENTIFY, RESUME):
            await self.open.wait()
            await (self._identify if op == IDENTIFY else self._resume)(socket, d)

    async def _identify(self, socket, data):
        if self.refuse_with:
            await socket.close(code=self.refuse_with)
            return
        self.intents = data["intents"]
        shard = data.get("shard", [0, 1])
        session = self.sessions[f"session{shard[0]}"] = Session(shard, socket)
        guilds = [each for each in self.world.guild_ids() if session.serves(each)]
        ready = {
            "user": user(BOT_ID),
            "guilds": [{"id": str(each), "unavailable": True} for each in guilds],
            "session_id": f"session{shard[0]}",
            "resume_gateway_url": self.url,
            "shard": shard,
        }
        await session.dispatch("READY", ready)
        channels = self.world.channels_by_guild()
        for each in guilds:
            await session.dispatch("GUILD_CREATE", self.world.guild(each, channels[each]))

    async def _resume(self, socket, data):
        if (session := self.sessions.get(data["session_id"])) is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        for sequence, frame in list(session.sent):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        session.socket = socket
        await session.dispatch("RESUMED", {})
