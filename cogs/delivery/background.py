"""Work that no event waits for: tasks that drain and end, timers, and chores.

A chore is work that is merely scheduled, such as a daily post, a hub's edit, a sweep or catching up. A thousand
servers can fall due at once, so chores wait in one line and start a few at a time. Their requests also give way to
players' requests, in `pacer.py`.
"""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from cogs.delivery.failures import log_failure

T = TypeVar("T")
Chore = Callable[[], Awaitable[object]]
log = logging.getLogger(__name__)

CHORES_AT_ONCE = 12  # enough to use Discord's limit when a request takes a quarter of a second
SLOW_SECONDS = 20  # after which a chore runs on by itself, so that a few that hang cannot stop the rest
_SLOW = "slow chore"  # names its timer
in_a_chore = ContextVar("in_a_chore", default=False)


async def within(seconds: float, request: Coroutine[Any, Any, T]) -> T:
    """Return the result of a request to Discord, or after `seconds` raise TimeoutError and leave it running.

    Cancelling it is unsafe: if it is sitting out a global rate limit, discord.py never lifts that limit.
    """
    task = asyncio.create_task(request)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    if not (await asyncio.wait([task], timeout=seconds))[0]:
        raise TimeoutError
    return task.result()


class Background:
    """Runs tasks, named timers and chores (scheduled work, a few at a time).

    It keeps tasks from being garbage-collected, logs their failures, and lets shutdown wait for them.
    """

    def __init__(self) -> None:
        self.is_closing = False  # once it is, no new work should be taken on
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._chores = OrderedDict[Hashable, Chore]()
        # The chores under way, each with any that was asked for under its key meanwhile.
        self._under_way: dict[Hashable, Chore | None] = {}
        self._in_a_slot: set[Hashable] = set()  # those of them that are not yet slow

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Start `work` as a background task at once.

        Its requests to Discord get normal priority, even if low-priority work has started it.
        """
        self._tasks.add(asyncio.create_task(self._see_through(work)))

    async def _see_through(self, work: Coroutine[Any, Any, None]) -> None:
        """Await a task's work, log any exception, and drop the task from those that shutdown waits for."""
        in_a_chore.set(False)
        try:
            await work
        except Exception as error:
            log_failure(log, "Background work failed", error)
        finally:
            self._tasks.discard(asyncio.current_task())

    def chore(self, key: Hashable, work: Chore, *, first: bool = False) -> None:
        """Queue `work` as a chore: low-priority work, of which CHORES_AT_ONCE run at a time. `first` jumps the queue.

        It replaces any chore that waits under the same `key`. If one with that key is running, it waits for that to
        end.
        """
        if key in self._under_way:
            self._under_way[key] = work
            return
        self._chores[key] = work
        if first:
            self._chores.move_to_end(key, last=False)
        self._start_chores()

    def _start_chores(self) -> None:
        """Start queued low-priority jobs until CHORES_AT_ONCE are running. During shutdown, start none.

        A job that has run for over SLOW_SECONDS no longer counts toward that limit.
        """
        while self._chores and len(self._in_a_slot) < CHORES_AT_ONCE and not self.is_closing:
            key, work = self._chores.popitem(last=False)
            self._under_way[key] = None
            self._in_a_slot.add(key)
            self.later((_SLOW, key), SLOW_SECONDS, partial(self._free_slot, key))
            self.run(self._do_chore(key, work))

    async def _do_chore(self, key: Hashable, work: Chore) -> None:
        """Run `work` at low priority, then queue any job that was asked for under the same `key` meanwhile."""
        in_a_chore.set(True)
        try:
            await work()
        finally:
            if again := self._under_way.pop(key):
                self._chores[key] = again
            self._free_slot(key)

    def _free_slot(self, key: Hashable) -> None:
        """Stop counting the low-priority job `key` among those that are running, and start the next in the queue.

        This is called when the job ends, or has run for too long.
        """
        self.cancel((_SLOW, key))
        self._in_a_slot.discard(key)
        self._start_chores()

    def later(self, key: Hashable, seconds: float, action: Callable[[], None]) -> None:
        """Call `action` after `seconds`, replacing any timer with the same `key`. During shutdown no timer is set."""

        def fire() -> None:
            del self._timers[key]
            action()

        self.cancel(key)
        if not self.is_closing:
            self._timers[key] = asyncio.get_running_loop().call_later(seconds, fire)

    def chore_later(self, key: Hashable, seconds: float, work: Chore) -> None:
        """After `seconds`, queue `work` as a low-priority `chore`. This replaces any timer with the same `key`."""
        self.later(key, seconds, lambda: self.chore(key, work))

    def is_set(self, key: Hashable) -> bool:
        """True if a timer with this `key` has been set and has not yet fired."""
        return key in self._timers

    def cancel(self, key: Hashable) -> None:
        """Cancel the timer with this `key`, if there is one."""
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def finish(self, seconds: float) -> None:
        """Shut down: cancel the timers, wait up to `seconds` for the running tasks, and cancel those that remain.

        Queued chores never start. The bot's next start finds their work in the database.
        """
        loop = asyncio.get_running_loop()
        self.is_closing, deadline = True, loop.time() + seconds
        for key in list(self._timers):
            self.cancel(key)
        while self._tasks and loop.time() < deadline:
            await asyncio.wait(self._tasks, timeout=deadline - loop.time(), return_when="FIRST_COMPLETED")
        for task in self._tasks:
            task.cancel()
