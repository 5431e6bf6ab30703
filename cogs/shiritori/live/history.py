"""Reading words from messages, live or from a channel's history."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import discord

from cogs.delivery.background import in_a_chore, within
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from core.lexicon.talk import shorthand
from core.rules.languages import Language
from core.rules.shiritori.chat import Spoken, spoken_word
from core.rules.shiritori.false_links import NearMove, near_moves
from core.rules.shiritori.state import Attempt, Verdict
from core.shiritori.reports import Said

log = logging.getLogger(__name__)

CAP = 1000  # messages
WAIT_SECONDS = 15
TICK, CROSS, STOPWATCH, PENCIL = "✅", "❌", "⏱️", "✏️"
MARKS = {
    TICK: Verdict.ACCEPTED,
    CROSS: Verdict.MISTAKE,
    STOPWATCH: Verdict.TOO_SLOW,
    PENCIL: Verdict.SECOND_TRY,
}
_TYPED = (discord.MessageType.default.value, discord.MessageType.reply.value)


class Backlog(NamedTuple):
    """The lone words after some message. `read_to` is the last message that we need not read again."""

    words: list[Said]
    read_to: int = 0
    capped: bool = False
    failed: bool = False
    near_moves: Sequence[NearMove] = ()  # those after the last word


def _said(message_id: int, author_id: int, spoken: Spoken, is_caption: bool, reply_to: int | None) -> Said:
    """A person's message as an attempt."""
    # Discord's clock decides a race, so lag on our side cannot.
    at = discord.utils.snowflake_time(message_id).timestamp()
    attempt = Attempt(
        author_id, spoken.word, at, in_passing=is_caption or spoken.in_passing, article=spoken.article
    )
    return Said(message_id, attempt, reply_to)


def said_live(data: Mapping[str, Any], latest_notice: int | None, language: Language) -> Said | None:
    """The attempt in a message as the gateway sends it. Whether its author may play is not asked."""
    if data["type"] not in _TYPED:
        return None
    if not (spoken := spoken_word(data["content"], shorthand(), language)):
        return None
    reply_to = int(data.get("message_reference", {}).get("message_id", 0))
    is_caption = bool(data.get("attachments") or data.get("sticker_items"))
    reply_to = 0 if reply_to == latest_notice else reply_to
    said = _said(int(data["id"]), int(data["author"]["id"]), spoken, is_caption, reply_to or None)
    replied_to = data.get("referenced_message")
    return said._replace(is_reply_to_a_bot=True) if replied_to and replied_to["author"].get("bot") else said


def shown_text(data: Mapping[str, Any]) -> str:
    """What players read in a message as the gateway sends it. A forward has its text in a snapshot."""
    if data["type"] not in _TYPED:
        return ""
    snapshots = data.get("message_snapshots")
    return str(snapshots[0]["message"].get("content", "") if snapshots else data["content"])


def _near_moves_earlier(message: discord.Message, language: Language) -> list[NearMove]:
    """A webhook's word can no longer be matched with the member who sent it, but it still looks like a move."""
    if (message.author.bot and not message.webhook_id) or message.type.value not in _TYPED:
        return []
    return near_moves(next((each.content for each in message.message_snapshots), message.content), language)


def _said_earlier(message: discord.Message, language: Language) -> Said | None:
    if message.author.bot or message.type.value not in _TYPED:
        return None
    if not (spoken := spoken_word(message.content, shorthand(), language)):
        return None
    is_caption = bool(message.attachments or message.stickers)
    reply_to = message.reference.message_id if message.reference else None
    said = _said(message.id, message.author.id, spoken, is_caption, reply_to)
    ours = {str(reaction.emoji) for reaction in message.reactions if reaction.me}
    replied_to = message.reference and message.reference.resolved
    return said._replace(
        mark=next((MARKS[emoji] for emoji in MARKS if emoji in ours), None),
        is_reply_to_a_bot=isinstance(replied_to, discord.Message) and replied_to.author.bot,
    )


async def _read(channel: discord.PartialMessageable, after: int, language: Language) -> Backlog:
    """Newest first, so that past the cap it is the oldest that go, and the chain ends where the players are."""
    pages = channel.history(limit=CAP + 1, after=discord.Object(after), oldest_first=False)
    found = []
    async for message in pages:
        # Only the first page gives way to players. If each did, a long backlog could not be read in time.
        in_a_chore.set(False)
        found.append((message.id, _said_earlier(message, language) or _near_moves_earlier(message, language)))
    words, ignored = list[Said](), list[NearMove]()
    for _, read in reversed(found[:CAP]):
        if isinstance(read, Said):
            words.append(read._replace(near_moves=ignored))
            ignored = []
        else:
            ignored += read
    return Backlog(words, found[0][0] if found else after, capped=len(found) > CAP, near_moves=ignored)


async def read_after(bot: discord.Client, place: Place, after: int, language: Language) -> Backlog:
    """What has been typed since a message, as far as Discord will tell us in good time."""
    if not place.rights(bot).read:
        return Backlog([])
    try:
        return await within(WAIT_SECONDS, _read(place.messageable(bot), after, language))
    except REQUEST_ERRORS as error:
        log.warning("Could not read the history of channel %d: %r", place.channel_id, error)
        return Backlog([], failed=True)
