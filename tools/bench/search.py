"""The best ten plays, against a textbook generator finding all of them, on 150 real positions."""

import csv
import time
from pathlib import Path
from statistics import median

from core.files import ROOT
from core.lexicon.library import Library
from core.scrabble.notation import read_board
from core.scrabble.search import dawg
from core.scrabble.search.solver import PLAYS_SHOWN, Scope, Solver
from core.settings import Settings
from harness.textbook import all_plays

POSITIONS = ROOT.parent / "shared" / "scrabble" / "positions.tsv"


def run(_: Path) -> None:
    """Print both, and check that they agree on the ten scores."""
    if not POSITIONS.exists():
        print(f"  Skipped: it needs {POSITIONS}")
        return
    library = Library(Settings())
    tileset = library.tileset()
    solver, root = (
        Solver(library, Scope(tileset.name, polite=False)),
        dawg.build_for(library.english, tileset),
    )
    ours, textbook = [], []
    for row in csv.DictReader(POSITIONS.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        board, rack = read_board(row["board"], tileset), tileset.read_rack(row["rack"])
        started = time.perf_counter()
        best = solver.best(board.rows, rack, PLAYS_SHOWN, by_equity=False)
        between = time.perf_counter()
        every = all_plays(board, rack, root)
        ours.append(between - started)
        textbook.append(time.perf_counter() - between)
        scores = sorted((score for score, _ in every), reverse=True)[:PLAYS_SHOWN]
        assert [choice.move.score for choice in best] == scores, row
    for name, measure in (("total", sum), ("median", median), ("worst", max)):
        mine, theirs = measure(ours) * 1000, measure(textbook) * 1000
        print(f"  {name}: {mine:,.1f} ms against {theirs:,.1f} ms ({theirs / mine:.1f}× as fast)")
    print(f"  The ten scores are the same in all {len(ours)} positions.")
