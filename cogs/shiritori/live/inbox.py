"""Taking each channel's events to the referee, one step at a time and in order."""

import asyncio
import logging
from collections.abc import Awaitable, Iterable
from typing import NamedTuple

from cogs.delivery.background import Background
from cogs.delivery.clock import now
from cogs.delivery.failures import RETRY_SECONDS
from cogs.delivery.permissions import Place
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.catch_up import CatchUp, State
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.queue import Event, Queue, Seen, Tampering
from cogs.shiritori.live.turn_clock import TurnClock
from core.errors import WordplayError
from core.shiritori import tampering
from core.shiritori.referee import Referee
from core.shiritori.reports import Report, Said
from core.store.database import Database

log = logging.getLogger(__name__)


class _Batch(NamedTuple):
    """Some of a channel's words, on their way through the referee."""

    queue: Queue
    size: int
    written: asyncio.Future[list[Report]]


class Inboxes:
    """A queue for each channel that has something waiting, and the one task that serves them all."""

    def __init__(
        self,
        db: Database,
        background: Background,
        referee: Referee,
        channels: GameChannels,
        announcer: Announcer,
        catch_up: CatchUp,
        turns: TurnClock,
    ) -> None:
        self._db, self._background, self._referee, self._channels = db, background, referee, channels
        self._announcer, self._catch_up, self._turns = announcer, catch_up, turns
        self._queues: dict[int, Queue] = {}
        self._scheduled: list[Queue] | None = None  # None while no task is serving them
        channels.on_time_up = self.submit

    def __len__(self) -> int:
        return len(self._queues)

    def _queue(self, place: Place) -> Queue:
        if place.channel_id not in self._queues:
            self._queues[place.channel_id] = Queue(place)
        return self._queues[place.channel_id]

    def submit(self, channel_id: int, event: Event) -> None:
        """Queue an event, if the channel has a game. This does not await, so events keep their order."""
        if self._background.is_closing or not (channel := self._channels.get(channel_id)):
            return
        if (queue := self._queue(channel.place)).is_full:
            self._catch_up.note_gap([queue.place], State.BEHIND)
        else:
            queue.events.append(event)
        self._schedule(queue)

    def catch_up(self, places: Iterable[Place]) -> None:
        """Have those of these channels that are behind read what they missed, without waiting for an event."""
        self._catch_up.work_through(places, self._catch_up_if_idle)

    async def _catch_up_if_idle(self, place: Place) -> None:
        if not (queue := self._queue(place)).is_busy:  # a busy one catches up before its next event
            queue.is_busy = True
            await self._take_step(queue, self._catch_up.run(queue), 0)

    def _schedule(self, queue: Queue) -> None:
        """Let a queue take its next step. One task for all is far cheaper than one each."""
        if queue.is_busy:
            return
        queue.is_busy = True
        if self._scheduled is None:
            self._scheduled = []
            self._background.run(self._serve())
        self._scheduled.append(queue)

    async def _serve(self) -> None:
        try:
            while queues := self._scheduled:
                self._scheduled = []
                # All begin before any is awaited, so that their words share a commit.
                batches = list(filter(None, map(self._begin_step, queues)))
                if batches:
                    await asyncio.wait(
                        [each.written for each in batches], return_when=asyncio.FIRST_COMPLETED
                    )
                for queue, size, written in batches:
                    step = self._take_step(queue, self._publish(queue, written), size)
                    if written.done():
                        await step
                    else:  # it missed that commit, as a bomb does while it counts its fragments
                        self._background.run(step)
        finally:
            self._scheduled = None

    def _begin_step(self, queue: Queue) -> _Batch | None:
        """Hand words to the database now, and return them.

        Any other step may have to wait for Discord, so it gets a task of its own.
        """
        step: Awaitable[None]
        if self._catch_up.is_behind(queue.place) or not queue.events:
            step, events = self._catch_up.run(queue), 0
        elif isinstance(event := queue.events[0], Said):
            return self._judge_words(queue)
        elif isinstance(event, Seen):
            step, events = self._db.write(self._referee.note_seen, queue.place.channel_id, *event), 1
        elif isinstance(event, Tampering):
            step, events = self._note_tampering(queue.place, event), 1
        elif not event.has_looked and not event.lost:
            step, events = self._turns.look_for_a_last_word(queue, event), 0
        else:
            step, events = self._turns.call_time(queue, event), 1
        self._background.run(self._take_step(queue, step, events))
        return None

    async def _take_step(self, queue: Queue, step: Awaitable[None], events: int) -> None:
        """See a step through, drop the events that it dealt with, and go on to the next."""
        try:
            await step
        except WordplayError as error:
            queue.is_busy = False
            self._stall(queue, error)
            return
        except Exception:  # a fault of ours: trying again would block the channel for good
            log.exception("Dropped an event in channel %d", queue.place.channel_id)
        for _ in range(events):
            queue.events.popleft()
        queue.is_busy = False
        if queue.events or self._catch_up.is_behind(queue.place):
            self._schedule(queue)
        else:
            self._background.cancel(queue)
            del self._queues[queue.place.channel_id]

    def _stall(self, queue: Queue, error: WordplayError) -> None:
        """Keep the events, tell the channel once, and try again later."""
        if not queue.is_stalled and queue.words():
            queue.is_stalled = True
            log.warning("Holding the words of channel %d: %s", queue.place.channel_id, error)
            self._announcer.stalled(queue.place, error)
        self._background.later(queue, RETRY_SECONDS[0], lambda: self._schedule(queue))

    def _judge_words(self, queue: Queue) -> _Batch:
        channel = self._channels.get(queue.place.channel_id)
        if queue.is_stalled or (channel and channel.is_reply_unseen):
            queue.forgive_waiting()
        batch = queue.leading_words()
        written = self._db.write(self._referee.judge, queue.place.channel_id, batch, now())
        return _Batch(queue, len(batch), asyncio.ensure_future(written))

    async def _publish(self, queue: Queue, written: Awaitable[list[Report]]) -> None:
        reports = await written
        queue.is_stalled = False
        for report in reports:
            self._announcer.publish(report)

    async def _note_tampering(self, place: Place, event: Tampering) -> None:
        where = (self._referee, place.channel_id, event.message_ids)
        if event.copy is not None and await self._db.write(tampering.follow_copy, *where, event.copy):
            self._announcer.copied(place, event.copy.message_id)
        elif stored := await self._db.write(tampering.note_change, *where, event.now_reads):
            await self._announcer.tampered(stored)
