"""Servers, channels and messages, in the shapes that Discord sends."""

import time
from collections import defaultdict

BOT_ID, OWNER_ID, PLAYER_ID = 900, 901, 1000
EPOCH_MS = 1_420_070_400_000
JOINED = "2026-01-01T00:00:00+00:00"
EVERYTHING = str((1 << 50) - 1)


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


class World:
    def __init__(self):
        self.guild_of = {}  # by channel
        self.messages = defaultdict(dict)  # by channel, then id
        self._last_id = 0

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - EPOCH_MS) << 22)
        return self._last_id

    def add_channels(self, count, guild=2):
        """The server is on shard `guild % shard_count`."""
        ids = [self.snowflake() for _ in range(count)]
        self.guild_of.update(dict.fromkeys(ids, guild << 22))
        return ids

    def message(self, channel_id, author_id, content):
        return {
            "id": str(self.snowflake()),
            "channel_id": str(channel_id),
            "guild_id": str(self.guild_of[channel_id]),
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
        last = next(reversed(self.messages[channel_id]), None)
        return {
            "id": str(channel_id),
            "type": 0,
            "name": "games",
            "position": 0,
            "permission_overwrites": [],
            "last_message_id": last and str(last),
        }

    def guild(self, guild_id):
        return {
            "id": str(guild_id),
            "name": "Loopback",
            "unavailable": False,
            "owner_id": str(OWNER_ID),
            "member_count": 2,
            "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": EVERYTHING}],
            "members": [member(BOT_ID)],
            "channels": [self.channel(each) for each, owner in self.guild_of.items() if owner == guild_id],
        }

    def interaction(self, channel_id, command, options):
        """A slash command from a moderator. `options` are text."""
        name, *subcommand = command.split()
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        given = [{"name": subcommand[0], "type": 1, "options": given}] if subcommand else given
        return {
            "id": str(self.snowflake()),
            "application_id": str(BOT_ID),
            "type": 2,
            "token": f"token{self._last_id}",
            "version": 1,
            "guild_id": str(self.guild_of[channel_id]),
            "channel": self.channel(channel_id),
            "member": member(OWNER_ID) | {"permissions": EVERYTHING},
            "app_permissions": EVERYTHING,
            "attachment_size_limit": 10**7,
            "data": {"id": "1", "name": name, "type": 1, "options": given},
        }
