"""Finding plays: Appel and Jacobson's anchors and cross-checks, with the hopeless ones skipped.

Anchors are tried from the highest bound down. Once enough plays are in hand, the worst of them is the mark
to beat: anchors, and word lengths at an anchor, that cannot beat it are never walked.
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from core.rules.scrabble.board import EMPTY, Board, Play
from core.rules.tiles import BLANK
from core.scrabble.search.bounds import Anchor, Bounds
from core.scrabble.search.dawg import Node
from core.scrabble.search.lines import lines_of
from core.scrabble.search.rack import Prefixes, Spending, subsets, without

LeaveValue = Callable[[str], float]
Vetting = Callable[[Play], bool]


class Move(NamedTuple):
    """A play with its score and its `leave`, the tiles kept.

    With no `play` it is an exchange, or a pass if all are kept.
    """

    play: Play | None
    score: int
    leave: str


class _MoveSearch:
    """The search for one rack's best plays on one board. It keeps the best `limit` that it has found in a heap."""

    def __init__(
        self,
        board: Board,
        rack: str,
        root: Node,
        limit: int | None,
        value: LeaveValue | None,
        vetting: Vetting | None,
    ) -> None:
        self.vetting = vetting
        self.board, self.rack, self.root, self.limit = board, rack, root, limit
        self.points = board.tileset.points
        self.spending = Spending(board.tileset)
        self.prefixes = Prefixes(root, rack, self.spending)
        self.leave_values = {leave: value(leave) for leave in subsets(rack)} if value else {}
        self.best_leaves = [float("-inf") if value else 0.0] * (len(rack) + 1)  # by the number kept
        for leave, worth in self.leave_values.items():
            self.best_leaves[len(leave)] = max(self.best_leaves[len(leave)], worth)
        self.bounds = Bounds(board.tileset, rack, self.best_leaves)
        self.found: list[tuple[float, Play, int, str]] = []  # a heap, with the worst on top
        self.threshold = float("-inf")

    def run(self) -> list[Move]:
        """Return the rack's best plays, best first.

        It tries the empty squares next to tiles, the most promising first, and stops when none could beat the plays
        found.
        """
        lines = lines_of(self.board, self.root, self.spending[self.rack])
        anchors = [anchor for line in lines for anchor in self.bounds.anchors(line)]
        for bound, anchor in sorted(anchors, key=itemgetter(0), reverse=True):
            if bound <= self.threshold:
                break
            self._search(anchor)
        return [Move(*found[1:]) for found in sorted(self.found, key=lambda found: (-found[0], found[1]))]

    def _search(self, anchor: Anchor) -> None:
        """Find the words that can be built from `anchor`, an empty square next to a tile, and keep the best."""
        line, before, spending = anchor.line, anchor.before.upper(), self.spending
        chars, crossings = line.chars.upper(), line.crossings

        def extend(word: str, node: Node, rack: str, square: int, ends: int) -> None:
            """Go on from `square`. Bit n of `ends` is set if a word that ends n squares on is wanted."""
            while (char := chars[square]) != EMPTY:
                ends >>= 1
                if (child := node.edges.get(char)) is None or not child.lengths & ends:
                    return
                word, node, square = word + char, child, square + 1
            if node.lengths & ends & 1:
                self._record(anchor, word, square, rack)
            if ends := ends >> 1:
                edges, options = node.edges, spending[rack]
                shorter = edges if len(edges) < len(options) else options
                for letter in crossings[square].letters if square in crossings else shorter:
                    if letter in edges and letter in options and edges[letter].lengths & ends:
                        extend(word + letter, edges[letter], options[letter], square + 1, ends)

        if before:
            ends = self.bounds.hopeful_ends(anchor, 0, self.threshold)
            if (node := self.root.walk(before)) and node.lengths & ends:
                extend(before, node, self.rack, anchor.at, ends)
            return
        for left in range(len(anchor.lefts)):
            if ends := self.bounds.hopeful_ends(anchor, left, self.threshold) >> 1:
                by_letter = self.prefixes[left + 1]  # these include the tile on the anchor
                following = chars[anchor.at + 1]
                for letter in crossings[anchor.at].letters if anchor.at in crossings else by_letter:
                    for word, node, rack in by_letter.get(letter, ()):
                        if node.lengths & ends and (following == EMPTY or following in node.edges):
                            extend(word, node, rack, anchor.at + 1, ends)

    def _record(self, anchor: Anchor, word: str, end: int, rest: str) -> None:
        """Score a word that has been found, with each choice of blanks, and keep any play among the best so far.

        The word is built from the square `anchor`, and ends just before square `end` of its line. `rest` is what is
        left of the rack.
        """
        line, points, tileset = anchor.line, self.points, self.board.tileset
        start = end - len(word)
        main, cross, multiplier = 0, 0, 1
        new = []  # each new tile's index in the word, and its points in the main word and in its cross-word
        for square, letter in enumerate(word, start):
            if line.chars[square] != EMPTY:
                main += points[line.chars[square]]
                continue
            value, across = points[letter] * line.letter_premiums[square], 0
            main += value
            multiplier *= line.word_premiums[square]
            if square in line.crossings:
                across = value * line.word_premiums[square]
                cross += across + line.crossings[square].points * line.word_premiums[square]
            new.append((square - start, value, across))
        score = main * multiplier + cross + (tileset.bonus if len(new) == tileset.rack_size else 0)
        if score + self.best_leaves[len(rest)] <= self.threshold:
            return
        if len(new) == 1 and line.down and anchor.at in line.crossings:
            return  # one tile that makes two words is found going across

        costs = {index: value * multiplier + across for index, value, across in new}
        for blanks, leave in self._spellings(word, list(costs), rest):
            total = score - sum([costs[index] for index in blanks])
            if (worth := total + self.leave_values.get(leave, 0)) > self.threshold:
                spelled = "".join(
                    (letter.lower() if index in blanks else letter) if index in costs else there
                    for index, (letter, there) in enumerate(zip(word, line.chars[start:end], strict=True))
                )
                row, column = (start, line.number) if line.down else (line.number, start)
                self._keep(worth, Play(row, column, line.down, spelled), total, leave)

    def _spellings(self, word: str, new: list[int], rest: str) -> Iterator[tuple[tuple[int, ...], str]]:
        """Yield each way to lay a word from the rack, as (indexes of the letters that are blanks, tiles kept).

        `new` has the indexes of the letters that are not on the board yet. `rest` is the tiles kept if the rack has no
        blank.
        """
        held = self.rack.count(BLANK)
        if not held:
            yield (), rest
            return
        letters = "".join([word[index] for index in new])
        lacking = without(letters, self.rack)  # the letters that only a blank can give
        for count in range(len(lacking), held + 1):
            choices = new if count > len(lacking) else [index for index in new if word[index] in lacking]
            for blanks in combinations(choices, count):
                chosen = "".join([word[index] for index in blanks])
                if not without(lacking, chosen):
                    yield blanks, without(self.rack, without(letters, chosen) + BLANK * count)

    def _keep(self, worth: float, play: Play, score: int, leave: str) -> None:
        """Add a play to the `limit` best so far, ranked by `worth`, unless the filter `self.vetting` rejects it.

        `worth` is its score plus any value of `leave`, the tiles kept. Once the list is full, the worst is dropped, and
        `threshold` becomes the lowest worth in it.
        """
        if self.vetting and not self.vetting(play):
            return
        add = heapq.heappushpop if len(self.found) == self.limit else heapq.heappush
        add(self.found, (worth, play, score, leave))
        if len(self.found) == self.limit:
            self.threshold = self.found[0][0]


def find_moves(
    board: Board,
    rack: str,
    root: Node,
    limit: int | None = None,
    leave_value: LeaveValue | None = None,
    vetting: Vetting | None = None,
    with_exchanges: bool = True,
) -> list[Move]:
    """A rack's best `limit` moves on a board (all if None), best first, with the words of the word graph `root`.

    They are ranked by score, plus `leave_value(tiles kept)` if that is given. Plays for which the test `vetting` is
    false are left out. With `with_exchanges`, exchanges are among them while the bag allows one.
    """
    rack = "".join(sorted(rack))
    moves = _MoveSearch(board, rack, root, limit, leave_value, vetting).run()
    if with_exchanges and board.can_exchange():
        moves += [Move(None, 0, leave) for leave in subsets(rack)[:-1]]
    moves.sort(key=lambda move: move.score + (leave_value(move.leave) if leave_value else 0), reverse=True)
    return moves[:limit]
