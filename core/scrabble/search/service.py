"""Running word and move searches in another process, so that the bot stays responsive.

Searches run one at a time: the computer player's first, and then each member's in turn.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache

from core.errors import WordplayError
from core.files import read_cache
from core.lexicon.library import Library
from core.rules.players import COMPUTER
from core.scrabble.search import graph_files
from core.scrabble.search.anagrams import Batch
from core.scrabble.search.solver import Scope, Solver
from core.scrabble.search.worker import StoppedError, Worker, budget

P = ParamSpec("P")
T = TypeVar("T")

CHORES = -1  # asks like a member, for work that no one is waiting on
MAX_WAITING, MAX_WAITING_EACH = 100, 10
ROWS_KEPT = 100_000  # of recent lists, so that turning a page costs no search
BUDGET_SECONDS = 1.2  # of the processor's time, for one turn of a member's
# Of the processor's time too: a search, or the building of a graph, that uses more is taken to be looping.
HUNG_SECONDS, BUILD_SECONDS = 10, 900


def _solve(
    scope: Scope, question: Callable[..., T], args: Any, options: Any, seconds: float, library: Library
) -> T:
    """Call the `Solver` method `question` in the search's process, within `seconds` of processor time unless 0."""
    solver = Solver(library, scope)
    with budget(seconds):
        return question(solver, *args, **options)


def _build_graph(scope: Scope, library: Library) -> None:
    """Build the word graph that searches in this `Scope` use, and write it to disk. It runs in another process."""
    graph_files.build(scope.graph(library), library.settings.graphs_dir)


class FairQueue:
    """A lock on the search's process that is fair between askers.

    The computer player goes first if it is waiting, and otherwise whoever has had the fewest turns.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[int, asyncio.Future[None]]] = []
        self._served: Counter[int] = Counter()  # since the queue was last empty
        self._is_busy = False

    @asynccontextmanager
    async def turn(self, asker: int) -> AsyncIterator[None]:
        """Wait for `asker`'s turn to use the search's process, and hold it until the `async with` block ends.

        `asker` is a member's id, COMPUTER for the computer player, or CHORES for background work. Raises WordplayError
        if too many searches are waiting, in all or of theirs, though the computer is never refused.
        """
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
        """Give the turn to the next asker who is waiting, or mark the queue as idle if there is none."""
        self._is_busy = bool(self._waiting)
        if not self._waiting:
            self._served.clear()
            return
        asker, called = min(self._waiting, key=lambda each: (each[0] != COMPUTER, self._served[each[0]]))
        self._waiting.remove((asker, called))
        self._served[asker] += 1
        called.set_result(None)


class SearchService:
    """Runs `Solver`'s searches in another process, one at a time, and builds the word graphs that they need.

    No process starts until the first search or build.
    """

    def __init__(self, library: Library) -> None:
        self._library, self._queue = library, FairQueue()
        # A graph is built in a process of its own, which holds up no search, and takes its memory with it.
        self._worker, self._builder = Worker(library.settings), Worker(library.settings)
        self._building = asyncio.Lock()
        self._seen_to: set[Path] = set()  # graphs that have been checked or built
        self._lists = LRUCache[Hashable, list[Any]](
            ROWS_KEPT, getsizeof=lambda rows: min(len(rows) + 100, ROWS_KEPT)
        )

    async def prepare(self, scope: Scope) -> bool:
        """Build the word graph for a `Scope`'s tiles and dictionary, unless it is on disk already.

        Returns False if it could not be written to disk.
        """
        path = scope.graph(self._library).path(self._library.settings.graphs_dir)
        if path not in self._seen_to and not await asyncio.to_thread(read_cache, path):
            async with self._building:
                if not await asyncio.to_thread(read_cache, path):  # it may have been built while we waited
                    try:
                        await self._builder.run(partial(_build_graph, scope), BUILD_SECONDS)
                    finally:
                        self._builder.close()
        self._seen_to.add(path)
        return path.exists()

    async def run(self, asker: int, scopes: Iterable[Scope], job: Callable[[Library], T]) -> T:
        """Wait for `asker`'s turn, call `job` with a `Library` in the search's process, and return its answer.

        The word graphs of `scopes` are built first. Raises WordplayError if too many searches are waiting, and
        StoppedError if the process dies or hangs, in which case the computer's job gets a second try first.
        """
        are_built = [await self.prepare(scope) for scope in scopes]
        async with self._queue.turn(asker):
            try:
                return await self._worker.run(job, HUNG_SECONDS if all(are_built) else BUILD_SECONDS)
            except StoppedError:
                if asker != COMPUTER:
                    raise
            # A match cannot go on without this move, so it is tried again, with time for a slow machine.
            return await self._worker.run(job, 6 * HUNG_SECONDS)

    async def ask(
        self,
        asker: int,
        scope: Scope,
        question: Callable[Concatenate[Solver, P], T],
        *args: P.args,
        **options: P.kwargs,
    ) -> T:
        """Call `question`, a method of `Solver`, in the search's process with these arguments, and return its answer.

        `scope` has the tiles and words to use. `asker` is whose turn in the queue it takes: a member's id, COMPUTER for
        the computer player, or CHORES for background work. Raises WordplayError if the queue is full, or a search that
        is not the computer's runs out of time.
        """
        seconds = 0 if asker == COMPUTER else BUDGET_SECONDS  # its move must be made, so it has no limit
        if question is Solver.endgame:  # it keeps its own time, so a hiccup must not cost a whole review
            seconds *= 2
        return await self.run(asker, [scope], partial(_solve, scope, question, args, options, seconds))

    async def gather(
        self,
        asker: int,
        scope: Scope,
        question: Callable[..., Batch],
        *args: Hashable,
        order: Callable[[Any], Any] | None = None,
    ) -> list[Any]:
        """Collect the whole list from a `Solver` method that answers in batches, sorted by the key `order` if given.

        Each batch takes a turn of its own, so others' searches come in between. Recent lists are cached, so that
        turning a page costs no search.
        """
        key = (scope, scope.graph(self._library).lexicon.version, question, args)
        if (found := self._lists.get(key)) is None:
            found, rest = await self.ask(asker, scope, question, *args)
            while rest:
                more, rest = await self.ask(asker, scope, question, *args, rest)
                found += more
            if order:
                await asyncio.to_thread(found.sort, key=order)
            self._lists[key] = found
        return found

    def close(self) -> None:
        """Kill the process that searches and the one that builds word graphs, even in the middle of a job."""
        self._worker.close()
        self._builder.close()
