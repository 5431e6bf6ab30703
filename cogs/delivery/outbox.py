"""Queues of reactions and posts on their way to Discord. Judging never waits for them, and none is tried twice."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

import discord
from cachetools import TTLCache

from cogs.delivery import failures
from cogs.delivery.back_off import KEPT, BackOff
from cogs.delivery.background import Background, in_a_chore
from cogs.delivery.clock import DAY, now
from cogs.delivery.failures import CHANNEL_GONE, MESSAGE_GONE, THREAD_SHUT
from cogs.delivery.messages import clipped, pinging, uploads_are_off
from cogs.delivery.pacer import Pacer
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.delivery.posts import Fate, Post, Receipt, brought_up_to_date
from core.phrases import speak_in

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[None]]

PROMPT_SECONDS = 3  # a turn whose prompt takes longer than this to post costs no life


class LaneKind(Enum):
    """The kinds of queue that a channel has. They are separate so that a post never waits behind many reactions."""

    REACTIONS = auto()
    LATE_REACTIONS = auto()
    POSTS = auto()


LIMITS = {LaneKind.REACTIONS: 100, LaneKind.LATE_REACTIONS: 100, LaneKind.POSTS: 20}


class Reaction(NamedTuple):
    """An emoji to put on a message. `in_words` makes a post that says the same, for when we cannot react."""

    message_id: int
    author_id: int | None
    emoji: str
    in_words: Callable[[], Post] | None = None


class _Waiting(NamedTuple):
    """A queued post, with when it was queued, whether it has low priority, and the future for its `Receipt`."""

    post: Post
    since: float
    is_chore: bool
    receipt: asyncio.Future[Receipt]


def _hand_over(receipt: Receipt, jobs: Iterable[Job | _Waiting]) -> None:
    """Tell whoever awaits each queued post among `jobs` that `receipt` is the outcome of sending it.

    Posts that have an outcome already, and jobs that are not posts, are skipped.
    """
    for job in jobs:
        if isinstance(job, _Waiting) and not job.receipt.done():
            job.receipt.set_result(receipt)


@dataclass
class _Lane:
    """One queue of one channel. `has_shed` is set when it has overflowed, and `on_flooded` is still to be raised."""

    jobs: deque[Job | _Waiting] = field(default_factory=deque)
    has_shed: bool = False


class Outbox:
    """Sends reactions and posts, each tried once, from bounded queues for each channel.

    It raises three events of our own, each with a `Place`, for any cog's listeners: `on_flooded` when a flood has cost
    a channel some of what was queued, `on_channel_gone` when Discord says that a channel no longer exists, and
    `on_dm_refused` when a member takes no messages from us.
    """

    def __init__(
        self, client: discord.Client, background: Background, pacer: Pacer, serves: Callable[[int], bool]
    ) -> None:
        self._pacer = pacer
        self._client, self._background, self._serves = client, background, serves
        self.shed = 0
        self._back_off = BackOff()
        self._lanes: dict[tuple[Place, LaneKind], _Lane] = {}
        # Each channel's last failure, until a post arrives.
        self._logged = TTLCache[Place, object](KEPT, DAY, now)
        self._late_prompts: set[Place] = set()

    @property
    def pending(self) -> int:
        """The number of reactions, posts and other requests that are queued, over all channels."""
        return sum(len(lane.jobs) for lane in self._lanes.values())

    def react(self, place: Place, reaction: Reaction) -> None:
        """Queue a reaction to a message in the channel `place`."""
        self._queue(place, LaneKind.REACTIONS, partial(self._send_reaction, place, reaction))

    def unreact(self, place: Place, message_id: int, emoji: str) -> None:
        """Queue the removal of our `emoji` from a message, unless we may not read the channel's history."""
        if place.rights(self._client).read:
            self._queue(
                place,
                LaneKind.REACTIONS,
                partial(self._client.http.remove_own_reaction, place.channel_id, message_id, emoji),
            )

    def post(self, place: Place, post: Post) -> Awaitable[Receipt]:
        """Queue a post for a channel. The result need not be awaited; it gives a `Receipt` of what became of it."""
        loop = asyncio.get_running_loop()
        waiting = _Waiting(post, loop.time(), in_a_chore.get(), loop.create_future())
        self._queue(place, LaneKind.POSTS, waiting)
        return waiting.receipt

    def delete(self, place: Place, message_id: int) -> None:
        """Queue the deletion of a message of ours. It waits with the reactions, so that it holds up no post."""
        self._queue(
            place, LaneKind.REACTIONS, partial(self._client.http.delete_message, place.channel_id, message_id)
        )

    def when_idle(self, place: Place, job: Job) -> None:
        """Queue any request for a channel at low priority, so that it gives way to live games."""
        self._queue(place, LaneKind.LATE_REACTIONS, job)

    def react_when_idle(self, place: Place, reaction: Reaction) -> None:
        """Queue a reaction at low priority, as for a word that was typed while the bot was down."""
        self.when_idle(place, partial(self._send_reaction, place, reaction))

    def can_speak(self, place: Place) -> bool:
        """False if we know that a post in a channel would be refused.

        That is so if we have left its server, lack the permission, or have lately had several posts refused there.
        """
        is_lost = (
            place.guild_id and self._serves(place.guild_id) and not self._client.get_guild(place.guild_id)
        )
        return (
            not is_lost
            and place.rights(self._client).speak
            and not self._back_off.is_shut((place, LaneKind.POSTS))
        )

    def try_afresh(self, guild_id: int) -> None:
        """Forget the refused posts of a server's channels, so that posting resumes after its permissions change."""
        for key in self._back_off.recent():
            if isinstance(key, tuple) and key[1] is LaneKind.POSTS and key[0].guild_id == guild_id:
                self._back_off.clear(key)

    def prompt_was_late(self, place: Place) -> bool:
        """True if the player on turn in a channel may not have been told in time.

        That is so if its last post with a ping failed or took over PROMPT_SECONDS, or if it still has posts queued.
        """
        return place in self._late_prompts or (place, LaneKind.POSTS) in self._lanes

    def drop(self, place: Place) -> None:
        """Discard all that is queued for a channel. Its waiting posts get an UNSENT receipt."""
        self._late_prompts.discard(place)
        for kind in LaneKind:
            if lane := self._lanes.get((place, kind)):
                _hand_over(Receipt(Fate.UNSENT), lane.jobs)
                lane.jobs.clear()
                lane.has_shed = False

    def _queue(self, place: Place, kind: LaneKind, job: Job | _Waiting) -> None:
        """Add a job to a channel's queue of this kind, starting its task if need be. A full queue drops its oldest."""
        if (lane := self._lanes.get((place, kind))) is None:
            lane = self._lanes[place, kind] = _Lane()
            if kind is LaneKind.LATE_REACTIONS:  # a player may be looking for these, unlike most chores
                self._background.chore((place, kind), partial(self._drain, place, kind, lane), first=True)
            else:
                self._background.run(self._drain(place, kind, lane))
        if len(lane.jobs) >= LIMITS[kind]:
            _hand_over(Receipt(Fate.UNSENT), [lane.jobs.popleft()])
            lane.has_shed = kind is not LaneKind.LATE_REACTIONS  # a catch-up has a summary of its own
            self.shed += 1
        lane.jobs.append(job)

    async def _drain(self, place: Place, kind: LaneKind, lane: _Lane) -> None:
        """Send a queue's jobs in order until it is empty, and dispatch `on_flooded` if it has had to drop any."""
        sent = 0
        try:
            while lane.jobs:
                try:
                    job = lane.jobs.popleft()
                    await (self._send_posts(place, job, lane) if isinstance(job, _Waiting) else job())
                except Exception as error:
                    self._failed(place, error)
                sent += 1
                if lane.has_shed and (not lane.jobs or sent % LIMITS[kind] == 0):
                    lane.has_shed = False
                    self._client.dispatch("flooded", place)
        finally:
            del self._lanes[place, kind]

    def _failed(self, place: Place, error: Exception) -> None:
        """Handle a request to a channel that has failed with `error`.

        What is queued for a deleted channel, or an archived or locked thread, is dropped. A deleted channel dispatches
        `on_channel_gone`, and a refused DM `on_dm_refused`. Any other error is logged, unless it is only that a message
        was deleted.
        """
        code = getattr(error, "code", None)
        if code == CHANNEL_GONE or code in THREAD_SHUT:
            self.drop(place)
        if code == CHANNEL_GONE:
            self._client.dispatch("channel_gone", place)
        elif code in failures.DM_REFUSED:
            self._client.dispatch("dm_refused", place)
        elif code != MESSAGE_GONE:
            self._log_once(place, error)

    def _log_once(self, place: Place, error: Exception) -> None:
        """Log a channel's failure, unless the last one logged for it, within a day, was of the same kind."""
        if self._logged.get(place) != (kind := (type(error), getattr(error, "code", None))):
            self._logged[place] = kind
            what = (
                "Gave up on a request that Discord refuses in"
                if failures.is_final(error)
                else "Could not reach"
            )
            failures.log_failure(log, f"{what} channel {place.channel_id}", error)

    async def _send_reaction(self, place: Place, reaction: Reaction) -> None:
        """Add a reaction to its message.

        If we may not react, or Discord refuses, queue a post that says the same in words, if the reaction has one.
        """
        channel, author = (place, LaneKind.REACTIONS), reaction.author_id
        if place.rights(self._client).react and not self._back_off.is_shut(channel, author):
            try:
                await self._client.http.add_reaction(place.channel_id, reaction.message_id, reaction.emoji)
                self._back_off.clear(channel)
                return
            except REQUEST_ERRORS as error:
                code = getattr(error, "code", None)
                if code in (CHANNEL_GONE, MESSAGE_GONE, *THREAD_SHUT):
                    raise
                if code == failures.BLOCKED_BY_AUTHOR:
                    self._back_off.shut(author)
                elif isinstance(error, discord.Forbidden) and code != failures.TOO_MANY_REACTIONS:
                    self._back_off.note(channel)
                else:
                    self._log_once(place, error)
        if reaction.in_words:
            self.post(place, reaction.in_words())

    async def _send_posts(self, place: Place, first: _Waiting, lane: _Lane) -> None:
        """Wait for room in the channel's rate limit, then send the queued post `first`.

        If it can be merged, which a post with a `digest` can, the mergeable posts right behind it in the queue `lane`
        go in the same message.
        """
        await self._pacer.wait_to_post(place.channel_id)
        waiting = [first]
        while (
            first.post.digest
            and lane.jobs
            and isinstance(after := lane.jobs[0], _Waiting)
            and after.post.digest
        ):
            waiting.append(after)
            lane.jobs.popleft()
        in_a_chore.set(all(each.is_chore for each in waiting))
        try:
            await self._send_as_one(place, waiting)
        finally:
            _hand_over(Receipt(Fate.UNSENT), waiting)

    async def _send_as_one(self, place: Place, waiting: list[_Waiting]) -> None:
        """Merge queued posts into one message, send it, and tell whoever awaits them what became of it.

        It also records whether a ping in it reached the player late. Nothing is sent if we know that the channel would
        refuse it.
        """
        speak_in(waiting[-1].post.voice)
        post = await brought_up_to_date([each.post for each in waiting])
        if post.ping:
            self._late_prompts.add(place)
        if not self.can_speak(place):
            return
        try:
            message_id = await self._send_post(place, post, waiting)
        except discord.HTTPException as error:
            if failures.is_final(error):
                _hand_over(Receipt(Fate.REFUSED), waiting)
            if failures.is_final(error) or isinstance(error, discord.Forbidden):
                self._back_off.note((place, LaneKind.POSTS))
            raise
        _hand_over(Receipt(Fate.ARRIVED, message_id), waiting)
        self._back_off.clear((place, LaneKind.POSTS))
        if place in self._logged:
            self._logged.pop(place, None)
        if post.ping and self._client.loop.time() - waiting[-1].since <= PROMPT_SECONDS:
            self._late_prompts.discard(place)
        if post.once_sent:
            await post.once_sent(message_id)

    async def _send_post(self, place: Place, post: Post, waiting: list[_Waiting]) -> int:
        """Send a post, or edit the message that it names, and return the message's id.

        It goes again without its picture if the server takes no uploads, and as a new message if it cannot be edited.
        """
        rights, uploads = place.rights(self._client), ("uploads", place.guild_id)
        parts: dict[str, Any] = {
            "view": post.view,
            "nonce": post.nonce,
            "allowed_mentions": pinging(post.ping, *post.also_pings),
        }
        if post.reply_to and rights.read:
            parts["reference"] = discord.MessageReference(
                message_id=post.reply_to, channel_id=place.channel_id, fail_if_not_exists=False
            )
        text, channel = post.text, place.messageable(self._client)
        if post.picture and rights.attach and not self._back_off.is_shut(uploads):
            if isinstance(picture := await post.picture(), str):
                text = f"{text}\n{picture}".rstrip()
            else:
                parts["file"] = picture
        try:
            if not post.edits:
                return (await channel.send(clipped(text), **parts)).id
            await channel.get_partial_message(post.edits).edit(
                content=clipped(text),
                view=post.view,
                attachments=[parts["file"]] if "file" in parts else [],
                allowed_mentions=parts["allowed_mentions"],
            )
            return post.edits
        except REQUEST_ERRORS as error:
            if parts.get("file") and uploads_are_off(error):
                self._back_off.shut(uploads)
                return await self._send_post(place, post, waiting)
            # A message that cannot be edited is posted afresh, which also brings an archived thread back.
            is_archived = getattr(error, "code", None) == failures.THREAD_ARCHIVED
            if post.edits and (is_archived or failures.is_final(error)):
                return await self._send_post(place, post._replace(edits=None), waiting)
            if not post.edits and not failures.was_turned_down(error):
                _hand_over(Receipt(Fate.UNKNOWN), waiting)
            raise
