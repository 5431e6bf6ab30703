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
    """What a sorted leave is judged by: each tile, each repeat, each pair, and its vowels:consonants."""
    if not leave:
        return []
    kinds = list(dict.fromkeys(leave))
    repeats = [tile * count for tile in kinds for count in range(2, min(leave.count(tile), 3) + 1)]
    vowels = sum(tile in VOWELS for tile in leave)
    balance = f"{vowels}:{len(leave) - vowels - leave.count(BLANK)}"
    return [*kinds, *repeats, *map("".join, combinations(kinds, 2)), balance]


def valuer(weights: Mapping[str, float]) -> LeaveValue:
    """The value of a leave under these weights, in points."""

    @lru_cache(maxsize=100_000)
    def value(leave: str) -> float:
        return sum(weights.get(feature, 0.0) for feature in features(leave))

    return value


@cache
def learned() -> LeaveValue:
    """The shipped values, for English words."""
    return valuer(json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])


def has_values(tileset: TileSet) -> bool:
    """True if the shipped values suit the set."""
    return tileset.language is ENGLISH


def require_values(tileset: TileSet) -> None:
    """Refuse to rank by equity where we could only guess."""
    if not has_values(tileset):
        raise WordplayError("I know what kept tiles are worth only in English. Rank by score instead.")


def leave_value_on(board: Board, value: LeaveValue | None = None) -> LeaveValue:
    """How to value a leave in this position. With the bag empty, kept tiles are only a liability."""
    tileset = board.tileset
    if board.unseen().total() <= 2 * tileset.rack_size:
        return lambda leave: -2.0 * tileset.face_value(leave)
    return value or (learned() if has_values(tileset) else lambda leave: 0.0)
