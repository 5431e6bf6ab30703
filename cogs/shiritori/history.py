"""Reading words from messages, live or from a channel's history."""

import logging
from collections.abc import Mapping
from typing import Any, NamedTuple

import discord
from discord.utils import DISCORD_EPOCH

from cogs.kit.access import REQUEST_ERRORS, Place
from cogs.kit.background import within
from core.games.referee import Said
from core.rules.chat import lone_word
from core.rules.state import Attempt

log = logging.getLogger(__name__)

CAP = 1000  # messages
WAIT_SECONDS = 15
_TYPED = (discord.MessageType.default.value, discord.MessageType.reply.value)


class Backlog(NamedTuple):
    """The lone words after some message. `read_to` is the last message that we need not read again."""

    words: list[Said]
    read_to: int = 0
    capped: bool = False
    failed: bool = False


def _said(message_id: int, author_id: int, is_bot: bool, kind: int, content: str) -> Said | None:
    """A message as an attempt, if it is one word from a person."""
    if is_bot or kind not in _TYPED or not (word := lone_word(content)):
        return None
    # Discord's clock decides a race, so lag on our side cannot.
    return Said(message_id, Attempt(author_id, word, ((message_id >> 22) + DISCORD_EPOCH) / 1000))


def said_live(data: Mapping[str, Any]) -> Said | None:
    """The attempt in a message as the gateway sends it."""
    author = data["author"]
    return _said(int(data["id"]), int(author["id"]), author.get("bot", False), data["type"], data["content"])


def _said_earlier(message: discord.Message) -> Said | None:
    return _said(message.id, message.author.id, message.author.bot, message.type.value, message.content)


async def _read(channel: discord.PartialMessageable, after: int) -> Backlog:
    """Newest first, so that past the cap it is the oldest that go, and the chain ends where the players are."""
    pages = channel.history(limit=CAP + 1, after=discord.Object(after), oldest_first=False)
    found = [(message.id, _said_earlier(message)) async for message in pages]
    words = [said for _, said in reversed(found[:CAP]) if said]
    return Backlog(words, found[0][0] if found else after, capped=len(found) > CAP)


async def read_after(bot: discord.Client, place: Place, after: int) -> Backlog:
    """What has been typed since a message, as far as Discord will tell us in good time."""
    if not place.rights(bot).read:
        return Backlog([])
    try:
        return await within(WAIT_SECONDS, _read(place.messageable(bot), after))
    except REQUEST_ERRORS as error:
        log.warning("Could not read the history of channel %d: %r", place.channel_id, error)
        return Backlog([], failed=True)


def may_have_news(bot: discord.Client, place: Place, after: int) -> bool:
    """False if a server that has just been sent to us whole shows no later message, which saves a request."""
    latest = getattr(place.cached(bot), "last_message_id", None)
    return latest is None or latest > after
