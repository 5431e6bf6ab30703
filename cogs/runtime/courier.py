"""Posting in a channel's own language, and sending what is owed until it arrives."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from hashlib import blake2b
from typing import Any

import discord

from cogs.common.voices import Voices
from cogs.delivery.background import Background, within
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.delivery.posts import Post
from cogs.runtime.scheduler import Deadline, Scheduler, retry_at
from core.errors import WordplayError
from core.phrases import speaking

HISTORY_DEPTH = 1000  # messages
HISTORY_SECONDS = 8  # so that the answer comes before the next retry is due
CLOCK_SKEW = 2  # seconds by which Discord's clock may be behind ours


@dataclass
class Debt:
    """A post that a place must get. A later one of the same name takes its place."""

    name: str
    place: Place
    since: float  # taken from storage if it is to outlast a restart
    compose: Callable[[], Awaitable[Post | None]]  # as it would be now, or None if it no longer matters
    on_arrival: Callable[[int], Awaitable[object]] | None = None  # it gets the message's id
    language: str = ""  # of its game, or of the member in a DM
    retry: Deadline | None = None
    tries: int = 0
    marks: set[object] = field(default_factory=set)  # what each try would look like in the history


def _mark(text: str, buttons: list[Any]) -> object:
    """What tells a message from our others: its buttons' ids, since its text may have been brought up to date."""
    return tuple(each.custom_id for each in buttons) or text


class Courier:
    """Words each post in its place's language, and hands it to the outbox.

    A request that fails may have been carried out all the same. Discord drops a repeat of its nonce for a few
    minutes; for longer gaps, the history is read before a post goes again.
    """

    def __init__(
        self,
        client: discord.Client,
        background: Background,
        outbox: Outbox,
        scheduler: Scheduler,
        voices: Voices,
    ) -> None:
        self._client, self._background, self._outbox = client, background, outbox
        self._scheduler, self._voices = scheduler, voices

    def worded(self, place: Place, compose: Callable[[], Post], language: str = "") -> Post:
        """A post in the language of its place."""
        with speaking(voice := self._voices.public(place.guild_id, language)):
            return compose()._replace(voice=voice)

    def server_language(self, place: Place) -> str:
        """The code of the language that a place's server has chosen, or else has in Discord."""
        return self._voices.public(place.guild_id).language

    def post(
        self, place: Place, compose: Callable[[], Post], language: str = "", debt: Debt | None = None
    ) -> None:
        """Send a post, unless it has no text. It is tried once, or with a `debt` until it arrives."""
        if not (post := self.worded(place, compose, language)).text:
            return
        if debt:
            self._plan_retry(debt)
            post = self._signed(post, debt)
        self._outbox.post(place, post)

    def owe(self, debt: Debt, *, may_have_arrived: bool = False) -> None:
        """Compose a post and send it, until it arrives."""
        self._background.run(self._first_try(debt, self._plan_retry(debt), may_have_arrived))

    def take_up(self, debt: Debt) -> None:
        """Owe a post from before this start, once its place can play."""
        self._scheduler.take_up(Deadline(debt.name, debt.place, debt.since, partial(self._try_again, debt)))

    def _plan_retry(self, debt: Debt) -> Deadline:
        debt.retry = Deadline(debt.name, debt.place, retry_at(debt.tries), partial(self._try_again, debt))
        debt.tries += 1
        self._scheduler.set(debt.retry)
        return debt.retry

    async def _first_try(self, debt: Debt, retry: Deadline, may_have_arrived: bool) -> None:
        with suppress(WordplayError, *REQUEST_ERRORS):  # the retry is planned, and will log the cause
            await self._try(debt, retry, may_have_arrived)

    async def _try_again(self, debt: Debt, _lost: float) -> None:
        retry = self._plan_retry(debt)
        if not self._outbox.is_posting(debt.place):  # or else the last try may still be in the queue
            await self._try(debt, retry, may_have_arrived=True)

    async def _try(self, debt: Debt, retry: Deadline, may_have_arrived: bool) -> None:
        with speaking(voice := self._voices.public(debt.place.guild_id, debt.language)):
            post = await debt.compose()
        if post is None:
            self._cancel_retry(debt)
            return
        post = self._signed(post._replace(voice=voice), debt)
        if may_have_arrived and (message_id := await within(HISTORY_SECONDS, self._find_in_history(debt))):
            await self._note_arrival(debt, message_id)
        elif self._scheduler.is_set(retry):  # it has neither arrived nor been overtaken meanwhile
            self._outbox.post(debt.place, post)

    def _signed(self, post: Post, debt: Debt) -> Post:
        debt.marks.add(_mark(post.text, post.view.children if post.view else []))
        nonce = blake2b(
            f"{debt.name} {debt.since}".encode(), digest_size=12
        ).hexdigest()  # 25 characters are allowed
        return post._replace(nonce=nonce, once_sent=partial(self._note_arrival, debt))

    async def _find_in_history(self, debt: Debt) -> int | None:
        if not debt.place.rights(self._client).read:
            return None
        after = datetime.fromtimestamp(debt.since - CLOCK_SKEW, UTC)
        with suppress(
            discord.Forbidden, discord.NotFound
        ):  # the post will meet the same, and that is acted on
            async for message in debt.place.messageable(self._client).history(
                after=after, limit=HISTORY_DEPTH, oldest_first=False
            ):
                buttons = [each for row in message.components for each in getattr(row, "children", ())]
                is_ours = message.author == self._client.user and not message.interaction_metadata
                if is_ours and _mark(message.content, buttons) in debt.marks:
                    return message.id
        return None

    async def _note_arrival(self, debt: Debt, message_id: int) -> None:
        if debt.on_arrival:
            await debt.on_arrival(message_id)
        self._cancel_retry(debt)

    def _cancel_retry(self, debt: Debt) -> None:
        if debt.retry and self._scheduler.is_set(debt.retry):
            self._scheduler.clear(debt.place, debt.name)
