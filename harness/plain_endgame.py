"""The baseline for endgames, which is plain alpha-beta over the move search, and real positions to try it on."""

import time
from pathlib import Path

from core.rules.scrabble.board import Board
from core.rules.scrabble.endgame import Endgame
from core.rules.tiles import TileSet
from core.scrabble import gcg
from core.scrabble.review.turns import reviewable
from core.scrabble.search.dawg import Node
from core.scrabble.search.moves import find_moves

FAR = 1_000_000


def recorded_endgames(folder: Path, tileset: TileSet) -> list[Endgame]:
    """Every turn of some GCG games at which the bag is empty and the rack is known."""
    sheets = (gcg.read(path.read_bytes(), tileset).sheet for path in sorted(folder.glob("*.gcg")))
    return [
        position for sheet in sheets for turn in reviewable(sheet)[0] if (position := turn.endgame(tileset))
    ]


def plain_spread(tileset: TileSet, root: Node, position: Endgame, seconds: float) -> int | None:
    """The spread, or None if it takes longer than that."""
    value, stop_at = tileset.face_value, time.monotonic() + seconds

    def search(board: Board, rack: str, other: str, has_passed: bool, alpha: int, beta: int) -> int:
        if time.monotonic() > stop_at:
            raise TimeoutError
        for play, score, leave in find_moves(board, rack, root, None, lambda leave: -2 * value(leave)):
            assert play is not None
            if leave:
                score -= search(board.place(play).board, other, leave, False, score - beta, score - alpha)
            else:
                score += 2 * value(other)
            if (alpha := max(alpha, score)) >= beta:
                return alpha
        if has_passed:
            return max(alpha, value(other) - value(rack))
        return max(alpha, -search(board, other, rack, True, -beta, -alpha))

    try:
        return search(Board(tileset, position.rows), *position[1:], -FAR, FAR)
    except TimeoutError:
        return None
