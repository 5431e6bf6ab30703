"""Work that no event waits for: tasks that drain and end, and timers."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


async def within(seconds: float, request: Coroutine[Any, Any, T]) -> T:
    """Wait this long for a request to Discord, then raise TimeoutError and let it run on.

    Cancelling it is unsafe: if it is sitting out a global rate limit, discord.py never lifts that limit.
    """
    task = asyncio.create_task(request)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    if not (await asyncio.wait([task], timeout=seconds))[0]:
        raise TimeoutError
    return task.result()


class Background:
    """Keeps tasks from being collected, logs their failures, and lets shutdown wait for them."""

    def __init__(self) -> None:
        self.is_closing = False  # once it is, no new work should be taken on
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Start a task."""
        self._tasks.add(asyncio.create_task(self._see_through(work)))

    async def _see_through(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except Exception:
            log.exception("Background work failed")
        finally:
            self._tasks.discard(asyncio.current_task())

    def later(self, key: Hashable, seconds: float, action: Callable[[], None]) -> None:
        """Set the timer of this name, in place of any other. Once we are closing, none is set."""

        def fire() -> None:
            del self._timers[key]
            action()

        self.cancel(key)
        if not self.is_closing:
            self._timers[key] = asyncio.get_running_loop().call_later(seconds, fire)

    def is_set(self, key: Hashable) -> bool:
        """True while a timer is waiting."""
        return key in self._timers

    def cancel(self, key: Hashable) -> None:
        """Clear a timer."""
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def finish(self, seconds: float) -> None:
        """Give the tasks in flight, and those that they start, this long. Then stop everything."""
        loop = asyncio.get_running_loop()
        self.is_closing, deadline = True, loop.time() + seconds
        for key in list(self._timers):
            self.cancel(key)
        while self._tasks and loop.time() < deadline:
            await asyncio.wait(self._tasks, timeout=deadline - loop.time(), return_when="FIRST_COMPLETED")
        for task in self._tasks:
            task.cancel()
