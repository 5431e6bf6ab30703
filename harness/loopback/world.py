"""Servers, channels and messages, in the shapes that Discord sends."""

import time
from collections import defaultdict
from dataclasses import dataclass

from discord import Permissions

BOT_ID, OWNER_ID, PLAYER_ID = 900, 901, 1000
EPOCH_MS = 1_420_070_400_000
JOINED = "2026-01-01T00:00:00+00:00"
TEXT, DM, VOICE, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 2, 11, 12
WRITTEN, MEMBER_ADDED, PINNED, THREAD_STARTED, COMMAND_ANSWER = 0, 1, 6, 18, 20  # types of message
FILE_LIMIT = 10 * 2**20
# What @everyone has, the bot included. Only the server's owner has more.
ORDINARY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    add_reactions=True,
    attach_files=True,
    connect=True,
    create_public_threads=True,
    pin_messages=True,
)


def user(user_id):
    return {
        "id": str(user_id),
        "username": f"user{user_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": JOINED, "flags": 0, "deaf": False, "mute": False}


def sendable(message):
    """A stored message without what only the tests look at."""
    return {key: value for key, value in message.items() if key not in ("files", "pings")}


@dataclass
class Channel:
    id: int
    guild_id: int | None
    type: int = TEXT
    parent_id: int | None = None
    denied: tuple[str, ...] = ()  # to the bot
    slowmode: int = 0
    locked: bool = False
    archived: bool = False
    owner_id: int = OWNER_ID
    has_bot: bool = True  # for a private thread

    @property
    def permissions(self):
        return Permissions(ORDINARY.value & ~self.denied_bits)

    @property
    def denied_bits(self):
        return Permissions(**dict.fromkeys(self.denied, True)).value


class World:
    def __init__(self):
        self.channels = {}
        self.messages = defaultdict(dict)  # by channel, then id
        self.without_bot = set()  # servers that have the app's commands but not its bot user
        self.uploads_off = set()
        self.clock_offset = 0.0  # seconds by which its time, and the bot's, is ahead of the real one
        self._last_id = 0

    def now(self):
        return time.time() + self.clock_offset

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int(self.now() * 1000 - EPOCH_MS) << 22)
        return self._last_id

    def add_channels(self, count, guild=2, **details):
        """The server is on shard `guild % shard_count`. With no server, they are DMs."""
        if details.get("type") in (PUBLIC_THREAD, PRIVATE_THREAD):
            (details["parent_id"],) = self.add_channels(1, guild)
        added = [Channel(self.snowflake(), guild and guild << 22, **details) for _ in range(count)]
        self.channels.update({channel.id: channel for channel in added})
        return [channel.id for channel in added]

    def guild_ids(self):
        return {each.guild_id for each in self.channels.values() if each.guild_id} - self.without_bot

    def bot_sees(self, channel_id):
        channel = self.channels[channel_id]
        return (
            channel.guild_id not in self.without_bot and channel.has_bot and channel.permissions.view_channel
        )

    def message(self, channel_id, author_id, content):
        guild_id = self.channels[channel_id].guild_id
        return {
            "id": str(self.snowflake()),
            "channel_id": str(channel_id),
            **({"guild_id": str(guild_id)} if guild_id else {}),
            "author": user(author_id),
            "content": content,
            "timestamp": JOINED,
            "edited_timestamp": None,
            "type": 0,
            **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
            **{key: [] for key in ("mentions", "mention_roles", "attachments", "embeds", "reactions")},
        }

    def keep(self, message):
        self.messages[int(message["channel_id"])][int(message["id"])] = message
        return message

    def channel(self, channel_id):
        channel, last = self.channels[channel_id], next(reversed(self.messages[channel_id]), None)
        overwrite = {"id": str(BOT_ID), "type": 1, "allow": "0", "deny": str(channel.denied_bits)}
        data = {
            "id": str(channel_id),
            "guild_id": channel.guild_id and str(channel.guild_id),
            "type": channel.type,
            "name": "games",
            "position": 0,
            "permission_overwrites": [overwrite] if channel.denied else [],
            "last_message_id": last and str(last),
            "rate_limit_per_user": channel.slowmode,
            "bitrate": 64_000,
            "user_limit": 0,
        }
        if channel.parent_id:
            state = {
                "archived": channel.archived,
                "locked": channel.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": JOINED,
            }
            data |= {
                "parent_id": str(channel.parent_id),
                "owner_id": str(channel.owner_id),
                "thread_metadata": state,
            }
            data |= {"message_count": 0, "member_count": 1}
        return data

    def channels_by_guild(self):
        grouped = defaultdict(list)
        for channel in self.channels.values():
            grouped[channel.guild_id].append(channel)
        return grouped

    def guild(self, guild_id, own=None):
        own = own or self.channels_by_guild()[guild_id]
        return {
            "id": str(guild_id),
            "name": "Loopback",
            "unavailable": False,
            "owner_id": str(OWNER_ID),
            "member_count": 2,
            "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(ORDINARY.value)}],
            "members": [member(BOT_ID)],
            "channels": [self.channel(each.id) for each in own if not each.parent_id],
            "threads": [self.channel(each.id) for each in own if each.parent_id and each.has_bot],
        }

    def interaction(self, channel_id, user_id, kind, data, locale="en-US"):
        channel = self.channels[channel_id]
        event = {
            "id": str(self.snowflake()),
            "application_id": str(BOT_ID),
            "type": kind,
            "token": f"token{self._last_id}",
            "version": 1,
            "channel": self.channel(channel_id),
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": FILE_LIMIT,
            "authorizing_integration_owners": {"0": str(channel.guild_id or 0)},
            "locale": locale,
            "data": data,
        }
        if channel.guild_id is None:
            return event | {"user": user(user_id)}
        rights = Permissions.all() if user_id == OWNER_ID else ORDINARY
        who = member(user_id) | {"permissions": str(rights.value)}
        return event | {"guild_id": str(channel.guild_id), "guild_locale": "en-US", "member": who}
