"""`Post`, a message for the outbox to send, and how several posts that have had to wait are merged into one."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import discord

from core.phrases import ENGLISH_VOICE, Voice

BRIEFS_SHOWN = 12
# Draws a post's picture. If that cannot be drawn, it gives text to go in its place.
Drawing = Callable[[], Awaitable[discord.File | str]]


class Digest(NamedTuple):
    """A short form of a post, for when its game moves on before it is sent, or it is merged with other posts.

    `brief` is then sent in place of its text, followed by the game's present state from `where_we_are`.
    """

    brief: str  # what happened, with nothing that can go out of date
    is_stale: Callable[[], bool]
    where_we_are: Callable[[], Awaitable[str]]
    weight: int = 0  # of several with buttons or a picture, the heaviest keeps its own


class Post(NamedTuple):
    """A message to send to a channel. Its picture is drawn only as it is sent, and only if we may attach files."""

    text: str
    reply_to: int | None = None
    ping: int | None = None
    view: discord.ui.View | None = None
    picture: Drawing | None = None
    digest: Digest | None = None  # without one, it always goes as it is
    once_sent: Callable[[int], Awaitable[object]] | None = None  # it gets the message's id
    edits: int | None = None  # the message to rewrite; if that cannot be done, it is posted afresh
    also_pings: Sequence[int] = ()
    nonce: str | None = None  # Discord drops a repeat of it
    voice: Voice = ENGLISH_VOICE  # Its digest and its picture are worded only as it is sent.


class Fate(Enum):
    """The outcome of one try at sending a post to Discord."""

    ARRIVED = auto()
    UNSENT = auto()  # it surely did not arrive, but another try might
    UNKNOWN = auto()  # the request failed, and may have been carried out all the same
    REFUSED = auto()  # for good


class Receipt(NamedTuple):
    """What became of one try at sending a post, with the id of its message if it arrived."""

    fate: Fate
    message_id: int = 0


async def brought_up_to_date(posts: Sequence[Post]) -> Post:
    """Merge queued posts into one, which has the short form of each and then where the game now stands.

    A single post is returned as it is, unless its game has moved on since it was written. If there are several, each
    must have a `digest`, which holds its short form.
    """
    last, digests = posts[-1], [post.digest for post in posts if post.digest]
    if not digests or (len(posts) == 1 and not digests[0].is_stale()):
        return last
    briefs = [digest.brief for digest in digests[-BRIEFS_SHOWN:]]
    text = "\n".join(filter(None, [*briefs, await digests[-1].where_we_are()]))
    heaviest = max(reversed(posts), key=lambda post: post.digest.weight if post.digest else 0)

    async def tell_each(message_id: int) -> None:
        for once_sent in filter(None, (post.once_sent for post in posts)):
            await once_sent(message_id)

    ping = next((post.ping for post in reversed(posts) if post.ping), None)
    return last._replace(
        text=text, view=heaviest.view, picture=heaviest.picture, ping=ping, once_sent=tell_each
    )
