"""Whole reviews of real games, and the hard bot's move during them, against its move with the search idle."""

import asyncio
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from core.lexicon.library import Library
from core.rules.players import COMPUTER, Level
from core.rules.scrabble.board import Board
from core.rules.vocabulary import Tier
from core.scrabble import gcg
from core.scrabble.review.findings import Basis, Finding, findings_on
from core.scrabble.review.turns import reviewable
from core.scrabble.search.service import SearchService
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings
from core.tilesets import DEFAULT
from tools.bench.endgames import GAMES

SCOPE, MEMBER = Scope(DEFAULT), 1


async def _bots_move(search: SearchService, board: Board) -> float:
    await asyncio.sleep(0.3)
    started = time.monotonic()
    await search.ask(COMPUTER, SCOPE, Solver.move_as, Level.HARD, board.rows, "AEINRST", 0)
    return time.monotonic() - started


async def _measure(library: Library) -> None:
    tileset, seconds, busy = library.tileset(), [], []
    found, board = list[Finding](), Board.empty(tileset)
    with closing(SearchService(library)) as search:
        await search.prepare(SCOPE._replace(tier=Tier.COMMON))
        idle = [await _bots_move(search, board) for _ in range(11)][1:]

        async def review(path: Path) -> None:
            turns, _ = reviewable(gcg.read(path.read_bytes(), tileset).sheet)
            started = time.monotonic()
            found.extend(
                [each async for each in findings_on(turns, tileset, SCOPE, partial(search.ask, MEMBER))]
            )
            seconds.append(time.monotonic() - started)

        for path in sorted(GAMES.glob("*.gcg")):
            reviewing = asyncio.create_task(review(path))
            while not reviewing.done():
                busy.append(await _bots_move(search, board))
            await reviewing
    proved, guessed = (sum(each.basis is basis for each in found) for basis in (Basis.PROVED, Basis.GUESS))
    print(f"  {len(seconds)} games: median {median(seconds):.1f} s, worst {max(seconds):.1f} s")
    print(f"  Endgame turns whose loss is proved: {proved} of {proved + guessed}")
    print(f"  The bot's move meanwhile: worst {max(busy):.2f} s, against {max(idle):.2f} s idle")


def run(folder: Path) -> None:
    """Print the figures."""
    if GAMES.exists():
        asyncio.run(_measure(Library(Settings(data_dir=folder))))
    else:
        print(f"  Skipped: it needs {GAMES}")
