"""One channel's events, judged one at a time and in order. An event leaves only once it is on disk."""

import logging
from collections import Counter, deque
from collections.abc import Awaitable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from cogs.common.feature import now
from cogs.delivery.outbox import Post
from cogs.delivery.permissions import Place
from cogs.shiritori.live import history
from cogs.shiritori.text import status
from core.errors import WordplayError
from core.rules.shiritori.state import Verdict
from core.shiritori.referee import Report, Said
from core.store import channels, games

if TYPE_CHECKING:
    from cogs.client import WordplayBot

log = logging.getLogger(__name__)

BATCH = 64  # words in one job, so that a flood in one channel cannot hold up the others
RETRY_SECONDS = 10


class Tampering(NamedTuple):
    """Messages were deleted, or one was edited and may still hold a word."""

    message_ids: frozenset[int]
    now_reads: str | None = None


class Deadline:
    """The game's clock has run out. `excused` is None until we have looked for a last-moment word."""

    excused: bool | None = None


class CaughtUp(NamedTuple):
    """Follows the last of the words that were missed."""

    backlog: history.Backlog


class Seen(NamedTuple):
    """A chat message, up to which nothing was missed."""

    message_id: int


Event: TypeAlias = Said | Seen | Tampering | Deadline | CaughtUp


def _forgiven(said: Said) -> Said:
    return said._replace(attempt=said.attempt._replace(forgiven=True))


class Inbox:
    """It exists only while it has events."""

    def __init__(self, bot: "WordplayBot", place: Place) -> None:
        self._bot, self._desk, self._place = bot, bot.desk, place
        self._events: deque[Event] = deque()
        self._busy = self._stalled = False
        self._missed: set[int] = set()
        self._missed_verdicts: Counter[Verdict] = Counter()

    def add(self, event: Event) -> None:
        """Queue an event. With too many waiting, the channel's history has to stand in for the queue."""
        if len(self._events) - len(self._missed) < history.CAP:
            self._events.append(event)
        else:
            self._desk.fall_behind([self._place])
        self._wake()

    def _wake(self) -> None:
        if not self._busy:
            self._busy = True
            self._desk.call_up(self)

    async def catch_up(self) -> None:
        """Read what the channel missed, unless the inbox is at work and will see to that itself."""
        if not self._busy and not self._missed:
            self._busy = True
            await self._take_step(self._queue_backlog(), 0)

    def begin_step(self) -> Awaitable[None] | None:
        """Hand words to the database now, and return what the desk must await to act on the verdicts.

        Any other step may have to wait for Discord, so it gets a task of its own.
        """
        step: Awaitable[None]
        if self._must_catch_up or not self._events:
            step, events = self._queue_backlog(), 0
        elif isinstance(event := self._events[0], Said):
            return self._judge_words()
        elif isinstance(event, Seen):
            step, events = self._bot.db.write(self._bot.referee.note_seen, self._place.channel_id, *event), 1
        elif isinstance(event, Tampering):
            step, events = self._note_tampering(event), 1
        elif isinstance(event, CaughtUp):
            step, events = self._finish_catch_up(event.backlog), 1
        elif event.excused is None and self._desk.outbox.can_speak(self._place):
            step, events = self._look_for_a_last_word(event), 0
        else:
            step, events = self._check_clock(bool(event.excused)), 1
        self._bot.background.run(self._take_step(step, events))
        return None

    @property
    def _must_catch_up(self) -> bool:
        return self._place.channel_id in self._desk.behind and not self._missed

    async def _take_step(self, step: Awaitable[None], events: int) -> None:
        """See a step through, drop the events that it dealt with, and go on to the next."""
        try:
            await step
        except WordplayError as error:
            self._busy = False
            self._stall(error)
            return
        except Exception:  # a fault of ours: trying again would block the channel for good
            log.exception("Dropped an event in channel %d", self._place.channel_id)
            self._desk.behind.pop(self._place.channel_id, None)
        for _ in range(events):
            self._events.popleft()
        self._busy = False
        if self._events or self._must_catch_up:
            self._wake()
        else:
            self._bot.background.cancel(self)
            del self._desk.inboxes[self._place.channel_id]

    def _stall(self, error: WordplayError) -> None:
        """Keep the events, tell the channel once, and try again later."""
        if not self._stalled and any(isinstance(event, Said) for event in self._events):
            self._stalled = True
            log.warning("Holding the words of channel %d: %s", self._place.channel_id, error)
            self._desk.outbox.post(self._place, Post(status.stalled(error)))
        self._bot.background.later(self, RETRY_SECONDS, self._wake)

    def _leading_words(self) -> Iterator[Said]:
        for event in self._events:
            if not isinstance(event, Said):
                return
            yield event

    def _forgive_waiting(self) -> None:
        self._events = deque(_forgiven(each) if isinstance(each, Said) else each for each in self._events)

    def _judge_words(self) -> Awaitable[None]:
        if self._stalled:  # they were typed with no verdicts to go by
            self._forgive_waiting()
        batch = list(islice(self._leading_words(), BATCH))
        written = self._bot.db.write(self._bot.referee.judge, self._place.channel_id, batch, now())
        return self._take_step(self._announce(written), len(batch))

    async def _announce(self, written: Awaitable[list[Report]]) -> None:
        reports = await written
        self._stalled = False
        for report in reports:
            if report.message_id in self._missed:
                self._missed_verdicts[report.rulings[0].verdict] += 1
                self._desk.follow(self._place, report.live)
                self._desk.announcer.announce_late(report)
            else:
                self._desk.take(report)

    async def _note_tampering(self, event: Tampering) -> None:
        if match := await self._bot.db.write(
            self._bot.referee.note_tampering, self._place.channel_id, *event
        ):
            self._desk.outbox.post(self._place, Post(status.tampered(match)))

    async def _queue_backlog(self) -> None:
        """Put the words that only the history has among those that the gateway has delivered."""
        bot, place = self._bot, self._place
        after = (await bot.db.read(channels.judged, place.channel_id)).latest
        cache_can_tell = self._desk.behind.pop(place.channel_id, False)
        backlog = history.Backlog([])
        if not cache_can_tell or history.may_have_news(bot, place, after):
            backlog = await history.read_after(bot, place, after)

        held = {each.message_id: each for each in self._events if isinstance(each, Said)}
        missed = [each for each in backlog.words if each.message_id not in held]
        last_missed = missed[-1].message_id if missed else 0
        early = [held.pop(each) for each in list(held) if each < last_missed]
        later = [each for each in self._events if not isinstance(each, Said) or each.message_id in held]
        backlog = backlog._replace(words=[], read_to=min([backlog.read_to, *(each - 1 for each in held)]))
        self._missed = {each.message_id for each in missed}
        self._events = deque([*map(_forgiven, sorted(missed + early)), CaughtUp(backlog), *later])

    async def _finish_catch_up(self, backlog: history.Backlog) -> None:
        bot, place = self._bot, self._place
        match = await bot.db.write(bot.referee.resume, place.channel_id, backlog.read_to, now())
        verdicts, self._missed_verdicts, self._missed = self._missed_verdicts, Counter(), set()
        if backlog.capped or backlog.failed or verdicts[Verdict.ACCEPTED] < verdicts.total():
            self._forgive_waiting()  # their players may have been following a word that did not count
        self._desk.follow(place, match)
        if match:
            self._desk.announcer.caught_up(match, verdicts, backlog)

    async def _look_for_a_last_word(self, deadline: Deadline) -> None:
        """A gateway that has gone quiet must cost no one a life, so the history has the last say."""
        bot, place = self._bot, self._place
        deadline.excused = self._desk.outbox.prompt_was_late(place)
        after = (await bot.db.read(channels.judged, place.channel_id)).latest
        backlog = await history.read_after(bot, place, after)
        deadline.excused |= backlog.failed
        self._events.extendleft(reversed(backlog.words))

    async def _check_clock(self, excused: bool) -> None:
        bot, place = self._bot, self._place
        if not self._desk.outbox.can_speak(place):
            self._desk.pause_clock(place)
        elif report := await bot.db.write(
            bot.referee.check_clock, place.channel_id, now(), excused or self._stalled
        ):
            self._desk.take(report)
        else:  # a word came in time, or the timer was early
            self._desk.follow(place, await bot.db.write(games.live, place.channel_id))
