"""What happens when a game's time runs out. A delay of ours must cost no one a life."""

from cogs.delivery.clock import now
from cogs.runtime.scheduler import ALL_OF_IT
from cogs.runtime.services import Services
from cogs.shiritori.live import history
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.queue import Queue, TimeUp
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.store.shiritori import channels, games

PROMPTS_REFUSED = 2  # in a row, after which a game is given up: each timeout would only bring another
READS_EXCUSED = 2  # failures in a row; after them the clock goes by the gateway alone


class TurnClock:
    """The two steps of a `TimeUp`."""

    def __init__(
        self, services: Services, referee: Referee, channels: GameChannels, announcer: Announcer
    ) -> None:
        self._client, self._db, self._outbox = services.client, services.db, services.outbox
        self._referee, self._channels, self._announcer = referee, channels, announcer

    async def look_for_a_last_word(self, queue: Queue, event: TimeUp) -> None:
        """The gateway may have gone quiet, so the history has the last say."""
        event.has_looked, place = True, queue.place
        if self._outbox.prompt_was_late(place):
            event.lost = ALL_OF_IT
        if (channel := self._channels.get(place.channel_id)) is None or channel.failed_reads >= READS_EXCUSED:
            return
        after = (await self._db.read(channels.judged, place.channel_id)).latest
        backlog = await history.read_after(
            self._client, place, after, self._channels.language_in(place.channel_id)
        )
        channel.failed_reads = channel.failed_reads + 1 if backlog.failed else 0
        if backlog.failed:
            event.lost = ALL_OF_IT
        queue.events.extendleft(reversed(backlog.words))

    async def call_time(self, queue: Queue, event: TimeUp) -> None:
        """Act on the deadline."""
        place, lost = queue.place, ALL_OF_IT if queue.is_stalled else event.lost
        if (channel := self._channels.get(place.channel_id)) and channel.refused_prompts >= PROMPTS_REFUSED:
            await self._db.write(Lifecycle(self._referee).abandon, place.channel_id, now())
            self._channels.track(place, None)
        elif report := await self._db.write(
            self._referee.check_clock, place.channel_id, event.due, now(), lost
        ):
            self._announcer.publish(report)
        else:  # a word came in time, or the deadline has moved a little
            self._channels.track(place, await self._db.write(games.live, place.channel_id))
