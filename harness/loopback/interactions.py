"""Commands, presses and forms on their way to the bot, and its answers."""

import time
from dataclasses import dataclass, field

from harness.loopback.components import LAID_OUT, text_of
from harness.loopback.strictness import Refused, check_message
from harness.loopback.world import BOT_ID, COMMAND_ANSWER, member, user

DEADLINE = 3  # seconds
COMMAND, COMPONENT, FORM = 2, 3, 5
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, MODAL = 4, 5, 6, 7, 9
EPHEMERAL = 64


@dataclass
class Exchange:
    """One interaction. `messages` are those that it has made or changed."""

    event: dict
    sent_at: float = field(default_factory=time.monotonic)
    response: int | None = None
    original: dict | None = None
    modal: dict | None = None
    messages: list = field(default_factory=list)

    @property
    def is_answered(self):
        return bool(self.modal or self.messages)

    @property
    def text(self):
        return text_of(self.messages[-1])


def command_data(commands, name, options, files):
    """A slash command's data, typed as the bot registered it. A member is an id, and a file is (name, content)."""
    top, *sub = name.split()
    leaf = root = next(each for each in commands if each["name"] == top)
    if sub:
        leaf = next(each for each in root["options"] if each["name"] == sub[0])
    kinds, given, resolved = {each["name"]: each["type"] for each in leaf.get("options", ())}, [], {}
    for key, value in options.items():
        if kinds[key] == 6:
            resolved |= {
                "users": {str(value): user(value)},
                "members": {str(value): member(value) | {"permissions": "0"}},
            }
            value = str(value)
        elif kinds[key] == 11:
            resolved["attachments"], value = {"7": files.offer(*value)}, "7"
        given.append({"name": key, "type": kinds[key], "value": value})
    given = [{"name": sub[0], "type": 1, "options": given}] if sub else given
    return {"id": root["id"], "name": top, "type": 1, "options": given, "resolved": resolved}


class Interactions:
    def __init__(self, world, offer):
        self.world, self.offer, self.exchanges = world, offer, {}
        self.unechoed = []  # new messages, which the gateway has yet to send the bot

    def open(self, event):
        self.exchanges[event["token"]] = Exchange(event)
        return self.exchanges[event["token"]]

    def _new_message(self, exchange, body):
        event = exchange.event
        message = self.world.message(int(event["channel"]["id"]), BOT_ID, "")
        asker = (event.get("member") or event)["user"]
        origin = {
            "id": event["id"],
            "type": event["type"],
            "user": asker,
            "authorizing_integration_owners": {},
        }
        message |= {"flags": body.get("flags") or 0, "interaction_metadata": origin, "components": []}
        message["webhook_id"] = str(BOT_ID)
        if event["type"] == COMMAND:
            message["type"] = COMMAND_ANSWER
        self.unechoed.append(message)
        return message if message["flags"] & EPHEMERAL else self.world.keep(message)

    def _check(self, exchange, body, files, is_edit):
        check_message(body, files, is_edit)
        if files and int(exchange.event.get("guild_id", 0)) in self.world.uploads_off:
            raise Refused(403, 400001, "Access to file uploads has been limited for this guild")

    def write(self, exchange, message, body, files):
        self._check(exchange, body, files, is_edit=True)
        if message.get("flags", 0) & LAID_OUT and body.get("content"):
            raise Refused(400, 50035, "a layout cannot be given content")
        message |= {
            key: body[key] or type(message[key])() for key in ("content", "components") if key in body
        }
        message["files"] = files or message.get("files", {})
        message["attachments"] = [self.offer(*each) for each in message["files"].items()]
        exchange.messages.append(message)
        return message

    def respond(self, token, body, files):
        exchange, data = self.exchanges[token], body.get("data") or {}
        if time.monotonic() - exchange.sent_at > DEADLINE:
            raise Refused(404, 10062, "Unknown interaction: the answer missed its 3 s")
        if exchange.response:
            raise Refused(400, 40060, "Interaction has already been acknowledged")
        if body["type"] in (MESSAGE, UPDATE):
            self._check(exchange, data, files, is_edit=body["type"] == UPDATE)
        exchange.response = body["type"]
        if body["type"] == MODAL:
            exchange.modal = data
            return
        is_new = body["type"] in (MESSAGE, THINKING)
        exchange.original = self._new_message(exchange, data) if is_new else exchange.event["message"]
        if body["type"] in (MESSAGE, UPDATE):
            self.write(exchange, exchange.original, data, files)

    def follow_up(self, token, body, files):
        exchange = self.exchanges[token]
        if not exchange.response:
            raise Refused(404, 10015, "Unknown Webhook")
        if exchange.response == THINKING and not exchange.messages:
            raise Refused(400, 0, "Replacing a deferred answer by a follow-up is deprecated")
        self._check(exchange, body, files, is_edit=False)
        return self.write(exchange, self._new_message(exchange, body), body, files)

    def edit(self, token, message_id, body, files):
        exchange = self.exchanges[token]
        message = next((each for each in exchange.messages if each["id"] == message_id), exchange.original)
        return self.write(exchange, message, body, files)
