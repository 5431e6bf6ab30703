"""Every play of an endgame, remembered line by line.

A play changes only a few rows and columns, so the next position has most of its plays in common with this one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from core.rules.scrabble.board import EMPTY, Board, Play
from core.rules.tiles import BLANK
from core.scrabble.search.dawg import Node
from core.scrabble.search.lines import gaps_in, letters_between, premiums_of
from core.scrabble.search.rack import leaves_of

Grid = tuple[str, ...]  # the rows, and then the columns. A line is an index into it.


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """What a square means to a play along one line: the tile on it, or the letters that its cross-word allows.

    Equal cells are shared, so they compare and hash quickly.
    """

    tile: str = ""
    letters: frozenset[str] | None = None  # that fit, if a tile here would make a cross-word
    points: int = 0  # of its tile, or of that cross-word's other tiles


OPEN = Cell()
Cells = tuple[Cell, ...]


class LinePlay(NamedTuple):
    """A scored play as the endgame search holds it, with the rack tiles that it uses and the squares that it fills.

    `line` numbers the rows and then the columns, and `start` is its first square along that line.
    """

    score: int
    spent: str  # rack tiles, sorted
    squares: int  # a bit for each square that it fills
    line: int
    start: int
    word: str


def grid_of(board: Board) -> Grid:
    """A board as strings: each row, and then each column."""
    return (*board.rows, *map("".join, zip(*board.rows, strict=True)))


class LinePlays:
    """Finds the plays of an endgame's racks, and remembers them for each row and column.

    `tiles` is both racks together, and `check_time` is called often so that it can raise to stop the search.
    """

    def __init__(self, board: Board, root: Node, tiles: str, check_time: Callable[[], None]) -> None:
        self._check_time = check_time  # which raises to stop; with two blanks, one board can take a second
        self._tileset, self._root, self._size = board.tileset, root, len(board.rows)
        self._letters = set(board.tileset.codes.values() if BLANK in tiles else tiles)
        self._centre = self._size // 2 if board.is_empty else None
        self._cells: dict[tuple[object, ...], Cell] = {}
        self._crossings: dict[str, Cells] = {}
        self._found: list[dict[Cells, dict[str, list[LinePlay]]]] = [{} for _ in range(2 * self._size)]
        self._options: dict[str, list[tuple[str, str, str]]] = {}

    def _cell(self, tile: str, letters: frozenset[str] | None, points: int) -> Cell:
        """The one shared `Cell` that has these values."""
        return self._cells.setdefault((tile, letters, points), Cell(tile, letters, points))

    def _crossing(self, chars: str) -> Cells:
        """Work out what each square of the row or column `chars` means to a play that crosses it, and cache that.

        Each `Cell` has the tile on the square, or the letters that would make a word with the tiles next to it in
        `chars`.
        """
        points = self._tileset.points
        cells = [OPEN if char == EMPTY else self._cell(char, None, points[char]) for char in chars]
        for at, before, after in gaps_in(chars):
            fitting = letters_between(self._root, before.upper(), after.upper(), self._letters)
            cells[at] = self._cell("", frozenset(fitting), self._tileset.face_value(before + after))
        self._crossings[chars] = tuple(cells)
        return self._crossings[chars]

    def cells_of(self, grid: Grid) -> list[Cells]:
        """For each row and then each column, its squares as `Cell`s: the tile there, or the letters that may go there.

        A rack's plays in a line depend on nothing else, so they are cached by these.
        """
        known = self._crossings
        crossings = [known.get(chars) or self._crossing(chars) for chars in grid]
        return [*zip(*crossings[self._size :], strict=True), *zip(*crossings[: self._size], strict=True)]

    def in_line(self, line: int, cells: Cells, rack: str) -> list[LinePlay]:
        """Every play of a rack in one row or column. They are remembered for as long as its `cells` are the same."""
        by_rack = self._found[line].setdefault(cells, {})
        if (plays := by_rack.get(rack)) is None:
            if larger := next((each for each in by_rack if rack in leaves_of(each)), None):
                affordable = leaves_of(rack)
                plays = [play for play in by_rack[larger] if play.spent in affordable]
            else:
                plays = self._generate(line, cells, rack)
            by_rack[rack] = plays
        return plays

    def on_board(self, cells: list[Cells], rack: str) -> list[LinePlay]:
        """Every play of a rack on a board, which is given as the `cells` that `cells_of` makes of it."""
        plays: list[LinePlay] = []
        for line, squares in enumerate(cells):
            plays += self.in_line(line, squares, rack)
        return plays

    def _options_of(self, rack: str) -> list[tuple[str, str, str]]:
        """Each way to lay one tile from a rack: the letter, its character on the board, and the tiles that are left."""
        options = [(tile, tile, rack.replace(tile, "", 1)) for tile in dict.fromkeys(rack) if tile != BLANK]
        if BLANK in rack:
            rest = rack.replace(BLANK, "", 1)
            options += [(letter, letter.lower(), rest) for letter in self._tileset.codes.values()]
        self._options[rack] = options
        return options

    def _lengths_from(self, start: int, cells: Cells, tiles: int, centre: int | None) -> int:
        """A bit mask of the lengths that a play could have from square `start`, laying at most `tiles` tiles."""
        lengths, laid, touches = 0, 0, False
        for at in range(start, self._size):
            cell = cells[at]
            if not cell.tile and (laid == tiles or cell.letters == frozenset()):
                break
            laid += not cell.tile
            touches = touches or cell is not OPEN or at == centre
            if touches and laid and not cells[at + 1].tile:
                lengths |= 2 << (at - start)
        return lengths & ~2

    def _generate(self, line: int, cells: Cells, rack: str) -> list[LinePlay]:
        """Find every play of a rack in one row or column, by walking the word graph from each possible start."""
        self._check_time()
        cells, plays, options = (*cells, OPEN), list[LinePlay](), self._options

        def extend(word: str, node: Node, rest: str, at: int, lengths: int) -> None:
            """Go on from a square. Bit n of `lengths` is set if a word may end n squares on."""
            while tile := cells[at].tile:
                lengths >>= 1
                if (child := node.edges.get(tile.upper())) is None or not child.lengths & lengths:
                    return
                word, node, at = word + tile, child, at + 1
            if node.lengths & lengths & 1:
                plays.append(self._scored(line, cells, at - len(word), word, leaves_of(rack)[rest]))
            if lengths := lengths >> 1:
                edges, fitting = node.edges, cells[at].letters
                for letter, char, left in options.get(rest) or self._options_of(rest):
                    if (
                        letter in edges
                        and edges[letter].lengths & lengths
                        and (not fitting or letter in fitting)
                    ):
                        extend(word + char, edges[letter], left, at + 1, lengths)  # noqa: F821

        centre = self._centre if line % self._size == self._centre else None
        for start in range(self._size - 1):
            if not cells[start - 1].tile and (lengths := self._lengths_from(start, cells, len(rack), centre)):
                extend("", self._root, rack, start, lengths)
        del extend  # it refers to itself, and that cycle would keep every table in memory after the search
        return [play for play in plays if not self._is_found_across(play, cells)]

    def _is_found_across(self, play: LinePlay, cells: Cells) -> bool:
        """True for a play down of one tile that also makes a word across. It is listed once, as the play across."""
        if play.line < self._size or len(play.spent) > 1:
            return False
        return any(cell.letters for cell in cells[play.start : play.start + len(play.word)])

    def _bit(self, line: int, at: int) -> int:
        """The bit that stands for square `at` of a line, in a mask of the board's squares."""
        row, column = (line, at) if line < self._size else (at, line - self._size)
        return 1 << row * self._size + column

    def _scored(self, line: int, cells: Cells, start: int, word: str, spent: str) -> LinePlay:
        """Score a word that begins at square `start` of a line and uses the rack tiles `spent`, as a `LinePlay`."""
        tileset = self._tileset
        letter_premiums, word_premiums = premiums_of(tileset, line % self._size, line >= self._size)
        main, multiplier, cross, squares = 0, 1, 0, 0
        for at, char in enumerate(word, start):
            if (cell := cells[at]).tile:
                main += cell.points
                continue
            value = tileset.points[char] * letter_premiums[at]
            main += value
            multiplier *= word_premiums[at]
            squares |= self._bit(line, at)
            if cell.letters:
                cross += (value + cell.points) * word_premiums[at]
        bonus = tileset.bonus if len(spent) == tileset.rack_size else 0
        return LinePlay(main * multiplier + cross + bonus, spent, squares, line, start, word)

    def _crossed(self, play: LinePlay) -> tuple[int, int]:
        """The number of the line that crosses a play's first square, and the play's index along that line."""
        return play.start + (self._size if play.line < self._size else 0), play.line % self._size

    def after(self, grid: Grid, play: LinePlay) -> Grid:
        """A copy of the grid with a play's tiles on it, in both its rows and its columns."""
        lines, (first, at) = list(grid), self._crossed(play)
        lines[play.line] = (
            grid[play.line][: play.start] + play.word + grid[play.line][play.start + len(play.word) :]
        )
        for line, char in enumerate(play.word, first):
            lines[line] = grid[line][:at] + char + grid[line][at + 1 :]
        return tuple(lines)

    def zone(self, grid: Grid, play: LinePlay) -> int:
        """A bit mask of the squares on which another tile would spoil a play, or change its score."""
        first, at = self._crossed(play)
        ends = [(play.line, play.start - 1), (play.line, play.start + len(play.word))]
        for line in range(first, first + len(play.word)):
            if grid[line][at] == EMPTY:
                ends += [(line, grid[line].rfind(EMPTY, 0, at)), (line, grid[line].find(EMPTY, at + 1))]
        return play.squares | sum(self._bit(*end) for end in ends if 0 <= end[1] < self._size)

    def as_play(self, play: LinePlay) -> Play:
        """Convert the search's `LinePlay` to the rules' `Play`, with a row, a column and a direction."""
        if play.line < self._size:
            return Play(play.line, play.start, False, play.word)
        return Play(play.start, play.line - self._size, True, play.word)
