"""The REST routes that the bot uses, as strict as we know Discord to be, with 429s, 5xx and delays on demand."""

import asyncio
import inspect
import json
import math
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web

from cogs.shiritori.live.announcer import ON_TARGET
from harness.loopback.interactions import EPHEMERAL, Interactions
from harness.loopback.strictness import BUCKETS, Buckets, Refused, check_access, check_body, check_message
from harness.loopback.world import (
    BOT_ID,
    JOINED,
    MEMBER_ADDED,
    ORDINARY,
    OWNER_ID,
    PINNED,
    THREAD_STARTED,
    Channel,
    sendable,
    user,
)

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
        self.granted = ORDINARY  # to the bot, in each server as a whole
        self.faults = []
        self.global_limit = math.inf  # requests a second
        self.buckets = Buckets()  # None lifts each channel's own limits, for tests of floods
        self.round_trip = 0.0  # seconds
        self.checks_bodies = True  # against the OpenAPI description, which is too slow for 50 posts a second
        self.violations = []  # requests that Discord would refuse, and that the bot could have known it would
        self.interactions, self.commands, self.server_commands = Interactions(world, self.offer), [], {}
        self.url, self._files = "", {}
        self.application = {
            **{
                "id": str(BOT_ID),
                "name": "Wordplay",
                "description": "",
                "icon": None,
                "verify_key": "",
                "flags": 0,
            },
            **{"bot_public": True, "bot_require_code_grant": False, "owner": user(OWNER_ID)},
            "integration_types_config": {"0": {}},
        }
        self._recent, self._by_nonce = deque(), {}

    def fail(self, *args, **options):
        self.faults.append(Fault(*args, **options))
        return self.faults[-1]

    def count(self, pattern):
        return sum(fnmatch(each, pattern) for each in self.requests)

    def offer(self, name, content):
        """An attachment that the bot can download."""
        self._files[name] = content
        url = f"{self.url}/files/{name}"
        return {"id": "7", "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def routes(self):
        """The paths are spelled as in Discord's OpenAPI description."""
        commands, messages = "/applications/{application_id}", "/channels/{channel_id}/messages"
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        routes = [
            ("GET", "/users/@me", self._me),
            ("GET", "/users/@me/guilds", self._servers),
            ("GET", "/oauth2/applications/@me", self._application),
            ("PATCH", "/applications/@me", self._application),
            ("GET", "/gateway/bot", self._gateway),
            *((method, commands + "/commands", self._commands) for method in ("GET", "PUT")),
            *(
                (method, commands + "/guilds/{guild_id}/commands", self._commands)
                for method in ("GET", "PUT")
            ),
            ("GET", "/channels/{channel_id}", self._channel),
            ("PATCH", "/channels/{channel_id}", self._archive),
            ("POST", "/channels/{channel_id}/threads", self._open_thread),
            ("PUT", "/channels/{channel_id}/thread-members/{user_id}", self._add_to_thread),
            ("GET", messages + "/{message_id}", self._get_post),
            ("PATCH", messages + "/{message_id}", self._edit_post),
            ("DELETE", messages + "/{message_id}", self._delete_post),
            ("PUT", messages + "/pins/{message_id}", self._pin),
            ("DELETE", messages + "/pins/{message_id}", self._unpin),
            ("GET", messages, self._history),
            ("POST", messages, self._send),
            *(
                (method, messages + "/{message_id}/reactions/{emoji_name}/@me", self._react)
                for method in ("PUT", "DELETE")
            ),
            ("GET", "/channels/{channel_id}/thread-members/{user_id}", self._thread_member),
            ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", self._callback),
            ("POST", webhook, self._follow_up),
            ("GET", webhook + "/messages/{message_id}", self._original),
            *((method, webhook + "/messages/{message_id}", self._edit) for method in ("PATCH", "DELETE")),
        ]
        guarded = [
            web.route(method, PREFIX + path, self._guarded(path, handler)) for method, path, handler in routes
        ]
        return [
            *guarded,
            web.get("/files/{name}", self._file),
            web.route("*", PREFIX + "/{rest:.*}", self._unknown),
        ]

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["name"]])

    async def _unknown(self, request):
        self.violations.append(f"no such route: {request.method} {request.path}")
        return answer({"message": "404: Not Found", "code": 0}, 404)

    def _guarded(self, route, handler):
        async def guarded(request):
            line = f"{request.method} {request.path.removeprefix(PREFIX)}"
            self.requests.append(line)
            await self._travel()
            response = await self._refusal(request, line)
            if response is None:
                response = await self._within_limits(request, route, handler)
            self.statuses[response.status] += 1
            await self._travel()
            return response

        return guarded

    async def _travel(self):
        if self.round_trip:
            await asyncio.sleep(self.round_trip / 2)

    async def _within_limits(self, request, route, handler):
        action, (limit, left, seconds) = handler.__name__.strip("_"), (1000, 999, 1.0)
        if self.buckets and action in BUCKETS:
            limit, left, seconds = self.buckets.take(action, request.match_info["channel_id"])
        try:
            if left < 0:
                return too_many(seconds, is_global=False)
            body, files = await self._body(request)
            if body is not None and self.checks_bodies:
                check_body(request.method, route, body)
            response = handler(request, body, files)
            response = await response if inspect.isawaitable(response) else response
        except Refused as refused:
            # The bot can learn of these only by asking.
            if refused.code not in (400001, 10008) and handler != self._thread_member:
                self.violations.append(str(refused))
            return answer({"message": str(refused), "code": refused.code}, refused.status)
        figures = {
            "Bucket": action,
            "Limit": limit,
            "Remaining": left,
            "Reset": time.time() + seconds,
            "Reset-After": seconds,
        }
        response.headers.update({f"X-RateLimit-{name}": str(value) for name, value in figures.items()})
        return response

    async def _refusal(self, request, line):
        # An interaction's own routes need no bot token, and are exempt from the global limit.
        if not any(name.endswith("token") for name in request.match_info):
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
        """A request's JSON, and its files by name."""
        if not request.can_read_body:
            return None, {}
        if request.content_type == "application/json":
            return await request.json(), {}
        form = await request.post()
        files = {part.filename: part.file.read() for name, part in form.items() if name.startswith("files")}
        return json.loads(form["payload_json"]), files

    def _me(self, *_):
        return answer(user(BOT_ID))

    def _application(self, request, body, files):
        if not self.application["bot_public"] and "install_params" in json.dumps(body):
            raise Refused(400, 50035, "Cannot have install fields on a private application.")
        self.application |= body or {}
        return answer(self.application)

    def _gateway(self, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return answer({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    def _commands(self, request, body, files):
        guild_id = request.match_info.get("guild_id")
        registered = self.server_commands.setdefault(int(guild_id), []) if guild_id else self.commands
        if body is not None:
            if any(each.get("type") == 4 for each in registered) and all(each["type"] != 4 for each in body):
                raise Refused(400, 50240, "You cannot remove this app's Entry Point command in a bulk update")
            common = {"application_id": str(BOT_ID), "description": ""}
            registered[:] = [common | {"id": str(number)} | each for number, each in enumerate(body, 1)]
        return answer(registered)

    def _channel(self, request, *_):
        if (channel_id := int(request.match_info["channel_id"])) not in self.world.channels:
            return answer({"message": "Unknown Channel", "code": 10003}, 404)
        return answer(self.world.channel(channel_id))

    def _servers(self, request, *_):
        granted, after = str(self.granted.value), int(request.query.get("after", 0))
        page = sorted(each for each in self.world.guild_ids() if each > after)[: int(request.query["limit"])]
        return answer([{"id": str(each), "name": "Loopback", "permissions": granted} for each in page])

    async def _open_thread(self, request, body, files):
        parent = self.world.channels[int(request.match_info["channel_id"])]
        check_access(self.world, parent.id, "open a thread")
        thread = Channel(
            self.world.snowflake(), parent.guild_id, body["type"], parent.id, parent.denied, owner_id=BOT_ID
        )
        self.world.channels[thread.id] = thread
        await self.gateway.dispatch("THREAD_CREATE", self.world.channel(thread.id))
        await self._system_message(parent.id, THREAD_STARTED, body["name"])
        return answer(self.world.channel(thread.id))

    async def _echo(self, message):
        """Send the bot a message of its own. A private one comes as if in a DM, with no server."""
        data = sendable(message)
        if data.get("flags", 0) & EPHEMERAL:
            data.pop("guild_id", None)
        elif not self.world.bot_sees(int(data["channel_id"])):
            return
        await self.gateway.dispatch("MESSAGE_CREATE", data)

    async def _system_message(self, channel_id, kind, content=""):
        """Discord's note of something that the bot has done, which names the bot as its author."""
        await self._echo(self.world.keep(self.world.message(channel_id, BOT_ID, content) | {"type": kind}))

    async def _echo_answers(self):
        while self.interactions.unechoed:
            await self._echo(self.interactions.unechoed.pop(0))

    async def _add_to_thread(self, request, *_):
        check_access(self.world, channel_id := int(request.match_info["channel_id"]), "send")
        await self._system_message(channel_id, MEMBER_ADDED)
        return web.Response(status=204)

    def _archive(self, request, body, files):
        check_access(self.world, channel_id := int(request.match_info["channel_id"]), "archive")
        self.world.channels[channel_id].archived = body["archived"]
        return answer(self.world.channel(channel_id))

    def _post_for(self, request, action):
        check_access(self.world, channel_id := int(request.match_info["channel_id"]), action)
        if message := self.world.messages[channel_id].get(int(request.match_info["message_id"])):
            return message
        raise Refused(404, 10008, "Unknown Message")

    def _get_post(self, request, *_):
        return answer(sendable(self._post_for(request, "edit")))

    def _edit_post(self, request, body, files):
        check_message(body, files, is_edit=True)
        message = self._post_for(request, "edit")
        message.update({part: body[part] for part in ("content", "components") if part in body}, files=files)
        return answer(sendable(message))

    def _delete_post(self, request, *_):
        message = self._post_for(request, "edit")
        del self.world.messages[int(message["channel_id"])][int(message["id"])]
        return web.Response(status=204)

    async def _pin(self, request, *_):
        self._post_for(request, "pin")["pinned"] = True
        await self._system_message(int(request.match_info["channel_id"]), PINNED)
        return web.Response(status=204)

    def _unpin(self, request, *_):
        self._post_for(request, "pin")["pinned"] = False
        return web.Response(status=204)

    def _history(self, request, *_):
        channel_id, limit = int(request.match_info["channel_id"]), int(request.query["limit"])
        check_access(self.world, channel_id, "read")
        may_read = self.world.channels[channel_id].permissions.read_message_history
        messages = self.world.messages[channel_id] if may_read else {}
        if "after" in request.query:
            page = [each for each in messages if each > int(request.query["after"])][:limit]
        else:
            page = [each for each in messages if each < int(request.query.get("before", 1 << 63))][-limit:]
        return answer([sendable(messages[each]) for each in reversed(page)])

    async def _send(self, request, body, files):
        channel_id = int(request.match_info["channel_id"])
        check_access(self.world, channel_id, "send", files)
        check_message(body, files)
        if files and self.world.channels[channel_id].guild_id in self.world.uploads_off:
            raise Refused(403, 400001, "Access to file uploads has been limited for this guild")
        if sent := self._by_nonce.get(body.get("nonce")):
            return answer(sendable(sent))
        message = self._by_nonce[body["nonce"]] = self.world.keep(
            self.world.message(channel_id, BOT_ID, body["content"])
        )
        message |= {
            "components": body.get("components") or [],
            "files": files,
            "pings": body["allowed_mentions"].get("users", []),
        }
        await self._echo(message)
        return answer(sendable(message))

    def _react(self, request, *_):
        where = request.match_info
        check_access(self.world, int(where["channel_id"]), "react")
        self.reacted += where["emoji_name"] != ON_TARGET  # which is no verdict
        if message := self.world.messages[int(where["channel_id"])].get(int(where["message_id"])):
            reaction = {"emoji": {"id": None, "name": where["emoji_name"]}, "me": True, "count": 1}
            others = [each for each in message["reactions"] if each != reaction]
            message["reactions"] = [*others, reaction] if request.method == "PUT" else others
        return web.Response(status=204)

    def _thread_member(self, request, *_):
        check_access(self.world, int(request.match_info["channel_id"]), "read")
        where = request.match_info
        return answer(
            {"id": where["channel_id"], "user_id": where["user_id"], "join_timestamp": JOINED, "flags": 0}
        )

    async def _callback(self, request, body, files):
        self.interactions.respond(request.match_info["interaction_token"], body, files)
        await self._echo_answers()
        return answer({"interaction": {"id": request.match_info["interaction_id"], "type": 2}})

    async def _follow_up(self, request, body, files):
        message = self.interactions.follow_up(request.match_info["webhook_token"], body, files)
        await self._echo_answers()
        return answer(sendable(message))

    def _original(self, request, *_):
        return answer(sendable(self.interactions.exchanges[request.match_info["webhook_token"]].original))

    def _edit(self, request, body, files):
        if request.method == "DELETE":
            return web.Response(status=204)
        where = request.match_info
        return answer(
            sendable(self.interactions.edit(where["webhook_token"], where["message_id"], body, files))
        )
