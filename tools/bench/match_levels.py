"""The computer's levels at the tile game, and what solving gains in an endgame."""

import os
import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.vocabulary import Tier
from core.scrabble.search.moves import Move
from core.scrabble.search.solver import Scope, Solver
from core.settings import Settings
from core.tilesets import DEFAULT
from harness.self_play import play_on, player, self_play

GAMES = int(os.environ.get("WORDPLAY_GAMES", "200"))


@cache
def _library(folder: Path) -> Library:
    return Library(Settings(data_dir=folder))


def _timed(move: Callable[..., object], seconds: list[float]) -> Callable[..., object]:
    def timed(*args: object) -> object:
        started, chosen = time.perf_counter(), move(*args)
        seconds.append(time.perf_counter() - started)
        return chosen

    return timed


def _game(folder: Path, levels: tuple[Level, Level], seed: int) -> tuple[int, int, float]:
    """Each level's total, and the slowest move. They take turns to go first."""
    library, order, seconds = _library(folder), -1 if seed % 2 else 1, list[float]()
    players = [_timed(player(library, level), seconds) for level in levels[::order]]
    lower, upper = self_play(library.tileset(), players, seed).totals[::order]
    return lower, upper, max(seconds)


def _endgame(folder: Path, seed: int) -> tuple[int, float] | None:
    """From the turn on which the bag is empty: the lead that solving it adds, and its slowest move."""
    library, seconds = _library(folder), [0.0]
    solver = Solver(library, Scope(DEFAULT))

    def greedy(rows: tuple[str, ...], rack: str, _: int) -> Move | None:
        return next((choice.move for choice in solver.best(rows, rack, 1, by_equity=True)), None)

    start = self_play(library.tileset(), [greedy, greedy], seed, lambda match: not match.bag)
    if start.finish:
        return None
    leads = []
    for mover in (greedy, _timed(player(library, Level.HARD), seconds)):
        totals = play_on(start, {start.turn: mover, 1 - start.turn: greedy}, random.Random(seed)).totals
        leads.append(totals[start.turn] - totals[1 - start.turn])
    return leads[1] - leads[0], max(seconds)


def run(folder: Path) -> None:
    """Print each pairing, and the endgames against the same player without solving them."""
    for tier in (None, *Tier):
        Solver(_library(folder), Scope(DEFAULT, tier=tier))
    with ProcessPoolExecutor() as pool:
        for levels in pairwise(Level):
            lower, upper, seconds = zip(
                *pool.map(partial(_game, folder, levels), range(GAMES), chunksize=5), strict=True
            )
            wins = fmean((high > low) + (high == low) / 2 for low, high in zip(lower, upper, strict=True))
            print(
                f"  {levels[1]} ({fmean(upper):.0f} a game) beats {levels[0]} ({fmean(lower):.0f}) in {wins:.1%} "
                f"of {GAMES}; slowest move {max(seconds):.2f} s",
                flush=True,
            )
        endgames = [each for each in pool.map(partial(_endgame, folder), range(GAMES), chunksize=5) if each]
    gains, seconds = zip(*endgames, strict=True)
    print(
        f"  Solving gains {fmean(gains):.1f} points in {len(gains)} endgames; slowest move {max(seconds):.2f} s"
    )
