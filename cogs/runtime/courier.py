"""Posting in a channel's own language, and sending what is owed until it arrives or is refused for good."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from hashlib import blake2b
from secrets import randbits
from typing import Any
from weakref import WeakValueDictionary

import discord

from cogs.common.voices import Voices
from cogs.delivery.background import Background, in_a_chore, within
from cogs.delivery.clock import now
from cogs.delivery.failures import log_failure, retry_seconds
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Fate, Post, Receipt
from cogs.runtime.scheduler import Deadline, Scheduler
from core.errors import StorageError
from core.phrases import speaking
from core.store import owed
from core.store.database import Database
from core.store.owed import OwedPost

log = logging.getLogger(__name__)

HISTORY_DEPTH = 1000  # messages
HISTORY_SECONDS = 30
CLOCK_SKEW = 2  # seconds by which Discord's clock may be behind ours
NONCE_BYTES = 12  # Discord takes 25 characters


@dataclass
class Debt:
    """A post that a place must get. A later one of the same name in that server takes its place.

    A post that can be owed again, as after a restart, needs `since` and `about` from storage. Together with its
    name and channel, they say that it is the same post. `about` is such a thing as a puzzle's day or a match's step.
    """

    name: str
    place: Place
    since: float
    compose: Callable[[], Awaitable[Post | None]]  # as it would be now, or None if it no longer matters
    on_arrival: Callable[[int], Awaitable[object]] | None = None  # it gets the message's id
    language: str = ""  # of its game, or of the member in a DM
    about: int = field(default_factory=partial(randbits, 62))
    on_giving_up: Callable[[], Awaitable[object]] | None = None
    is_stored: bool = False  # the courier records it, since nothing else would after a restart

    failures: int = field(default=0, init=False)
    mark: object = field(default=None, init=False)  # its latest try, as the history would show it
    unsure_marks: set[object] = field(default_factory=set, init=False)  # the tries that may have arrived
    receipt: Receipt | None = field(default=None, init=False)  # once it has arrived or been refused for good

    @property
    def key(self) -> tuple[int, str]:
        """What it shares with the debts that it would replace."""
        return self.place.guild_id, self.name

    @property
    def record(self) -> OwedPost:
        """What is stored of it."""
        return OwedPost(self.place.guild_id, self.name, self.place.channel_id, self.since, self.about)

    @property
    def nonce(self) -> str:
        """The same for each try at this post, and for no other: Discord compares nonces across all channels."""
        identity = f"{self.place.channel_id} {self.name} {self.since} {self.about}"
        return blake2b(identity.encode(), digest_size=NONCE_BYTES).hexdigest()


def _mark(text: str, buttons: list[Any]) -> object:
    """What tells a message from our others: its buttons' ids, since its text may have been brought up to date."""
    return tuple(each.custom_id for each in buttons) or text


def _signed(post: Post, debt: Debt) -> Post:
    debt.mark = _mark(post.text, post.view.children if post.view else [])
    return post._replace(nonce=debt.nonce)


class Courier:
    """Words each post in its place's language, and hands it to the outbox.

    A debt has one try at a time, and the next is planned only once that has failed. A request that fails may have been
    carried out all the same, and an earlier run may have sent a post without living to record it. Discord drops a
    repeat of a nonce for only a few minutes, so in those two cases the history is read before the post goes again.
    """

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        background: Background,
        outbox: Outbox,
        scheduler: Scheduler,
        voices: Voices,
    ) -> None:
        self._client, self._background, self._outbox = client, background, outbox
        self._db, self._scheduler, self._voices = db, scheduler, voices
        self._started_at = now()
        # An entry lasts only while a try is under way or planned.
        self._owed = WeakValueDictionary[tuple[int, str], Debt]()
        self._trying = WeakValueDictionary[tuple[int, str], asyncio.Lock]()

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
        """Queue a post now, unless it has no text. It is tried once, or with a `debt` until it arrives."""
        if not (post := self.worded(place, compose, language)).text:
            return
        if debt:
            self._take_on(debt)
            sending = self._outbox.post(place, _signed(post, debt))
            self._background.run(self._follow(debt, sending))
        else:
            self._outbox.post(place, post)

    def owe(self, debt: Debt) -> None:
        """Compose a post that someone is waiting for, and send it until it arrives."""
        self._take_on(debt)
        self._background.run(self._try(debt))

    async def deliver(self, debt: Debt) -> None:
        """Owe a post, and see its first try through. A chore does this, so that the post and its retries are chores."""
        self._take_on(debt)
        await self._try(debt)

    def take_up(self, debt: Debt) -> None:
        """Owe a post from before this start, once its place can play."""
        self._take_on(debt)
        self._scheduler.take_up(Deadline(debt.name, debt.place, debt.since, partial(self._try, debt)))

    async def take_up_stored(
        self, kind: str, owe_again: Callable[[OwedPost], Awaitable[Debt | None]]
    ) -> None:
        """Owe the stored posts whose names begin with `kind`, at the start. `owe_again` gives each its debt, if any."""
        for record in await self._db.read(owed.of_kind, kind):
            if debt := await owe_again(record):
                self.take_up(debt)

    def _take_on(self, debt: Debt) -> None:
        """Make a debt the one of its name. If it is the same post as the last, it keeps what is known of that."""
        last = self._owed.get(debt.key)
        if last and last.nonce == debt.nonce:
            debt.unsure_marks, debt.failures = last.unsure_marks, last.failures
        self._scheduler.clear(debt.place, debt.name)
        self._owed[debt.key] = debt

    def _is_owed(self, debt: Debt) -> bool:
        return self._owed.get(debt.key) is debt

    async def _try(self, debt: Debt, _lost: float = 0) -> None:
        async with self._trying.setdefault(debt.key, asyncio.Lock()):
            if self._is_owed(debt):
                await self._follow(debt, self._send(debt))

    async def _send(self, debt: Debt) -> Receipt | None:
        """Compose a debt's post afresh, and send it unless it is there already. None if it no longer matters."""
        if debt.receipt:  # only recording it has failed
            return debt.receipt
        if debt.is_stored:
            with suppress(StorageError):  # a full disk need not keep it from being sent
                await self._db.write(owed.add, debt.record)
        with speaking(voice := self._voices.public(debt.place.guild_id, debt.language)):
            if (post := await debt.compose()) is None:
                return None
        post = _signed(post._replace(voice=voice), debt)
        if message_id := await self._find_in_history(debt):
            return Receipt(Fate.ARRIVED, message_id)
        return await self._outbox.post(debt.place, post) if self._is_owed(debt) else None

    async def _follow(self, debt: Debt, sending: Awaitable[Receipt | None]) -> None:
        """Wait for a try's end, and then record the outcome or plan the next."""
        try:
            receipt = await sending
            if receipt and receipt.fate in (Fate.ARRIVED, Fate.UNKNOWN):
                debt.unsure_marks.add(debt.mark)
            if receipt is None or receipt.fate in (Fate.ARRIVED, Fate.REFUSED):
                await self._settle(debt, receipt)
                return
        except Exception as error:
            if not debt.failures:  # one line for a whole outage
                log_failure(log, f"Will try again with {debt.name}", error)
        if self._is_owed(debt):
            at, action = now() + retry_seconds(debt.failures), partial(self._try, debt)
            self._scheduler.set(Deadline(debt.name, debt.place, at, action, is_chore=in_a_chore.get()))
            debt.failures += 1

    async def _settle(self, debt: Debt, receipt: Receipt | None) -> None:
        """Close a debt that has arrived, been refused for good, or with no receipt no longer matters."""
        debt.receipt = receipt
        if receipt and receipt.fate is Fate.ARRIVED and debt.on_arrival:
            await debt.on_arrival(receipt.message_id)
        if receipt and receipt.fate is Fate.REFUSED and debt.on_giving_up:
            await debt.on_giving_up()
        if debt.is_stored:
            await self._db.write(owed.remove, debt.record)

    async def _find_in_history(self, debt: Debt) -> int | None:
        """The id of a debt's post, if an earlier try has arrived. It asks Discord only if one may have."""
        place, after = debt.place, datetime.fromtimestamp(debt.since - CLOCK_SKEW, UTC)
        earlier_run_may_have_sent_it = debt.since < self._started_at and place.had_messages_after(
            self._client, discord.utils.time_snowflake(after)
        )
        if not (debt.unsure_marks or earlier_run_may_have_sent_it) or not place.rights(self._client).read:
            return None
        # The post will meet the same refusal, and that is acted on.
        with suppress(discord.Forbidden, discord.NotFound):
            return await within(HISTORY_SECONDS, self._search(debt, after))
        return None

    async def _search(self, debt: Debt, after: datetime) -> int | None:
        channel = debt.place.messageable(self._client)
        async for message in channel.history(after=after, limit=HISTORY_DEPTH, oldest_first=False):
            buttons = [each for row in message.components for each in getattr(row, "children", ())]
            is_ours = message.author == self._client.user and not message.interaction_metadata
            if is_ours and _mark(message.content, buttons) in {debt.mark, *debt.unsure_marks}:
                return message.id
        return None
