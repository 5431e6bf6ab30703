"""What the bot may do in a channel. Asking first keeps it clear of Discord's limit on refused requests."""

from functools import lru_cache
from typing import NamedTuple, Protocol

import aiohttp
import discord

from core.phrases import Phrase

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)  # a timeout is an OSError
REQUIRED = {
    "view_channel": Phrase("View Channel"),
    "send_messages": Phrase("Send Messages"),
    "send_messages_in_threads": Phrase("Send Messages in Threads"),
    "read_message_history": Phrase("Read Message History"),
    "add_reactions": Phrase("Add Reactions"),
}
# Without these, the bot does less and says so.
WANTED = {
    "attach_files": Phrase("Attach Files"),
    "create_public_threads": Phrase("Create Public Threads"),
    "pin_messages": Phrase("Pin Messages"),
}
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(REQUIRED | WANTED, True))


def invite_link(application_id: int | None) -> str:
    """The link that adds the bot to a server, with the least permissions that work."""
    return discord.utils.oauth_url(application_id or 0, permissions=INVITE_PERMISSIONS)


_VOICE = (discord.ChannelType.voice, discord.ChannelType.stage_voice)  # reading their chat also takes Connect


def missing(permissions: discord.Permissions, channel: object) -> list[str]:
    """The names of the permissions that a game needs in `channel` and that `permissions` lacks."""
    unused = "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    needed = (
        (REQUIRED | {"connect": Phrase("Connect")}) if getattr(channel, "type", None) in _VOICE else REQUIRED
    )
    return [label for flag, label in needed.items() if flag != unused and not getattr(permissions, flag)]


def missing_for_threads(permissions: discord.Permissions) -> list[str]:
    """The names of the permissions for opening a thread and posting in it that `permissions` lacks."""
    flags = ("create_public_threads", "send_messages_in_threads")
    return [(REQUIRED | WANTED)[flag] for flag in flags if not getattr(permissions, flag)]


class Rights(NamedTuple):
    """What the bot may do in one channel: see it, read its history, react, post, and attach files."""

    see: bool = True
    read: bool = True
    react: bool = True
    speak: bool = True
    attach: bool = True


class Located(Protocol):
    """Anything that has a server and a channel, such as a stored game or an `Actor`."""

    @property
    def guild_id(self) -> int:
        """The id of the server, or 0 in a DM."""

    @property
    def channel_id(self) -> int:
        """The id of the channel or thread."""


class Place(NamedTuple):
    """A channel, thread or DM, by its ids. It need not be in discord.py's cache, as an archived thread is not."""

    guild_id: int  # 0 in a DM
    channel_id: int

    @classmethod
    def of(cls, thing: Located) -> "Place":
        """The `Place` of anything that has a `guild_id` and a `channel_id`, such as a stored game or an `Actor`."""
        return cls(thing.guild_id, thing.channel_id)

    def link(self, message_id: int | None = None) -> str:
        """The URL that opens this channel in Discord, or with `message_id` that message in it."""
        address = f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"
        return f"{address}/{message_id}" if message_id else address

    def cached(self, bot: discord.Client) -> discord.abc.GuildChannel | discord.Thread | None:
        """This channel's object in discord.py's cache, or None if it has none, as for a DM or an archived thread."""
        guild = bot.get_guild(self.guild_id)
        return guild.get_channel_or_thread(self.channel_id) if guild else None

    def had_messages_after(self, bot: discord.Client, message_id: int) -> bool:
        """True if this channel may have a message later than `message_id`.

        It goes by the cached `last_message_id`, which dates from when Discord last sent us the whole server.
        """
        latest = getattr(self.cached(bot), "last_message_id", None)
        return latest is None or latest > message_id

    def messageable(self, bot: discord.Client) -> discord.PartialMessageable:
        """An object for sending to this channel and reading its history, which works even if it is not cached."""
        return bot.get_partial_messageable(self.channel_id, guild_id=self.guild_id or None)

    def rights(self, bot: discord.Client) -> Rights:
        """What the bot's permissions let it do in this channel. If it is not cached, everything counts as allowed."""
        return rights_in(self.cached(bot))


def rights_in(channel: discord.abc.GuildChannel | discord.Thread | None) -> Rights:
    """What the bot's permissions let it do in a channel. If they cannot be worked out, all counts as allowed."""
    if channel is None or (me := channel.guild.me) is None or getattr(channel, "parent", channel) is None:
        return Rights()
    in_thread, is_locked = type(channel) is discord.Thread, getattr(channel, "locked", False)
    return _rights(channel.permissions_for(me).value, in_thread, is_locked, channel.type in _VOICE)


@lru_cache(maxsize=1024)  # it is asked for every word
def _rights(permissions: int, in_thread: bool, is_locked: bool, is_voice: bool) -> Rights:
    """Work out `Rights` from the bits of the bot's permissions and the kind of channel."""
    has = discord.Permissions(permissions)
    read = has.view_channel and has.read_message_history and (has.connect or not is_voice)
    is_open = not is_locked or has.manage_threads
    speak = (
        has.view_channel and is_open and (has.send_messages_in_threads if in_thread else has.send_messages)
    )
    return Rights(has.view_channel, read, read and is_open and has.add_reactions, speak, has.attach_files)
