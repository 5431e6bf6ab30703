"""The hard bot's move while one member keeps the search as busy as the limits allow, against an idle search."""

import asyncio
import random
import time
from contextlib import closing
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median
from typing import Any

from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.rules.players import COMPUTER, Level
from core.rules.scrabble.board import Board
from core.scrabble.daily import generator
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.patterns import Query
from core.scrabble.search.service import MAX_WAITING_EACH, SearchService
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings

POLISH = Path("/usr/share/dict/polish")
ENGLISH, GAMES, MEMBER = Scope("english"), 4, 1
PATTERNS = (Filters("*.*.*.*.*.*.*.*", 0, "ZF"), Filters("*E*E*E*E*E*E*E*"))
Position = tuple[tuple[str, ...], str]


def _positions(library: Library, seed: int) -> list[Position]:
    """Every turn of a game, with both blanks kept for the end, where they cost most."""
    tileset, solver = library.tileset(), Solver(library, ENGLISH)
    bag = sorted(tileset.bag().elements())[2:]
    random.Random(seed).shuffle(bag)
    board, racks, found, bag = Board.empty(tileset), ["", ""], [], ["?", "?", *bag]
    for seat in cycle((0, 1)):
        found.append(
            (board.rows, rack := "".join(sorted(racks[seat] + "".join(bag[-(7 - len(racks[seat])) :]))))
        )
        del bag[-(7 - len(racks[seat])) :]
        move = solver.move_as(Level.NORMAL, board.rows, rack, seed)
        if move is None or move.play is None or not (move.leave or bag):
            break
        board, racks[seat] = board.place(move.play).board, move.leave
    return found


async def _flood(search: SearchService, scope: Scope, first: int) -> None:
    """One costly request after another. A blocked word that differs each time defeats the kept answers."""
    for number in count(first):
        own = scope._replace(blocked=frozenset([f"{first} {number}"]))
        if number % 4 == 0:
            await search.run(MEMBER, [generator.BOARD_WORDS], partial(generator.from_game, "", number))
        elif number % 4 == 1:
            await search.gather(MEMBER, own, Solver.some_anagrams, "??ACDEILMNOPRST", Filters())
        else:
            await search.gather(MEMBER, own, Solver.some_matching, Query(PATTERNS[number % 2], ""))


async def _measure(library: Library, scopes: list[Scope]) -> None:
    positions = [each for seed in range(GAMES) for each in _positions(library, seed)]
    with closing(SearchService(library)) as search:
        holds, run = list[float](), search._worker.run

        async def timed(*args: Any) -> Any:
            started = time.perf_counter()
            answer = await run(*args)
            holds.append(time.perf_counter() - started)
            return answer

        for scope in (*scopes, generator.BOARD_WORDS):
            await search.ask(MEMBER, scope, Solver.anagrams, "A", Filters())
        vars(search._worker)["run"] = timed
        for label, requests in (("Idle", 0), ("Under the flood", MAX_WAITING_EACH)):
            floods = [
                asyncio.create_task(_flood(search, scopes[n % len(scopes)], n // 2)) for n in range(requests)
            ]
            moves = []
            for rows, rack in positions:
                await asyncio.sleep(0.01)
                started = time.perf_counter()
                await search.ask(COMPUTER, ENGLISH, Solver.move_as, Level.HARD, rows, rack, 0)
                moves.append(time.perf_counter() - started)
            assert not any(each.done() for each in floods), "a request was refused"
            for each in floods:
                each.cancel()
            print(
                f"  {label}: {len(moves)} moves, median {median(moves):.2f} s, worst {max(moves):.2f} s; "
                f"the worker's longest turn {max(holds):.2f} s"
            )


def run(folder: Path) -> None:
    """Print the figures. Half of the requests are in Polish, if its list is installed."""
    library, scopes = Library(Settings(data_dir=folder)), [ENGLISH]
    if POLISH.exists():
        import_language("pl", POLISH, library.settings.languages_dir)
        scopes.append(Scope("polish"))
    asyncio.run(_measure(library, scopes))
