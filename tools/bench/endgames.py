"""Endgames from real games that are proved within 2 s each, against plain alpha-beta over the move search."""

import time
from pathlib import Path

from core.files import ROOT
from core.lexicon.library import Library
from core.scrabble.search import graph_files
from core.scrabble.search.endgame import SECONDS_IN_THE_BOT
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings
from core.tilesets import DEFAULT
from harness.plain_endgame import plain_spread, recorded_endgames

GAMES = ROOT.parent / "shared" / "scrabble" / "games"
SECONDS = 2


def run(folder: Path) -> None:
    """Print both counts, and check that the two agree wherever both have a proof."""
    if not GAMES.exists():
        print(f"  Skipped: it needs {GAMES}")
        return
    library, scope = Library(Settings(data_dir=folder)), Scope(DEFAULT, polite=False)
    solver, tileset = Solver(library, scope), library.tileset()
    root = graph_files.root_of(scope.graph(library), library.settings.graphs_dir)
    positions = recorded_endgames(GAMES, tileset)
    ours, baseline, longest = [], 0, 0.0
    for position in positions:
        started, solution = time.monotonic(), solver.endgame(position, SECONDS)
        longest = max(longest, seconds := time.monotonic() - started)
        if solution.proved:
            ours.append(seconds)
        if (spread := plain_spread(tileset, root, position, SECONDS)) is not None:
            baseline += 1
            assert not solution.proved or solution.spread == spread, position
    print(
        f"  Proved {len(ours)} of {len(positions)}, against {baseline}; the longest answer took {longest:.2f} s"
    )
    print(f"  Within the bot's {SECONDS_IN_THE_BOT:g} s: {sum(each <= SECONDS_IN_THE_BOT for each in ours)}")
