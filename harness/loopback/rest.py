"""The REST routes that the bot uses, with rate-limit headers, and 429s, 5xx and delays on demand."""

import asyncio
import json
import math
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web

from harness.loopback.world import BOT_ID, OWNER_ID, member, user

TOKEN = "loopback.test.token"
PREFIX = "/api/v10"


def answer(body, status=200, **headers):
    """discord.py reads JSON only under this exact content type, and a 429 only if it came Via Discord."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def too_many(seconds, is_global):
    scope = {"X_RateLimit_Global": "true"} if is_global else {"X_RateLimit_Scope": "user"}
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
    return answer(body, 429, Retry_After=str(math.ceil(seconds)), **scope)


@dataclass
class Fault:
    """What happens to requests like "PUT /channels/1/*": an error, or else a wait until `release` is set."""

    pattern: str
    status: int | None = None
    code: int = 0
    times: float = math.inf
    release: asyncio.Event = field(default_factory=asyncio.Event)


class Rest:
    def __init__(self, world, gateway):
        self.world, self.gateway = world, gateway
        self.requests = deque(maxlen=100_000)
        self.statuses = Counter()
        self.reacted = 0
        self.faults = []
        self.global_limit = math.inf  # requests a second
        self.commands, self.answers = [], []
        self._recent = deque()

    def fail(self, *args, **options):
        self.faults.append(Fault(*args, **options))
        return self.faults[-1]

    def count(self, pattern):
        return sum(fnmatch(each, pattern) for each in self.requests)

    def routes(self):
        routes = [
            (web.get, "/users/@me", self._me),
            (web.get, "/oauth2/applications/@me", self._application),
            (web.get, "/gateway/bot", self._gateway),
            (web.get, "/applications/{app}/commands", self._commands),
            (web.put, "/applications/{app}/commands", self._commands),
            (web.get, "/channels/{channel}/messages", self._history),
            (web.post, "/channels/{channel}/messages", self._send),
            (web.put, "/channels/{channel}/messages/{message}/reactions/{emoji}/@me", self._react),
            (web.get, "/guilds/{guild}/members/{user}", self._member),
            (web.post, "/interactions/{id}/{token}/callback", self._callback),
            (web.post, "/webhooks/{app}/{token}", self._follow_up),
        ]
        return [method(PREFIX + path, self._guarded(handler)) for method, path, handler in routes]

    def _guarded(self, handler):
        async def guarded(request):
            line = f"{request.method} {request.path.removeprefix(PREFIX)}"
            self.requests.append(line)
            response = await self._refusal(request, line)
            if response is None:
                response = await handler(request)
                response.headers["X-RateLimit-Bucket"] = handler.__name__
                response.headers.update({"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999"})
                response.headers.update(
                    {"X-RateLimit-Reset": str(time.time() + 1), "X-RateLimit-Reset-After": "1"}
                )
            self.statuses[response.status] += 1
            return response

        return guarded

    async def _refusal(self, request, line):
        if "token" not in request.match_info:  # an interaction's own routes need no bot token, and are exempt
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return answer({"message": "401: Unauthorized", "code": 0}, 401)
            while self._recent and self._recent[0] < time.monotonic() - 1:
                self._recent.popleft()
            if len(self._recent) >= self.global_limit:
                return too_many(self._recent[0] + 1 - time.monotonic(), is_global=True)
            self._recent.append(time.monotonic())
        for fault in self.faults:
            if fault.times and fnmatch(line, fault.pattern):
                fault.times -= 1
                if fault.status == 429:
                    return too_many(0.2, is_global=False)
                if fault.status:
                    return answer({"message": "Injected", "code": fault.code}, fault.status)
                await fault.release.wait()
        return None

    @staticmethod
    async def _body(request):
        if request.content_type == "application/json":
            return await request.json()
        return json.loads((await request.post())["payload_json"])

    async def _me(self, request):
        return answer(user(BOT_ID))

    async def _application(self, request):
        details = {"id": str(BOT_ID), "name": "Wordplay", "description": "", "icon": None, "verify_key": ""}
        return answer(
            details | {"bot_public": False, "bot_require_code_grant": False, "owner": user(OWNER_ID)}
        )

    async def _gateway(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return answer({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _commands(self, request):
        if request.method == "PUT":
            ids = {"id": "1", "application_id": str(BOT_ID), "description": ""}
            self.commands = [ids | each for each in await request.json()]
        return answer(self.commands)

    async def _history(self, request):
        messages, limit = self.world.messages[int(request.match_info["channel"])], int(request.query["limit"])
        if "after" in request.query:
            page = [each for each in messages if each > int(request.query["after"])][:limit]
        else:
            page = [each for each in messages if each < int(request.query.get("before", 1 << 63))][-limit:]
        return answer([messages[each] for each in reversed(page)])

    async def _send(self, request):
        content = (await self._body(request))["content"]
        message = self.world.keep(self.world.message(int(request.match_info["channel"]), BOT_ID, content))
        await self.gateway.dispatch("MESSAGE_CREATE", message)
        return answer(message)

    async def _react(self, request):
        where = request.match_info
        self.reacted += 1
        if message := self.world.messages[int(where["channel"])].get(int(where["message"])):
            reaction = {"emoji": {"id": None, "name": where["emoji"]}, "me": True, "count": 1}
            message["reactions"] += [reaction] * (reaction not in message["reactions"])
        return web.Response(status=204)

    async def _member(self, request):
        return answer(member(int(request.match_info["user"])))

    async def _callback(self, request):
        body = await self._body(request)
        if body["type"] == 4:
            self.answers.append(body["data"])
        return answer({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _follow_up(self, request):
        self.answers.append(await self._body(request))
        return answer(self.world.message(next(iter(self.world.guild_of)), BOT_ID, ""))
