"""Reactions and notices on their way to Discord. Judging never waits for them, and none is tried twice."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from cogs.common.replies import clipped
from cogs.delivery.back_off import Refusals
from cogs.delivery.permissions import REQUEST_ERRORS, Place

if TYPE_CHECKING:
    from cogs.client import WordplayBot

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

LATE_AT_ONCE = 2  # requests for catch-ups, over all channels
PROMPT_SECONDS = 3  # a turn whose prompt takes longer than this to post costs no life
CHANNEL_GONE, MESSAGE_GONE, TOO_MANY_REACTIONS, BLOCKED_BY_AUTHOR = 10003, 10008, 30010, 90001
THREAD_SHUT = (50083, 160005)  # archived, locked


class Kind(Enum):
    """A channel has a queue of each kind, so that a notice never waits behind a flood of reactions."""

    REACTIONS = auto()
    LATE_REACTIONS = auto()
    POSTS = auto()


LIMITS = {Kind.REACTIONS: 100, Kind.LATE_REACTIONS: 100, Kind.POSTS: 20}


class Post(NamedTuple):
    """A notice. Its picture is drawn only when its turn comes, and only if we may attach one."""

    text: str
    reply_to: int | None = None
    ping: int | None = None
    view: discord.ui.View | None = None
    picture: Callable[[], Awaitable[discord.File | None]] | None = None


class Reaction(NamedTuple):
    """A verdict on a message, and the same in words for when we cannot react."""

    message_id: int
    author_id: int | None
    emoji: str
    in_words: Callable[[], str] | None = None


@dataclass
class _Lane:
    jobs: deque[Job] = field(default_factory=deque)
    has_shed: bool = False


class Outbox:
    """Bounded queues, each with a task only while it has work."""

    def __init__(self, bot: "WordplayBot") -> None:
        self._bot = bot
        self.shed = 0
        self.refusals = Refusals()
        self._lanes: dict[tuple[Place, Kind], _Lane] = {}
        self._late_slots = asyncio.Semaphore(LATE_AT_ONCE)
        self._late_prompts: set[Place] = set()

    @property
    def pending(self) -> int:
        """How much is waiting."""
        return sum(len(lane.jobs) for lane in self._lanes.values())

    def react(self, place: Place, reaction: Reaction) -> None:
        """Queue a reaction."""
        self._queue(place, Kind.REACTIONS, partial(self.send_reaction, place, reaction))

    def unreact(self, place: Place, message_id: int, emoji: str) -> None:
        """Queue the removal of a reaction of ours."""
        if place.rights(self._bot).read:
            self._queue(
                place,
                Kind.REACTIONS,
                partial(self._bot.http.remove_own_reaction, place.channel_id, message_id, emoji),
            )

    def post(self, place: Place, post: Post) -> None:
        """Queue a notice."""
        self._queue(place, Kind.POSTS, partial(self._send_post, place, post, self._bot.loop.time()))

    def when_idle(self, place: Place, job: Job) -> None:
        """Queue a request that must not take Discord's rate limit from live games."""

        async def in_turn() -> None:
            async with self._late_slots:
                await job()

        self._queue(place, Kind.LATE_REACTIONS, in_turn)

    def can_speak(self, place: Place) -> bool:
        """True unless we know that a notice would be refused."""
        is_lost = self._bot.serves(place.guild_id) and not self._bot.get_guild(place.guild_id)
        return (
            not is_lost and place.rights(self._bot).speak and not self.refusals.is_shut((place, Kind.POSTS))
        )

    def prompt_was_late(self, place: Place) -> bool:
        """True if the player on turn was told late, or has not been told."""
        return place in self._late_prompts or (place, Kind.POSTS) in self._lanes

    def drop(self, place: Place) -> None:
        """Give up on whatever is waiting for a channel."""
        self._late_prompts.discard(place)
        for kind in Kind:
            if lane := self._lanes.get((place, kind)):
                lane.jobs.clear()
                lane.has_shed = False

    def _queue(self, place: Place, kind: Kind, job: Job) -> None:
        if (lane := self._lanes.get((place, kind))) is None:
            lane = self._lanes[place, kind] = _Lane()
            self._bot.background.run(self._drain(place, kind, lane))
        if len(lane.jobs) >= LIMITS[kind]:
            lane.jobs.popleft()
            lane.has_shed = kind is not Kind.LATE_REACTIONS  # a catch-up has a summary of its own
            self.shed += 1
        lane.jobs.append(job)

    async def _drain(self, place: Place, kind: Kind, lane: _Lane) -> None:
        sent = 0
        try:
            while lane.jobs:
                try:
                    await lane.jobs.popleft()()
                except REQUEST_ERRORS as error:
                    self._failed(place, error)
                sent += 1
                if lane.has_shed and (not lane.jobs or sent % LIMITS[kind] == 0):
                    lane.has_shed = False
                    self._bot.background.run(self._bot.desk.announcer.say_where_we_are(place))
        finally:
            del self._lanes[place, kind]

    def _failed(self, place: Place, error: Exception) -> None:
        code = getattr(error, "code", None)
        if code == CHANNEL_GONE or code in THREAD_SHUT:
            self.drop(place)
        if code == CHANNEL_GONE:
            self._bot.background.run(self._bot.desk.abandon(place))
        elif code != MESSAGE_GONE:
            log.warning("Could not reach channel %d: %r", place.channel_id, error)

    async def send_reaction(self, place: Place, reaction: Reaction) -> None:
        """React now, or else queue the verdict in words."""
        channel, author = (place, Kind.REACTIONS), reaction.author_id
        if place.rights(self._bot).react and not self.refusals.is_shut(channel, author):
            try:
                message = place.messageable(self._bot).get_partial_message(reaction.message_id)
                await message.add_reaction(reaction.emoji)
                self.refusals.clear(channel)
                return
            except REQUEST_ERRORS as error:
                code = getattr(error, "code", None)
                if code in (CHANNEL_GONE, MESSAGE_GONE, *THREAD_SHUT):
                    raise
                if code == BLOCKED_BY_AUTHOR:
                    self.refusals.shut(author)
                elif isinstance(error, discord.Forbidden) and code != TOO_MANY_REACTIONS:
                    self.refusals.note(channel)
                else:
                    log.warning("Could not react in channel %d: %r", place.channel_id, error)
        if reaction.in_words:
            self.post(place, Post(reaction.in_words(), reaction.message_id))

    async def _send_post(self, place: Place, post: Post, queued_at: float) -> None:
        if post.ping:
            self._late_prompts.add(place)
        if not self.can_speak(place):
            return
        rights = place.rights(self._bot)
        parts: dict[str, Any] = {"view": post.view}
        if post.ping:
            parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(post.ping)])
        if post.reply_to and rights.read:
            parts["reference"] = discord.MessageReference(
                message_id=post.reply_to, channel_id=place.channel_id, fail_if_not_exists=False
            )
        if post.picture and rights.attach:
            parts["file"] = await post.picture()
        try:
            await place.messageable(self._bot).send(clipped(post.text), **parts)
        except discord.Forbidden:
            self.refusals.note((place, Kind.POSTS))
            raise
        self.refusals.clear((place, Kind.POSTS))
        if post.ping and self._bot.loop.time() - queued_at <= PROMPT_SECONDS:
            self._late_prompts.discard(place)
