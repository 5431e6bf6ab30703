"""The most that a play could score at each anchor, found without looking at any word.

An anchor is an empty square next to a tile; every play covers one. The move search skips those that cannot beat the
plays that it already has.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from core.rules.scrabble.board import EMPTY
from core.rules.tiles import BLANK, TileSet
from core.scrabble.search.lines import Line


class Left(NamedTuple):
    """The premiums under the tiles that a play lays before its anchor, the empty square that it is built from.

    `multiplier` is the product of their word premiums, and `extra` the most that their letter premiums can add.
    """

    multiplier: int
    extra: int  # the most that letter premiums can add


class End(NamedTuple):
    """A square at which a word could stop, with the most that the squares up to it could add to its score.

    They are counted from the word's anchor: the empty square, next to a tile, that it is built from.
    """

    distance: int  # in squares from the anchor
    placed: int  # tiles, from the anchor on
    multiplier: int
    extra: int  # the most that board tiles and letter premiums can add to the word
    cross: int  # the most that its cross-words can score


class Anchor(NamedTuple):
    """An empty square next to a tile, with the ways in which a play through it could begin and end."""

    line: Line
    at: int
    before: str  # board tiles that lead up to it; the word then begins with them
    lefts: list[Left]  # for each number of rack tiles that fit before it
    ends: list[End]


class Bounds:
    """Works out the most that one rack's plays could be worth, by assuming its best tile on every premium.

    `best_leaves` has the most that the tiles kept could be worth, by how many they are.
    """

    def __init__(self, tileset: TileSet, rack: str, best_leaves: list[float]) -> None:
        self._points = tileset.points
        self._size = len(rack)
        values = sorted((tileset.points[tile] for tile in rack), reverse=True)
        self._highest = values[0]
        self._values = {tile: tileset.points[tile] for tile in rack if tile != BLANK}
        # By the number of tiles placed: their highest face value, and what is added after multiplying.
        self._face = [0, *accumulate(values)]
        self._added = [
            best_leaves[len(rack) - placed] + (tileset.bonus if placed == tileset.rack_size else 0)
            for placed in range(len(rack) + 1)
        ]
        self._added_at_most = list(accumulate(self._added, max))

    def anchors(self, line: Line) -> Iterator[tuple[float, Anchor]]:
        """Yield (bound, anchor) for each anchor of a row or column: an empty square next to a tile.

        The bound is the most that any play built from that square could be worth. One at which no tile fits is left
        out.
        """
        free_from = 0
        for at in line.anchors:
            before = line.chars[line.chars.rfind(EMPTY, 0, at) + 1 : at]
            room = 0 if before else min(at - free_from, self._size - 1)
            free_from = at + 1
            if not (ends := self._ends(line, at, before)):
                continue
            lefts, multiplier, extra = [Left(1, 0)], 1, 0
            for square in range(at - 1, at - room - 1, -1):
                multiplier *= line.word_premiums[square]
                extra += (line.letter_premiums[square] - 1) * self._highest
                lefts.append(Left(multiplier, extra))
            best = float("-inf")
            for _, placed, right_multiplier, right_extra, cross in ends:
                total = min(placed + room, self._size)  # more tiles never lower the bound
                multiplier, extra = lefts[total - placed]
                word = (self._face[total] + extra + right_extra) * multiplier * right_multiplier
                if (bound := word + cross + self._added_at_most[total]) > best:
                    best = bound
            yield best, Anchor(line, at, before, lefts, ends)

    def _ends(self, line: Line, at: int, before: str) -> list[End]:
        """Each place where a word through the empty square `at` of a line could stop, with limits on its score.

        `before` is the board's tiles that lead up to that square. Empty if no tile of the rack fits there.
        """
        chars, points, edge = line.chars, self._points, len(line.chars) - 1
        ends = []
        square, multiplier, cross = at, 1, 0
        extra = sum([points[char] for char in before]) if before else 0
        for placed in range(1, self._size + 1):
            letter_premium, word_premium = line.letter_premiums[square], line.word_premiums[square]
            highest = self._highest
            if crossing := line.crossings.get(square):
                if not crossing.letters:
                    break
                highest = max([self._values.get(letter, 0) for letter in crossing.letters])
                cross += (crossing.points + highest * letter_premium) * word_premium
            multiplier *= word_premium
            extra += (letter_premium - 1) * highest
            square += 1
            while chars[square] != EMPTY:
                extra += points[chars[square]]
                square += 1
            ends.append(End(square - at, placed, multiplier, extra, cross))
            if square == edge:
                break
        return ends

    def hopeful_ends(self, anchor: Anchor, left: int, threshold: float) -> int:
        """A bit mask of the squares at which a word could end and still be worth more than `threshold`.

        Bit n is for n squares on from `anchor`, the empty square that the word is built from. `left` is how many rack
        tiles the word has before that square.
        """
        multiplier, extra = anchor.lefts[left]
        hopeful = 0
        for distance, placed, right_multiplier, right_extra, cross in anchor.ends:
            if (total := placed + left) > self._size:
                break
            word = (self._face[total] + extra + right_extra) * multiplier * right_multiplier
            if word + cross + self._added[total] > threshold:
                hopeful |= 1 << distance
        return hopeful
