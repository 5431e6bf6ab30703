"""Taking each channel's messages to the game that listens there, one step at a time and in order."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord.ext import commands

from cogs.delivery.background import Background
from cogs.delivery.clock import now
from cogs.delivery.failures import RETRY_SECONDS
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import Place
from cogs.runtime import history
from cogs.runtime.catch_up import CatchUp, Lag
from cogs.runtime.history import RawMessage
from cogs.runtime.listener import Errand, FollowUp, Listener, Queue, TimeUp, Typed
from cogs.runtime.scheduler import ALL_OF_IT, Deadline, Scheduler
from core.errors import WordplayError
from core.settings import shard_of
from core.store.database import Database

log = logging.getLogger(__name__)

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
# After this many failures in a row to read a channel's history, its clock goes by the gateway alone.
READS_EXCUSED = 2


@dataclass(slots=True)
class _Channel:
    """A channel that a game listens to."""

    place: Place
    listener: Listener[Any]
    failed_reads: int = 0  # of its history, in a row


class _Batch(NamedTuple):
    """The first `size` moves of a channel's queue, while they are being judged.

    `written` resolves once the result is committed, to the callbacks that must then be run.
    """

    queue: Queue
    size: int
    written: asyncio.Future[Sequence[FollowUp]]


class Inbox(commands.Cog):
    """Knows which game listens to which channel, and keeps a queue for each channel that has something waiting.

    A game calls `listen` when it begins in a channel, and for each stored game in its `take_up`. From then on its
    `Listener` gets every move in the order typed, even one that was typed while the bot was down.
    """

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        background: Background,
        outbox: Outbox,
        scheduler: Scheduler,
    ) -> None:
        self._client, self._db, self._background = client, db, background
        self._outbox, self._scheduler = outbox, scheduler
        self._catch_up = CatchUp(client, db, background, scheduler.places)
        self._channels: dict[int, _Channel] = {}
        self._by_guild: defaultdict[int, set[Place]] = defaultdict(set)
        # A game that has just ended may still have events waiting when another begins, so each has its own queue.
        self.queues: dict[tuple[int, Listener[Any]], Queue] = {}
        self._scheduled: list[Queue] | None = None  # None while no task is serving them

    # What a game calls

    def listen(self, place: Place, listener: Listener[Any]) -> bool:
        """Send a channel's messages to a game from now on. False if its server belongs to another process."""
        if (channel := self._channels.get(place.channel_id)) and channel.listener is listener:
            return True
        if is_ours := self._scheduler.serves(place.guild_id):
            self._channels[place.channel_id] = _Channel(place, listener)
            self._by_guild[place.guild_id].add(place)
        return is_ours

    def stop_listening(self, place: Place, listener: Listener[Any]) -> None:
        """Stop sending a channel's messages to a game, and clear the channel's clock."""
        if (channel := self._channels.get(place.channel_id)) and channel.listener is listener:
            del self._channels[place.channel_id]
            self._by_guild[place.guild_id].discard(place)
            self.set_clock(place, None)

    def set_clock(self, place: Place, at: float | None, dictionary: str = "") -> None:
        """Have a channel's game get a call of `time_up` at the time `at`, or with None cancel that call.

        The timer pauses while the bot cannot run a game in the channel, or the dictionary with the code `dictionary` is
        missing.
        """
        if at is None:
            self._scheduler.clear(place, f"turn {place.channel_id}")
        else:
            self._scheduler.set(self._deadline(place, at, dictionary))

    def take_up_clock(self, place: Place, at: float, dictionary: str = "") -> None:
        """At start-up, restore a channel's stored deadline, `at`.

        As soon as the channel can be played in, its game gets `time_up` and is told to start the turn's time afresh.
        """
        self._scheduler.take_up(self._deadline(place, at, dictionary))

    def _deadline(self, place: Place, at: float, dictionary: str) -> Deadline:
        """The scheduler's `Deadline` for a channel's turn, which puts a `TimeUp` in the channel's queue."""

        async def join_the_queue(lost: float) -> None:
            self.submit(place.channel_id, TimeUp(at, lost))

        return Deadline(f"turn {place.channel_id}", place, at, join_the_queue, dictionary)

    def submit(self, channel_id: int, event: Typed | Errand | TimeUp) -> None:
        """Add a move, a timeout or other work to a channel's queue, to be handled in the order submitted.

        Does nothing if no game listens there, or during shutdown. If the queue is full, the event is dropped, and the
        channel's history will be read for missed moves.
        """
        if self._background.is_closing or not (channel := self._channels.get(channel_id)):
            return
        if (queue := self._queue(channel)).is_full:
            self._catch_up.note_gap([queue.place], Lag.BEHIND)
        else:
            queue.events.append(event)
        self._schedule(queue)

    def is_behind(self, place: Place) -> bool:
        """True if a channel may have messages that its game has not been given yet."""
        return self._catch_up.is_behind(place)

    def excuse_waiting(self, place: Place, listener: Listener[Any]) -> None:
        """Mark the moves that are queued in a channel as excused, so that a mistake among them costs nothing."""
        if queue := self.queues.get((place.channel_id, listener)):
            queue.excuse_moves()

    def places(self) -> list[Place]:
        """Every channel that a game listens to."""
        return [channel.place for channel in self._channels.values()]

    def places_in(self, guild_id: int) -> list[Place]:
        """The channels of one server that a game listens to."""
        return list(self._by_guild.get(guild_id, ()))

    # Serving the queues

    def on_raw_message(self, message: RawMessage) -> None:
        """Offer a new message to the game that listens to its channel, and queue it if it is a move."""
        channel = self._channels.get(int(message["channel_id"]))
        if not channel or message.get("flags", 0) & EPHEMERAL:  # Discord sends us our private answers too
            return
        if move := channel.listener.move_in(channel.place, message):
            self.submit(channel.place.channel_id, move)

    def _queue(self, channel: _Channel) -> Queue:
        """The queue of a channel's events for its present game, which is made if there is none."""
        key = channel.place.channel_id, channel.listener
        if (queue := self.queues.get(key)) is None:
            queue = self.queues[key] = Queue(channel.place, channel.listener)
        return queue

    def _schedule(self, queue: Queue) -> None:
        """Arrange for a channel's next queued event to be handled, unless that is under way already.

        One task serves all the queues, which is cheaper than a task for each.
        """
        if queue.is_busy:
            return
        queue.is_busy = True
        if self._scheduled is None:
            self._scheduled = []
            self._background.run(self._serve())
        self._scheduled.append(queue)

    async def _serve(self) -> None:
        """Handle the next event of every queue that is waiting, over and over, until none is waiting.

        The moves of all the queues are sent to the database together, so that they share a commit.
        """
        try:
            while queues := self._scheduled:
                self._scheduled = []
                # All begin before any is awaited, so that their moves share a commit.
                batches = list(filter(None, map(self._begin_step, queues)))
                if batches:
                    await asyncio.wait(
                        [each.written for each in batches], return_when=asyncio.FIRST_COMPLETED
                    )
                for queue, size, written in batches:
                    step = self._take_step(queue, self._follow_up(queue, written), size)
                    if written.done():
                        await step
                    else:  # it missed that commit, as a job does that has to be run again
                        self._background.run(step)
        finally:
            self._scheduled = None

    def _begin_step(self, queue: Queue) -> _Batch | None:
        """Start handling a queue's next event, or reading its channel's missed messages if those come first.

        Moves go to the database at once, and are returned as a batch for the caller to await. Anything else may have to
        wait for Discord, so it gets a task of its own, and None is returned.
        """
        step: Awaitable[object]
        if self._catch_up.is_behind(queue.place) or not queue.events:
            step, events = self._catch_up.run(queue), 0
        elif isinstance(event := queue.events[0], Errand):
            step, events = event.run(), 1
        elif not isinstance(event, TimeUp):
            return self._judge_moves(queue)
        elif not event.has_looked and not event.lost:
            step, events = self._look_for_a_last_move(queue, event), 0
        else:
            lost = ALL_OF_IT if queue.is_stalled else event.lost
            step, events = queue.listener.time_up(queue.place, event.due, lost), 1
        self._background.run(self._take_step(queue, step, events))
        return None

    async def _take_step(self, queue: Queue, step: Awaitable[object], events: int) -> None:
        """Await `step`, the work on a queue's first `events` events, then remove those and go on to the next.

        After a WordplayError, such as a database failure, they are kept and tried again later. After any other error
        they are dropped, and it is logged.
        """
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
            del self.queues[queue.place.channel_id, queue.listener]

    def _stall(self, queue: Queue, error: WordplayError) -> None:
        """Keep a queue's events after the database has failed, have its channel told once, and try again later."""
        if not queue.is_stalled and queue.moves():
            queue.is_stalled = True
            log.warning("Holding the words of channel %d: %s", queue.place.channel_id, error)
            queue.listener.stalled(queue.place, error)
        self._background.later(queue, RETRY_SECONDS[0], lambda: self._schedule(queue))

    def _judge_moves(self, queue: Queue) -> _Batch:
        """Send the moves at the head of a queue to the database to be judged, and return the pending batch.

        Mistakes among them cost nothing if a database failure has held them up, or if the players have not been shown
        what to answer.
        """
        if queue.is_stalled or queue.listener.owes_a_prompt(queue.place):
            queue.excuse_moves()
        moves = queue.leading_moves()
        written = self._db.write(queue.listener.judge, queue.place, moves, now())
        return _Batch(queue, len(moves), asyncio.ensure_future(written))

    async def _follow_up(self, queue: Queue, written: Awaitable[Sequence[FollowUp]]) -> None:
        """Wait for a batch of moves to be committed, then run the callbacks that judging them returned.

        Those do the work in Discord, such as sending reactions.
        """
        follow_ups = await written
        queue.is_stalled = False
        for follow_up in follow_ups:
            follow_up()

    async def _look_for_a_last_move(self, queue: Queue, event: TimeUp) -> None:
        """Before a turn times out, read the history for moves that never reached us, and queue them ahead of it.

        If the player was told of their turn late, or the history cannot be read, `event` is marked so that the turn's
        time starts afresh. After READS_EXCUSED failed reads in a row, the history is no longer tried.
        """
        event.has_looked, place = True, queue.place
        if self._outbox.prompt_was_late(place):
            event.lost = ALL_OF_IT
        if (channel := self._channels.get(place.channel_id)) is None or channel.failed_reads >= READS_EXCUSED:
            return
        after = await self._db.read(queue.listener.judged_up_to, place.channel_id)
        backlog = await history.read_after(self._client, place, after)
        channel.failed_reads = channel.failed_reads + 1 if backlog.failed else 0
        if backlog.failed:
            event.lost = ALL_OF_IT
        queue.events.extendleft(reversed(queue.listener.missed_moves(place, backlog.messages)))

    # Falling behind, and catching up

    def note_fresh_session(self, shard_id: int | None = None) -> None:
        """Mark a shard's channels, or with None all, as having perhaps missed messages, after a new gateway session."""
        places = self.places() if shard_id is None else self._places_on(shard_id)
        self._catch_up.note_gap(places, Lag.MAYBE_BEHIND)

    def _places_on(self, shard_id: int) -> list[Place]:
        """The channels that a game listens to in the servers of one shard."""
        count = self._client.shard_count
        return [place for place in self.places() if shard_of(place.guild_id, count) == shard_id]

    def _catch_up_on(self, places: Iterable[Place]) -> None:
        """Schedule a read of the missed messages of each of `places` that may have any, with no event to prompt it."""

        async def take_turn(place: Place) -> None:
            channel = self._channels.get(place.channel_id)
            if channel and not (queue := self._queue(channel)).is_busy:  # a busy one catches up by itself
                queue.is_busy = True
                await self._take_step(queue, self._catch_up.run(queue), 0)

        self._catch_up.work_through(places, take_turn)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Read the missed messages of a shard's channels, in case discord.py dropped a late server's own event."""
        self._catch_up_on(self._places_on(shard_id))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_found(self, guild: discord.Guild) -> None:
        """Read the missed messages of a server's channels, now that Discord has told us about the server."""
        self._catch_up_on(self.places_in(guild.id))

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_lost(self, guild: discord.Guild) -> None:
        """Drop a server's unsent posts in an outage or on removal, and mark its channels to catch up if it returns."""
        places = self.places_in(guild.id)
        self._catch_up.note_gap(places, Lag.MAYBE_BEHIND)
        for place in places:
            self._outbox.drop(place)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Read a thread's missed messages when it changes: it may have been archived, and so unreadable, until now."""
        if channel := self._channels.get(event.thread_id):
            self._catch_up_on([channel.place])

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_permissions_change(self, _: object, changed: discord.Role | discord.Member) -> None:
        """Read the missed messages of a server's channels that we can view again, and mark those that we cannot."""
        places = self.places_in(changed.guild.id)
        self._catch_up_on(places)
        hidden = [place for place in places if not place.rights(self._client).see]
        self._catch_up.note_gap(hidden, Lag.BEHIND)
