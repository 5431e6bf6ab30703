"""Running the solver in a process of its own: in a thread it would hold the GIL against the referee."""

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
from functools import cache, partial
from multiprocessing.connection import Connection
from typing import Any, Concatenate, ParamSpec, TypeVar

from core.errors import WordplayError
from core.lexicon.library import Library
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAITING = 20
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


def _solve(settings: Settings, scope: Scope, question: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    return question(Solver(_library(settings), scope), *args, **kwargs)


class SearchWorker:
    """One process, started on first use and again if it dies."""

    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, token="")
        self._running: tuple[ProcessPoolExecutor, Connection] | None = None
        self._waiting = 0

    def _pool(self) -> ProcessPoolExecutor:
        if self._running is None:
            context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
            theirs, ours = context.Pipe(duplex=False)
            self._running = ProcessPoolExecutor(1, context, _prepare, (theirs,)), ours
        return self._running[0]

    async def ask(
        self, scope: Scope, question: Callable[Concatenate[Solver, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Call a method of `Solver` there."""
        if self._waiting >= MAX_WAITING:
            raise WordplayError("I have too many searches waiting. Try again in a moment.")
        self._waiting += 1
        try:
            job = partial(_solve, self._settings, scope, question, *args, **kwargs)
            return await asyncio.wrap_future(self._pool().submit(job))
        except BrokenProcessPool:
            self.close()
            raise WordplayError("The search stopped unexpectedly. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """End the process at once, even in the middle of a search."""
        if self._running:
            (pool, lifeline), self._running = self._running, None
            lifeline.close()
            pool.shutdown(wait=False)
