"""What Discord would refuse: bodies against its OpenAPI description, sizes, permissions and each channel's buckets."""

import json
import time
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from core.files import ROOT
from harness.loopback.components import parts_of, text_of
from harness.loopback.world import BOT_ID, FILE_LIMIT, TEXT, VOICE

OPENAPI = ROOT.parent / "shared" / "discord" / "openapi.json"
# Discord publishes no figures. These are what its users measure: requests, and seconds.
BUCKETS = {"send": (5, 5.0), "react": (1, 0.25)}


class Refused(Exception):
    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


@cache
def _description():
    return json.loads(OPENAPI.read_text(encoding="utf-8")) if OPENAPI.exists() else None


@cache
def _schema_fault(method, route, text):
    if (description := _description()) is None:
        return None
    schema = description["paths"][route][method.lower()]["requestBody"]["content"]["application/json"][
        "schema"
    ]
    validator = Draft202012Validator(schema | {"components": description["components"]})
    error = best_match(validator.iter_errors(json.loads(text)))
    return error and f"{error.json_path}: {error.message[:300]}"


def _as_described(value, key=""):
    """Discord takes ids and permissions as numbers too, and a null for a flag, which its description leaves out."""
    if isinstance(value, dict):
        return {name: _as_described(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_as_described(each, key) for each in value]
    is_id = key in ("users", "message_id", "channel_id", "guild_id") or (
        key == "id" and isinstance(value, int)
    )
    return str(value) if is_id and isinstance(value, int) else value


def check_body(method, route, body):
    if fault := _schema_fault(method, route, json.dumps(_as_described(body))):
        raise Refused(400, 50035, f"{method} {route}: {fault}")


def check_message(body, files, is_edit=False):
    """The documented limits, which are tighter than the description's."""
    parts = list(parts_of(body))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    faults = {
        "content is over 2,000 characters": len(body.get("content") or "") > 2000,
        "the message is empty": not (is_edit or text_of(body) or files),
        "a layout has over 40 components, or 4,000 characters": len(parts) > 40 or len(text_of(body)) > 4000,
        "a custom id is too long, or used twice": any(len(each) > 100 for each in ids)
        or len(set(ids)) < len(ids),
        "a label is over 80 characters": any(len(part.get("label") or "") > 80 for part in parts),
        "alt text is over 1,024 characters": any(
            len(each.get("description") or "") > 1024 for each in body.get("attachments") or ()
        ),
    }
    for fault, applies in faults.items():
        if applies:
            raise Refused(400, 50035, fault)
    if any(len(content) > FILE_LIMIT for content in files.values()):
        raise Refused(413, 40005, "a file is too large")


def check_access(world, channel_id, action, files=()):
    channel = world.channels[channel_id]
    has = channel.permissions
    if not world.bot_sees(channel_id) or (action == "read" and channel.type == VOICE and not has.connect):
        raise Refused(403, 50001, f"Missing Access, to {action}")
    if channel.locked and action != "read":
        raise Refused(403, 160005, "Thread is locked")
    allowed = {
        "read": True,  # without Read Message History it comes back empty
        "react": has.add_reactions and has.read_message_history,
        "edit": not channel.archived,
        "pin": has.pin_messages,
        "open a thread": has.create_public_threads and channel.type == TEXT,
        "archive": channel.owner_id == BOT_ID,
        "send": (has.send_messages_in_threads if channel.parent_id else has.send_messages)
        and (has.attach_files or not files),
    }
    if not allowed[action]:
        raise Refused(403, 50013, f"Missing Permissions, to {action}")


class Buckets:
    """Each channel's fixed windows."""

    def __init__(self):
        self._windows = {}

    def take(self, action, channel_id):
        """The bucket's limit, what is left of it (-1 if this request is one too many), and the seconds to its reset."""
        limit, seconds = BUCKETS[action]
        used, ends = self._windows.get((action, channel_id), (0, 0))
        if time.monotonic() >= ends:
            used, ends = 0, time.monotonic() + seconds
        self._windows[action, channel_id] = min(used + 1, limit), ends
        return limit, limit - used - 1, ends - time.monotonic()
