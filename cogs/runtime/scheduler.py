"""Every deadline, behind one timer. A deadline's clock stands still while its channel cannot be played in."""

import heapq
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import inf
from typing import NamedTuple

import discord

from cogs.delivery.background import Background
from cogs.delivery.clock import HOUR, now
from cogs.delivery.failures import is_final, log_failure, retry_seconds
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.runtime.places import Places, Readiness
from core.lexicon.library import Library

log = logging.getLogger(__name__)

AT_ONCE = 0.0  # as a deadline
ALL_OF_IT = inf  # as time lost, where we cannot say how much: the clock starts afresh
UNKNOWN_TIME = -inf  # as the moment at which a clock stopped, which makes the time lost ALL_OF_IT
MARGIN = 0.25  # seconds, for a move that was sent in time and is still on its way
LATE_SECONDS = 20  # a deadline that we notice this late passed while we were not watching
LOOK_AGAIN_SECONDS = 20  # at a place that no event will open; looking costs no request


class Deadline(NamedTuple):
    """An action to run at the time `at`. It is paused while no game can be played in the channel `place`.

    `action` gets the seconds for which it was paused, or ALL_OF_IT (infinity) if that is unknown, and sets any next
    deadline. It is also called as soon as a pause ends, even before `at`, so that it can give players that time back.
    If it raises, it is paused and tried again, unless Discord has refused it for good.
    """

    name: str
    place: Place
    at: float
    action: Callable[[float], Awaitable[None]]
    dictionary: str = ""
    is_chore: bool = False  # no player is waiting for it, so it can wait its turn


@dataclass(eq=False)
class _Clock:
    """A deadline's state in the scheduler. `held_since` is when it began to stand still, or None if it is running."""

    deadline: Deadline
    held_since: float | None = None
    failures: int = 0
    wakes_at: float | None = None
    ticket: int | None = None  # of its one live entry in the heap


class Scheduler:
    """Calls each `Deadline`'s action when it is due, and a game can be played in its channel.

    It keeps deadlines only in memory: each feature stores its own, and hands them to `take_up` at the start. It is our
    own code because no scheduling library stops a clock while a channel is out of reach, and reports the time lost.
    """

    def __init__(
        self, client: discord.Client, background: Background, outbox: Outbox, library: Library
    ) -> None:
        self._background, self.serves = background, library.settings.serves
        self.places = Places(client, outbox, library, on_change=self._review)
        self._clocks: defaultdict[int, dict[str, _Clock]] = defaultdict(dict)  # by server, then by name
        # By time and then by server, so that what falls due together in a server also arrives together.
        self._heap: list[tuple[float, int, int, _Clock]] = []
        self._latest_time = now()
        self._tickets, self._timer_ticket = count(), -1

    def __len__(self) -> int:
        return sum(map(len, self._clocks.values()))

    def take_up(self, deadline: Deadline) -> None:
        """At start-up, restore a stored deadline. Does nothing for a server that another process serves.

        Its action is called as soon as its channel can be played in, even if it is not due. It is passed ALL_OF_IT as
        the time spent paused, since we cannot tell how long players were kept waiting.
        """
        if self.serves(deadline.place.guild_id):
            self._clocks[deadline.place.guild_id][deadline.name] = _Clock(deadline, held_since=UNKNOWN_TIME)

    def set(self, deadline: Deadline) -> None:
        """Schedule a deadline, replacing any of that name in its server.

        A deadline pauses while its channel cannot be played in. If the old one has the same `at`, its pause carries
        over. Does nothing for a server that another process serves.
        """
        if not self.serves(deadline.place.guild_id):
            return
        clock = self._find(deadline.place, deadline.name)
        if clock and clock.deadline.at == deadline.at:
            clock.deadline = deadline
        else:
            self.clear(deadline.place, deadline.name)
            clock = self._clocks[deadline.place.guild_id][deadline.name] = _Clock(deadline)
        self._check(clock)

    def clear(self, place: Place, name: str) -> None:
        """Cancel the deadline of this name in the server of `place`, if there is one."""
        if clock := self._find(place, name):
            del self._clocks[place.guild_id][name]
            self._wake_at(clock, None)

    def drop(self, guild_id: int, channel_id: int | None = None) -> None:
        """Cancel all the deadlines of a server, or with `channel_id` those of one of its channels."""
        for name, clock in list(self._clocks.get(guild_id, {}).items()):
            if channel_id in (None, clock.deadline.place.channel_id):
                self.clear(clock.deadline.place, name)

    def _find(self, place: Place, name: str) -> _Clock | None:
        """The clock of the deadline with this name in the server of `place`, or None."""
        return self._clocks.get(place.guild_id, {}).get(name)

    def _review(self, guild_id: int) -> None:
        """Check each of a server's deadlines again, after a change in whether its channels can be played in."""
        for clock in self._clocks.get(guild_id, {}).values():
            self._check(clock)

    def _check(self, clock: _Clock) -> None:
        """Pause a deadline if its channel cannot be played in, or else set when to look at it next.

        That is when it is due, or at once if it has been paused or Discord must be asked about its channel.
        """
        readiness = self.places.readiness(clock.deadline.place, clock.deadline.dictionary)
        if readiness is Readiness.SHUT:
            self._hold(clock, None)
        elif readiness is Readiness.FAILING:
            self._hold(clock, now() + LOOK_AGAIN_SECONDS)
        elif readiness is Readiness.UNKNOWN or clock.held_since is not None:
            self._wake_at(clock, AT_ONCE)
        else:
            self._wake_at(clock, clock.deadline.at + MARGIN)

    def _hold(self, clock: _Clock, until: float | None) -> None:
        """Pause a deadline, and look at it again at the time `until`, or with None only when its server changes."""
        if clock.held_since is None:
            clock.held_since = min(now(), clock.deadline.at)
        self._wake_at(clock, until)

    def _wake_at(self, clock: _Clock, at: float | None) -> None:
        """Set when the scheduler next looks at a deadline, or with None that it need not.

        A heap cannot drop an entry from its middle, so the old entry stays. It is skipped later, because its `ticket`
        number is no longer the clock's.
        """
        if at == clock.wakes_at:
            return
        clock.wakes_at, clock.ticket = at, None
        if at is not None:
            clock.ticket = next(self._tickets)
            heapq.heappush(self._heap, (at, clock.deadline.place.guild_id, clock.ticket, clock))
        self._wind()

    def _wind(self) -> None:
        """Set the timer for the earliest clock. It runs for an hour at most, in case the host's clock is changed."""
        while self._heap and self._heap[0][2] != self._heap[0][3].ticket:
            heapq.heappop(self._heap)
        if not self._heap:
            self._background.cancel(self)
        elif self._heap[0][2] != self._timer_ticket:
            at, _, self._timer_ticket, _ = self._heap[0]
            self._latest_time = max(self._latest_time, time := now())
            self._background.later(self, min(max(at - time, 0), HOUR), self._fire)

    def _fire(self) -> None:
        """Handle the scheduler's one timer: start work on each deadline whose time has come, and set it again."""
        if now() < self._latest_time - LATE_SECONDS:
            self._start_afresh()
        self._timer_ticket = -1
        while self._heap and self._heap[0][0] <= now() + MARGIN / 2:
            _, guild_id, ticket, clock = heapq.heappop(self._heap)
            if ticket != clock.ticket:
                continue
            clock.wakes_at = None
            if clock.deadline.is_chore:
                self._background.chore((guild_id, clock.deadline.name), partial(self._attend, clock))
            else:
                self._background.run(self._attend(clock))
        self._wind()

    def _start_afresh(self) -> None:
        """Treat every deadline as paused for an unknown time, so that each one's action is called to set it anew.

        This is for when the host's clock has been put back, which makes them all wrong.
        """
        self._latest_time = now()
        for clocks in self._clocks.values():
            for clock in clocks.values():
                clock.held_since = UNKNOWN_TIME
                self._check(clock)

    async def _attend(self, clock: _Clock) -> None:
        """Run a woken deadline's action if it is due and its channel is ready, or else plan the next look at it.

        An action that raises is tried again later, unless Discord has refused it for good.
        """
        name, place, at, _, dictionary, _ = clock.deadline
        try:
            if self.places.readiness(place, dictionary) is Readiness.UNKNOWN:
                await self.places.look_up(place)
        except REQUEST_ERRORS as error:
            if self._find(place, name) is clock:
                self._fail(clock, error)
            return
        if self._find(place, name) is not clock:
            return
        is_due = clock.held_since is not None or now() >= at
        if not is_due or self.places.readiness(place, dictionary) is not Readiness.OPEN:
            self._check(clock)
            return
        lost = ALL_OF_IT if now() > at + LATE_SECONDS else 0
        self.clear(place, name)
        try:
            await clock.deadline.action(lost if clock.held_since is None else now() - clock.held_since)
        except Exception as error:
            if is_final(error):
                log_failure(log, f"Gave up on {name}", error)
                return
            current = self._clocks[place.guild_id].setdefault(name, clock)  # the action may have set another
            current.failures = clock.failures
            self._fail(current, error)

    def _fail(self, clock: _Clock, error: Exception) -> None:
        """Pause a deadline until its next retry, after its action or the fetch of its channel has raised `error`.

        Only the first failure in a row is logged.
        """
        if not clock.failures:  # one line for a whole outage
            log_failure(log, f"Will try again with {clock.deadline.name}", error)
        self._hold(clock, now() + retry_seconds(clock.failures))
        clock.failures += 1
