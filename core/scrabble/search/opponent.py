"""How the computer chooses a move. It is given the board and its own rack, and nothing else."""

import random
import time
from collections.abc import Callable
from itertools import takewhile

from core.rules.players import Level
from core.rules.scrabble.board import Board
from core.rules.words import Tier
from core.scrabble.search import leaves
from core.scrabble.search.moves import LeaveValue, Move

Finder = Callable[[Board, str, int | None, LeaveValue | None], list[Move]]

# Easy and normal know only familiar words, and pick at random among this many of their best-scoring ones.
VOCABULARY = {Level.EASY: Tier.EVERYDAY, Level.NORMAL: Tier.COMMON, Level.HARD: None}
CHOICES = {Level.EASY: 2, Level.NORMAL: 1}
ENDGAME_PLAYS, ENDGAME_SECONDS = 25, 0.8


def choose(level: Level, board: Board, rack: str, seed: int, find: Finder) -> Move | None:
    """A play or an exchange; None for a pass."""
    if level is not Level.HARD:
        return _casual(board, rack, CHOICES[level], random.Random(seed), find)
    unseen = "".join(sorted(board.unseen(rack).elements()))
    if len(unseen) <= board.tileset.rack_size:  # the bag is empty, so these are the other rack
        return _looking_ahead(board, rack, unseen, find)
    return by_equity(board, rack, find)


def by_equity(board: Board, rack: str, find: Finder) -> Move | None:
    """The move with the best score plus leave."""
    return next(iter(find(board, rack, 1, leaves.leave_value_on(board))), None)


def _casual(board: Board, rack: str, choices: int, rng: random.Random, find: Finder) -> Move | None:
    if plays := [move for move in find(board, rack, choices, None) if move.play]:
        return rng.choice(plays)
    return Move(None, 0, "") if board.can_exchange() else None


def _played_out(board: Board, mover: str, other: str, find: Finder, passes: int = 0) -> int:
    """The lead that the player on turn gains if both play greedily to the end."""
    value = board.tileset.face_value
    if not other:
        return -2 * value(mover)
    if passes == 2:
        return value(other) - value(mover)
    move = by_equity(board, mover, find)
    if move is None or move.play is None:
        return -_played_out(board, other, mover, find, passes + 1)
    return move.score - _played_out(board.place(move.play).board, other, move.leave, find)


def _looking_ahead(board: Board, rack: str, other: str, find: Finder) -> Move | None:
    def lead(move: Move) -> int:
        assert move.play is not None
        return move.score - _played_out(board.place(move.play).board, other, move.leave, find)

    # With blanks about, playing all of them out can take seconds. The likeliest come first.
    stop_at = time.process_time() + ENDGAME_SECONDS
    plays = find(board, rack, ENDGAME_PLAYS, leaves.leave_value_on(board))
    in_time = takewhile(lambda move: move is plays[0] or time.process_time() < stop_at, plays)
    return max(in_time, key=lead, default=None)
