"""Running searches in a process of its own: in a thread it would hold the GIL against the referee."""

import _thread
import asyncio
import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

import psutil

from core.errors import WordplayError
from core.lexicon.library import Library
from core.settings import Settings

T = TypeVar("T")

GLANCE_SECONDS = 0.1  # the least time between two checks of a budget
LOOK_SECONDS = 1.0  # between the watchdog's looks at the process
STALLED_LOOKS = 10
# Of the processor's time. It is more than the checks of a budget can use in that many looks.
PROGRESS_SECONDS = 0.02


@contextmanager
def budget(seconds: float) -> Iterator[None]:
    """Raise WordplayError in a block that uses more than `seconds` of the processor's time.

    With 0 there is no limit.

    It is for the search's process. A thread watches the time, since Windows has no timer for it. To break into the
    search, which runs on the main thread, it has Python call a signal's handler there. No signal is really sent:
    SIGABRT is merely one that every system has and that nothing else here handles.
    """
    ends_at, finished = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while (left := ends_at - time.process_time()) > 0:
            if finished.wait(max(left, GLANCE_SECONDS)):
                return
        _thread.interrupt_main(signal.SIGABRT)

    def refuse(*_: object) -> None:
        # The call may come late, when the search that it was meant for has finished or another has begun.
        if seconds and not finished.is_set() and time.process_time() >= ends_at:
            raise WordplayError("That search is too large for me. Try it with fewer blanks.")

    signal.signal(signal.SIGABRT, refuse)
    try:
        if seconds:
            threading.Thread(target=watch, daemon=True).start()
        yield
    finally:
        finished.set()


def has_hung(readings: Iterator[float], allowance: float) -> bool:
    """True if a job has hung, going by `readings` of its process's processor time, which go on while the job runs.

    A job that loops uses more than its `allowance` of seconds. One that is stopped or deadlocked uses next to none
    for STALLED_LOOKS readings in a row. One on a busy host does neither, however long it takes. Readings are counted
    in place of seconds, so a machine that sleeps in the middle of a job does not count against it.
    """
    first = at_last_progress = next(readings, 0.0)
    idle_looks = 0
    for used in readings:
        if used - at_last_progress >= PROGRESS_SECONDS:
            at_last_progress, idle_looks = used, 0
        else:
            idle_looks += 1
        if used - first > allowance or idle_looks >= STALLED_LOOKS:
            return True
    return False


def _kill_if_hung(process: BaseProcess, allowance: float, answered: threading.Event) -> None:
    """Watch the search's process until its job is `answered`, and kill it if it hangs.

    That breaks its pipe, which frees whoever is waiting on it.
    """

    def readings() -> Iterator[float]:
        # A process that has died needs no watching.
        with suppress(psutil.NoSuchProcess):
            while not answered.is_set():
                times = psutil.Process(process.pid).cpu_times()
                yield times.user + times.system
                answered.wait(LOOK_SECONDS)

    if has_hung(readings(), allowance):
        process.kill()


def _exit_with(bot: BaseProcess) -> None:
    """Wait until the bot's process ends, and then end this one, so that no search outlives the bot."""
    wait([bot.sentinel])
    os._exit(0)


def _serve(settings: Settings, pipe: Connection) -> None:
    """The search process's main loop: run each job from the pipe, and send back its answer or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # on a small machine, judging comes first
    threading.Thread(target=_exit_with, args=[multiprocessing.parent_process()], daemon=True).start()
    gc.set_threshold(100_000)  # a search makes no cycles, and looking for them would take a third of its time
    library = Library(settings)
    # After a MemoryError nothing here can be trusted, so the process ends, and another is started.
    with suppress(EOFError, ConnectionError, MemoryError):
        while True:
            job = pipe.recv()
            try:
                pipe.send((job(library), None))
            except MemoryError:
                raise
            except Exception as error:
                pipe.send((None, error))


class StoppedError(WordplayError):
    """Raised when the search's process died during a job, or hung and was ended."""


class Worker:
    """The process in which searches run, one at a time. It starts on first use, and again after it has died or hung."""

    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, token="")
        self._running: tuple[BaseProcess, Connection] | None = None
        self._in_use = threading.Lock()  # a caller that is cancelled leaves its exchange running

    async def run(self, job: Callable[[Library], T], allowance: float) -> T:
        """Call `job` with a `Library` in the search's process, and return its answer or raise its error.

        Raises StoppedError if the process dies, stalls, or uses over `allowance` seconds of the processor's time.
        """
        answer: T
        answer, error = await asyncio.to_thread(self._exchange, job, allowance)
        if error:
            raise error
        return answer

    def _exchange(self, job: Callable[[Library], object], allowance: float) -> Any:
        """Send a job to the process, starting that if need be, and block until it gives back (answer, error)."""
        with self._in_use:
            if self._running is None or not self._running[0].is_alive():
                self._running = self._start()
            process, pipe = self._running
            answered = threading.Event()
            threading.Thread(target=_kill_if_hung, args=(process, allowance, answered), daemon=True).start()
            try:
                pipe.send(job)
                return pipe.recv()
            except (EOFError, OSError):
                self.close()
                return None, StoppedError("The search stopped unexpectedly. Try again.")
            finally:
                answered.set()

    def _start(self) -> tuple[BaseProcess, Connection]:
        """Start the search's process, and return it with our end of the pipe to it."""
        context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._settings, theirs), daemon=True)
        process.start()
        theirs.close()
        return process, ours

    def close(self) -> None:
        """Kill the search's process at once, even in the middle of a search. The next job starts another."""
        running, self._running = self._running, None
        if running:
            running[0].kill()
