"""What the tiles kept after a play are worth, by weights learned in tools/learn_leaves.py."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations

from core.errors import WordplayError
from core.files import DATA
from core.rules.languages import ENGLISH
from core.rules.scrabble.board import Board
from core.rules.tiles import BLANK, TileSet
from core.scrabble.search.moves import LeaveValue

WEIGHTS = DATA / "leaves.json"
VOWELS = frozenset("AEIOU")


def features(leave: str) -> list[str]:
    """List the features of `leave`, the sorted tiles kept after a move, whose learned weights add up to its value.

    They are each tile, each repeat, each pair, and the count of vowels:consonants. `EES` has E, S, EE, ES and 2:1.
    """
    if not leave:
        return []
    kinds = list(dict.fromkeys(leave))
    repeats = [tile * count for tile in kinds for count in range(2, min(leave.count(tile), 3) + 1)]
    vowels = sum(tile in VOWELS for tile in leave)
    balance = f"{vowels}:{len(leave) - vowels - leave.count(BLANK)}"
    return [*kinds, *repeats, *map("".join, combinations(kinds, 2)), balance]


def valuer(weights: Mapping[str, float]) -> LeaveValue:
    """Make a function that values the tiles kept after a move, in points, by adding up their features' `weights`."""

    @lru_cache(maxsize=100_000)
    def value(leave: str) -> float:
        return sum(weights.get(feature, 0.0) for feature in features(leave))

    return value


@cache
def learned() -> LeaveValue:
    """The function that values the tiles kept after a move, in points, by the shipped weights for English."""
    return valuer(json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])


def has_values(tileset: TileSet) -> bool:
    """True if we know what a set's tiles are worth to keep, which we have learned only for English."""
    return tileset.language is ENGLISH


def require_values(tileset: TileSet) -> None:
    """Raise WordplayError unless we know what a set's tiles are worth to keep, which ranking by equity needs."""
    if not has_values(tileset):
        raise WordplayError("Ranking by equity only works with English tiles. Rank by score instead.")


def leave_value_on(board: Board, value: LeaveValue | None = None) -> LeaveValue:
    """The function that values the tiles kept after a move on this board.

    With the bag empty, they cost twice their face value. Before that it is `value` if given, or the learned one for
    English, or else always 0.
    """
    tileset = board.tileset
    if board.unseen().total() <= 2 * tileset.rack_size:
        return lambda leave: -2.0 * tileset.face_value(leave)
    return value or (learned() if has_values(tileset) else lambda leave: 0.0)
