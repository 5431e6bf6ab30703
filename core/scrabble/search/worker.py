"""Running searches in a process of its own: in a thread it would hold the GIL against the referee."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from core.errors import WordplayError
from core.lexicon.library import Library
from core.settings import Settings

T = TypeVar("T")


@contextmanager
def budget(seconds: float) -> Iterator[None]:
    """In the worker, refuse a search that takes more of the processor's time than this, unless it is 0."""

    def stop(*_: object) -> None:
        raise WordplayError("That search is too large for me. Try it with fewer blanks.")

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _exit_with(bot: BaseProcess) -> None:
    wait([bot.sentinel])
    os._exit(0)


def _serve(settings: Settings, pipe: Connection) -> None:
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
    """The process died, or hung and was ended."""


class Worker:
    """One process, started on first use, and again after it has died or hung."""

    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, token="")
        self._running: tuple[BaseProcess, Connection] | None = None
        self._in_use = threading.Lock()  # a caller that is cancelled leaves its exchange running

    async def run(self, job: Callable[[Library], T], patience: float) -> T:
        """Call a function there. If it takes longer than `patience` seconds, the process is taken to have hung."""
        answer: T
        answer, error = await asyncio.to_thread(self._exchange, job, patience)
        if error:
            raise error
        return answer

    def _exchange(self, job: Callable[[Library], object], patience: float) -> Any:
        with self._in_use:
            if self._running is None or not self._running[0].is_alive():
                self._running = self._start()
            process, pipe = self._running
            watchdog = threading.Timer(patience, process.kill)
            watchdog.start()
            try:
                pipe.send(job)
                return pipe.recv()
            except (EOFError, OSError):
                self.close()
                return None, StoppedError("The search stopped unexpectedly. Try again.")
            finally:
                watchdog.cancel()

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._settings, theirs), daemon=True)
        process.start()
        theirs.close()
        return process, ours

    def close(self) -> None:
        """End the process at once, even in the middle of a search."""
        running, self._running = self._running, None
        if running:
            running[0].kill()
