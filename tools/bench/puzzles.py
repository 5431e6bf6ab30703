"""A year of daily puzzles, each checked against every play, beside one full search of the same position."""

import time
from itertools import count
from pathlib import Path
from statistics import median

from core.lexicon.library import Library
from core.rules.scrabble.board import Board
from core.rules.words import Word
from core.scrabble.daily import generator
from core.scrabble.search.solver import Solver
from core.settings import Settings

DAYS = 365


def run(folder: Path) -> None:
    """Print the worst day by each measure."""
    library = Library(Settings(data_dir=folder))
    generator.from_game("warm the graphs", 0, library)
    solver, english = Solver(library, generator.EVERY_WORD), library.english
    seconds, searches, scores, leads, unknown, obscene = [], [], [], [], 0, 0
    for day in range(DAYS):
        began = time.perf_counter()
        puzzle = next(
            filter(None, (generator.from_game(f"benchmark {day}", game, library) for game in count()))
        )
        seconds.append((made := time.perf_counter()) - began)
        moves = [each.move for each in solver.best(puzzle.rows, puzzle.rack, None, by_equity=False)]
        searches.append(time.perf_counter() - made)
        others = (move.score for move in moves if move.play and move.play.word != puzzle.answer.word)
        scores.append(puzzle.score)
        leads.append(puzzle.score - max(others, default=0))
        rows = Board(library.tileset(), puzzle.rows).place(puzzle.answer).board.rows
        shown = " ".join([*rows, *map("".join, zip(*rows, strict=True))]).lower().replace(".", " ").split()
        obscene += any(english.is_obscene(Word(key, key, key)) for key in shown)
        unknown += not english.is_familiar(english.lookup(puzzle.answer.word)[0])
    print(f"  {DAYS} days: made in {median(seconds):.2f} s, at worst {max(seconds):.2f} s")
    print(f"  One full search takes {median(searches):.3f} s")
    print(
        f"  Lowest score {min(scores)}, smallest lead {min(leads)}; unfamiliar {unknown}, obscene {obscene}"
    )
