"""How the computer chooses a move. It is given the board and its own rack, and nothing else."""

import random
from collections.abc import Callable

from core.rules.players import Level
from core.rules.scrabble.board import Board
from core.rules.vocabulary import Tier
from core.scrabble.search import leaves
from core.scrabble.search.moves import LeaveValue, Move

Finder = Callable[[Board, str, int | None, LeaveValue | None], list[Move]]

# Easy and normal know only familiar words, and pick at random among this many of their best-scoring ones.
VOCABULARY = {Level.EASY: Tier.EVERYDAY, Level.NORMAL: Tier.COMMON, Level.HARD: None}
CHOICES = {Level.EASY: 2, Level.NORMAL: 1}


def choose(level: Level, board: Board, rack: str, seed: int, find: Finder) -> Move | None:
    """The computer's play or exchange at this level, or None for a pass.

    `find` is the move search. The hard level goes by score and the tiles kept; the others go by score, and easy picks
    at random from `seed` between its best two.
    """
    if level is Level.HARD:
        return by_equity(board, rack, find)
    return _casual(board, rack, CHOICES[level], random.Random(seed), find)


def by_equity(board: Board, rack: str, find: Finder) -> Move | None:
    """The move whose score plus the worth of the tiles kept is highest, or None if there is no move."""
    return next(iter(find(board, rack, 1, leaves.leave_value_on(board))), None)


def _casual(board: Board, rack: str, choices: int, rng: random.Random, find: Finder) -> Move | None:
    """Pick at random among the rack's `choices` highest-scoring plays, which the search `find` gives.

    If it has no play, the move is to exchange every tile; or None, for a pass, if the bag is too low.
    """
    if plays := [move for move in find(board, rack, choices, None) if move.play]:
        return rng.choice(plays)
    return Move(None, 0, "") if board.can_exchange() else None
