"""The search as a service: one question at a time, the bot's own first, and then each member's in turn."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.players import COMPUTER
from core.scrabble.search import graph_files
from core.scrabble.search.solver import Scope, Solver
from core.scrabble.search.worker import Worker

P = ParamSpec("P")
T = TypeVar("T")

CHORES = -1  # asks like a member, for work that no one is waiting on
MAX_WAITING, MAX_WAITING_EACH = 100, 10
ANSWERS_KEPT = 100_000  # rows of recent answers, so that turning a page costs no search


def _solve(scope: Scope, question: Callable[..., T], args: tuple[Any, ...], library: Library) -> T:
    return question(Solver(library, scope), *args)


def _build_graph(scope: Scope, library: Library) -> None:
    graph_files.build(scope.graph(library), library.settings.graphs_dir)


class FairQueue:
    """Gives one turn at a time: to the computer if it is waiting, or else to whoever has had the fewest."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, asyncio.Future[None]]] = []
        self._served: Counter[int] = Counter()  # since the queue was last empty
        self._is_busy = False

    @asynccontextmanager
    async def turn(self, asker: int) -> AsyncIterator[None]:
        """Wait for a turn, and hold it."""
        own = sum(each == asker for each, _ in self._waiting)
        if asker != COMPUTER and (own >= MAX_WAITING_EACH or len(self._waiting) >= MAX_WAITING):
            raise WordplayError("I have too many searches waiting. Try again in a moment.")
        called = asyncio.get_running_loop().create_future()
        self._waiting.append((asker, called))
        if not self._is_busy:
            self._call_next()
        try:
            await asyncio.shield(called)
            yield
        finally:
            if called.done():
                self._call_next()
            else:
                self._waiting.remove((asker, called))

    def _call_next(self) -> None:
        self._is_busy = bool(self._waiting)
        if not self._waiting:
            self._served.clear()
            return
        asker, called = min(self._waiting, key=lambda each: (each[0] != COMPUTER, self._served[each[0]]))
        self._waiting.remove((asker, called))
        self._served[asker] += 1
        called.set_result(None)


class SearchService:
    """Answers `Solver`'s questions in another process."""

    def __init__(self, library: Library) -> None:
        self._library, self._queue = library, FairQueue()
        # A graph is built in a process of its own, which holds up no search, and takes its memory with it.
        self._worker, self._builder = Worker(library.settings), Worker(library.settings)
        self._building, self._built = asyncio.Lock(), set[Path]()
        self._answers: dict[Hashable, Any] = {}

    async def prepare(self, scope: Scope) -> None:
        """See that a scope's word graph is on disk."""
        path = scope.graph(self._library).path(self._library.settings.graphs_dir)
        if path.exists() or path in self._built:  # if it was built and is not there, the folder is read-only
            return
        async with self._building:
            if not path.exists():
                try:
                    await self._builder.run(partial(_build_graph, scope))
                finally:
                    self._builder.close()
                self._built.add(path)

    async def ask(
        self,
        asker: int,
        scope: Scope,
        question: Callable[Concatenate[Solver, P], T],
        *args: P.args,
        **_: P.kwargs,
    ) -> T:
        """Call a method of `Solver`, on behalf of a member or the computer."""
        key = (scope, scope.graph(self._library).lexicon.version, question, args)
        if key not in self._answers:
            await self.prepare(scope)
            async with self._queue.turn(asker):
                if key not in self._answers:  # it may have been asked twice
                    answer = await self._worker.run(partial(_solve, scope, question, args))
                    self._keep(key, answer)
                    return answer
        return cast(T, self._answers[key])

    async def run(self, asker: int, scopes: Iterable[Scope], job: Callable[[Library], T]) -> T:
        """Do a longer job that makes solvers of its own, for these scopes."""
        for scope in scopes:
            await self.prepare(scope)
        async with self._queue.turn(asker):
            return await self._worker.run(job)

    def _keep(self, key: Hashable, answer: object) -> None:
        if isinstance(answer, list):  # only lists are paged
            self._answers[key] = answer
            while (
                len(self._answers) > 1
                and sum(len(each) + 100 for each in self._answers.values()) > ANSWERS_KEPT
            ):
                del self._answers[next(iter(self._answers))]

    def close(self) -> None:
        """End the processes at once."""
        self._worker.close()
        self._builder.close()
