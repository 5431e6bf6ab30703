"""Running searches in a process of its own: in a thread it would hold the GIL against the referee."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from functools import cache
from multiprocessing.connection import Connection
from typing import TypeVar

from core.errors import WordplayError
from core.lexicon.library import Library
from core.settings import Settings

T = TypeVar("T")

_library = cache(Library)


def _prepare(lifeline: Connection) -> None:
    def exit_with_the_bot() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # returns when the bot closes its end, or is killed
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # on a small machine, judging comes first
    threading.Thread(target=exit_with_the_bot, daemon=True).start()


def _run(settings: Settings, job: Callable[[Library], T]) -> T:
    return job(_library(settings))


class Worker:
    """One process, started on first use and again if it dies."""

    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, token="")
        self._running: tuple[ProcessPoolExecutor, Connection] | None = None

    def _pool(self) -> ProcessPoolExecutor:
        if self._running is None:
            context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
            theirs, ours = context.Pipe(duplex=False)
            self._running = ProcessPoolExecutor(1, context, _prepare, (theirs,)), ours
        return self._running[0]

    async def run(self, job: Callable[[Library], T]) -> T:
        """Call a function there."""
        try:
            return await asyncio.wrap_future(self._pool().submit(_run, self._settings, job))
        except BrokenProcessPool:
            self.close()
            raise WordplayError("The search stopped unexpectedly. Try again.") from None

    def close(self) -> None:
        """End the process at once, even in the middle of a search."""
        if self._running:
            (pool, lifeline), self._running = self._running, None
            lifeline.close()
            pool.shutdown(wait=False)
