"""A year of daily puzzles, each checked against every play, and the week's slope beside puzzles made for no weekday."""

import asyncio
import calendar
import time
from pathlib import Path
from statistics import median

from core.lexicon.library import Library
from core.rules.scrabble import puzzle as rules
from core.rules.scrabble.board import Board
from core.rules.scrabble.puzzle import Candidate, Puzzle
from core.rules.vocabulary import Word
from core.scrabble.daily import generator
from core.scrabble.search.solver import Solver
from core.settings import Settings

WEEKS = 52


def _made(library: Library, day: int) -> Puzzle:
    async def run_here(job: generator.Job) -> list[Candidate]:
        return job(library)

    puzzle = asyncio.run(generator.make(f"benchmark {day}", day % 7, run_here))
    assert puzzle is not None
    return puzzle


def _every_play(solver: Solver, puzzle: Puzzle) -> list[tuple[str, int]]:
    return [(play.word, score) for play, score in generator.plays_of(solver, puzzle.rows, puzzle.rack, None)]


def _is_obscene(puzzle: Puzzle, library: Library) -> bool:
    rows = Board(library.tileset(), puzzle.rows).place(puzzle.answer).board.rows
    shown = " ".join([*rows, *map("".join, zip(*rows, strict=True))]).lower().replace(".", " ").split()
    return any(library.english.is_obscene(Word(key, key, key)) for key in shown)


def _spread(counts: list[int]) -> str:
    return f"median {median(counts):g}, from {min(counts)} to {max(counts)}"


def run(folder: Path) -> None:
    """Print the worst day by each measure, and each weekday's median."""
    library = Library(Settings(data_dir=folder))
    generator.from_game("warm the graphs", 0, library)
    solver, english = Solver(library, generator.EVERY_WORD), library.english
    seconds, leads, near, findable, puzzles = [], [], [], [], []
    for day in range(7 * WEEKS):
        began = time.perf_counter()
        puzzles.append(puzzle := _made(library, day))
        seconds.append(time.perf_counter() - began)
        plays = _every_play(solver, puzzle)
        leads.append(puzzle.score - max(score for word, score in plays if word != puzzle.answer.word))
        near.append(rules.near_plays(plays))
        halves = {word for word, score in plays if 2 * score >= puzzle.score}
        findable.append(sum(english.is_familiar(english.lookup(word)[0]) for word in halves))
    unknown = sum(not english.is_familiar(english.lookup(each.answer.word)[0]) for each in puzzles)
    obscene = sum(_is_obscene(each, library) for each in puzzles)
    print(f"  {len(puzzles)} days: made in {median(seconds):.2f} s, at worst {max(seconds):.2f} s")
    print(
        f"  Lowest score {min(each.score for each in puzzles)}, smallest lead {min(leads)}, fewest familiar words "
        f"worth half {min(findable)}; unfamiliar {unknown}, obscene {obscene}"
    )
    print("  Other plays worth two thirds of the best:")
    for weekday, name in enumerate(calendar.day_name):
        print(f"    {name:<12}{_spread(near[weekday::7])}")
    any_day = (
        each.puzzle for game in range(3 * WEEKS) for each in generator.from_game("baseline", game, library)
    )
    baseline = [rules.near_plays(_every_play(solver, each)) for each in any_day]
    print(f"    {'No weekday':<12}{_spread(baseline)}")
