"""What the search needs to know of each row and column: its anchors and cross-checks."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from core.rules.scrabble.board import EMPTY, Board
from core.rules.tiles import TileSet
from core.scrabble.search.dawg import Node


class Crossing(NamedTuple):
    """An empty square with tiles beside the line, where a new tile makes a cross-word."""

    letters: Collection[str]  # those that make it a word
    points: int  # what its other tiles are worth


class Line(NamedTuple):
    """A row or a column as the move search needs it: its tiles, its premiums and the cross-words that meet it.

    `anchors` are its empty squares next to a tile, one of which every play covers. `chars` ends in an extra empty
    square, so that no word runs past the edge.
    """

    number: int
    down: bool
    chars: str
    letter_premiums: tuple[int, ...]
    word_premiums: tuple[int, ...]
    crossings: dict[int, Crossing]
    anchors: list[int]  # the empty squares next to a tile: every play covers one


@lru_cache(maxsize=1024)
def premiums_of(tileset: TileSet, number: int, down: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The letter multipliers and the word multipliers along row `number` of a set's board, or with `down` a column."""
    squares = [row[number] for row in tileset.layout] if down else tileset.layout[number]
    return tuple(square.letter for square in squares), tuple(square.word for square in squares)


def gaps_in(chars: str) -> Iterator[tuple[int, str, str]]:
    """Yield (index, tiles before, tiles after) for each empty square of a line that is next to a tile."""
    at = 0
    for before, after in pairwise(chars.split(EMPTY)):
        at += len(before)
        if before or after:
            yield at, before, after
        at += 1


def letters_between(root: Node, before: str, after: str, wanted: Collection[str]) -> list[str]:
    """Those of the `wanted` letters that make a word when they are put between `before` and `after`."""
    if (node := root.walk(before)) is None:
        return []
    edges, length = node.edges, 1 << len(after)
    fitting = [letter for letter in wanted if letter in edges and edges[letter].lengths & length]
    if after:
        return [letter for letter in fitting if (end := edges[letter].walk(after)) and end.lengths & 1]
    return fitting


def lines_of(board: Board, root: Node, letters: Collection[str]) -> Iterator[Line]:
    """Yield each row and column on which a play could be made.

    Only `letters`, the ones that the rack can lay, are tried in its cross-words.
    """
    tileset, size = board.tileset, len(board.rows)
    grids = (board.rows, tuple(map("".join, zip(*board.rows, strict=True))))
    if board.is_empty:
        # On a symmetric board each opening down mirrors one across, and is left out.
        symmetric = tileset.layout == tuple(zip(*tileset.layout, strict=True))
        middle = size // 2
        for down in (False,) if symmetric else (False, True):
            yield Line(middle, down, EMPTY * (size + 1), *premiums_of(tileset, middle, down), {}, [middle])
        return
    gaps = [[list(gaps_in(chars)) if chars.strip(EMPTY) else [] for chars in grid] for grid in grids]
    for down in (False, True):
        crossings: list[dict[int, Crossing]] = [{} for _ in range(size)]
        for at, crossing_gaps in enumerate(gaps[not down]):
            for number, before, after in crossing_gaps:
                fitting = letters_between(root, before.upper(), after.upper(), letters)
                crossings[number][at] = Crossing(fitting, tileset.face_value(before + after))
        for number, chars in enumerate(grids[down]):
            if anchors := sorted({*crossings[number], *(gap[0] for gap in gaps[down][number])}):
                premiums = premiums_of(tileset, number, down)
                yield Line(number, down, chars + EMPTY, *premiums, crossings[number], anchors)
