"""What happens when a game's time runs out. A delay of ours must cost no one a life."""

import discord

from cogs.delivery.clocks import now
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import Place
from cogs.shiritori.live import history
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.queue import Deadline, Queue
from core.shiritori.referee import LATE_SECONDS, Referee
from core.store import channels, games
from core.store.database import Database

PAUSE_SECONDS = LATE_SECONDS + 10  # so the referee starts the clock afresh
READS_EXCUSED = 2  # failures in a row; after them the clock goes by the gateway alone


class TurnClock:
    """The two steps of a `Deadline`."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        outbox: Outbox,
        referee: Referee,
        channels: GameChannels,
        announcer: Announcer,
    ) -> None:
        self._client, self._db, self._outbox = client, db, outbox
        self._referee, self._channels, self._announcer = referee, channels, announcer

    def _can_play(self, place: Place) -> bool:
        """False while we cannot prompt the players, or they cannot answer."""
        channel = self._channels.get(place.channel_id)
        # A thread that is archived as well as locked has left the cache, so its events have to tell.
        is_locked = getattr(place.cached(self._client), "locked", channel and channel.is_locked)
        return self._outbox.can_speak(place) and not is_locked

    async def look_for_a_last_word(self, queue: Queue, deadline: Deadline) -> None:
        """The gateway may have gone quiet, so the history has the last say."""
        deadline.has_looked = True
        place, channel = queue.place, self._channels.get(queue.place.channel_id)
        if channel is None or not self._can_play(place):
            return
        deadline.excused = self._outbox.prompt_was_late(place)
        if channel.failed_reads >= READS_EXCUSED:
            return
        after = (await self._db.read(channels.judged, place.channel_id)).latest
        backlog = await history.read_after(self._client, place, after)
        channel.failed_reads = channel.failed_reads + 1 if backlog.failed else 0
        deadline.excused |= backlog.failed
        queue.events.extendleft(reversed(backlog.words))

    async def call_time(self, queue: Queue, deadline: Deadline) -> None:
        """Act on the deadline, or hold the clock while we cannot tell the players whose turn it is."""
        place, excused = queue.place, deadline.excused or queue.is_stalled
        if not self._can_play(place):
            self._channels.set_clock(place, now() + PAUSE_SECONDS)
        elif report := await self._db.write(self._referee.check_clock, place.channel_id, now(), excused):
            self._announcer.publish(report)
        else:  # a word came in time, or the timer was early
            self._channels.track(place, await self._db.write(games.live, place.channel_id))
