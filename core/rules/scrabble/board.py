"""The Scrabble board: which placings are legal, and what they score."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple, Self

from core.errors import WordplayError
from core.phrases import Phrase
from core.rules.scoring import Score, Tile
from core.rules.tiles import BLANK, Premium, TileSet

EMPTY = "."
Square = tuple[int, int]  # row and column, from 0


class IllegalPlay(WordplayError):
    """A move that was understood, but that the rules do not allow. The message tells the player why."""


def square_name(square: Square, down: bool = True) -> str:
    """A square's name: `H8`; or with `down` false, `8H`, which is how the start of a play across is written."""
    row, column = str(square[0] + 1), chr(ord("A") + square[1])
    return column + row if down else row + column


def as_rack(chars: str) -> Counter[str]:
    """Count the rack tiles that board characters are made of. A small letter counts as a blank, `?`."""
    return Counter(BLANK if char.islower() else char for char in chars.replace(EMPTY, ""))


class Play(NamedTuple):
    """A word that starts at a row and a column, counted from 0, and goes down or across.

    In the word, a small letter is a blank, and `.` stands for a tile that is already there.
    """

    row: int
    column: int
    down: bool
    word: str

    @property
    def position(self) -> str:
        """The play's first square in standard notation: `8D` if it goes across, and `D8` if it goes down."""
        return square_name((self.row, self.column), self.down)

    @property
    def squares(self) -> list[Square]:
        """The squares that the play's word covers, in order, including those that already have tiles."""
        steps = range(len(self.word))
        return [(self.row + n, self.column) if self.down else (self.row, self.column + n) for n in steps]


@dataclass(frozen=True)
class Placing:
    """A legal play on a board: the tiles that it puts down, each word that it scores, and the board afterwards."""

    play: Play
    new_tiles: dict[Square, str]
    words: tuple[Score, ...]  # the main word, which carries any bonus, then the cross-words
    board: "Board"  # as it stands afterwards

    @property
    def score(self) -> int:
        """The play's whole score: its main word, its cross-words and any bonus."""
        return sum(word.total for word in self.words)


@dataclass(frozen=True)
class Board:
    """Tiles on squares. Playing makes a new board, so a refused play changes nothing."""

    tileset: TileSet
    rows: tuple[str, ...]

    @classmethod
    def empty(cls, tileset: TileSet) -> Self:
        """A board with no tiles on it, of the size and layout of this tile set."""
        size = len(tileset.layout)
        return cls(tileset, (EMPTY * size,) * size)

    @property
    def centre(self) -> Square:
        """The square that the first play covers."""
        return (len(self.rows) // 2,) * 2

    @property
    def is_empty(self) -> bool:
        """True before the first play."""
        return not any(row.strip(EMPTY) for row in self.rows)

    def __getitem__(self, square: Square) -> str:
        row, column = square
        size = len(self.rows)
        return self.rows[row][column] if 0 <= row < size and 0 <= column < size else EMPTY

    def words(self) -> list[Play]:
        """Every run of two tiles or more on the board, across or down, each as a `Play`."""
        squares = product(range(len(self.rows)), range(len(self.rows)))
        runs = (self._word_through(at, down) for at in squares if self[at] != EMPTY for down in (False, True))
        return [run for run in dict.fromkeys(runs) if len(run.word) > 1]

    def unseen(self, rack: str = "") -> Counter[str]:
        """Count the set's tiles that are neither on the board nor in `rack`: those in the bag and on other racks."""
        return self.tileset.bag() - as_rack("".join(self.rows)) - as_rack(rack)

    def can_exchange(self, players: int = 2) -> bool:
        """True if the bag has enough tiles for an exchange, which is a full rack of them.

        The bag's size is worked out from the board, taking each of the `players` to hold a full rack.
        """
        return self.unseen().total() >= (players + 1) * self.tileset.rack_size

    def check_supply(self, chars: str) -> None:
        """Raise IllegalPlay if the tiles `chars` include more of some tile than the set has left off the board.

        `chars` has one character a tile, and a small letter counts as a blank.
        """
        unseen = self.unseen()
        for tile, wanted in as_rack(chars).items():
            if wanted <= (left := unseen[tile]):
                continue
            name = Phrase("blank") if tile == BLANK else self.tileset.show(tile)
            shortage = Phrase(
                "That word needs {wanted} × {tile}, but the game has {left} left.",
                wanted=wanted,
                tile=name,
                left=left,
            )
            if any(map(str.islower, chars)):
                raise IllegalPlay(
                    "{shortage} If a tile is a blank, write it as a small letter, like the d in WINdY.",
                    shortage=shortage,
                )
            raise IllegalPlay(shortage)

    def place(self, play: Play) -> Placing:
        """Check a play, and return it scored, with the board as it would be afterwards.

        Raises IllegalPlay if it does not fit or the set lacks its tiles. Its words are not looked up in any list.
        """
        new_tiles = self.new_tiles(play)
        self.check_supply("".join(new_tiles.values()))
        grid = [list(row) for row in self.rows]
        for (row, column), char in new_tiles.items():
            grid[row][column] = char
        after = Board(self.tileset, tuple(map("".join, grid)))

        main = after._word_through(play.squares[0], play.down)
        crossings = [after._word_through(square, not play.down) for square in new_tiles]
        crossings = [word for word in crossings if len(word.word) > 1]
        if self.is_empty and self.centre not in new_tiles:
            raise IllegalPlay(
                "The first word must cover the centre square, {square}. Choose another place.",
                square=square_name(self.centre),
            )
        if len(main.word) > len(play.word):
            whole = f"{main.position} {self.tileset.show(main.word)}"
            raise IllegalPlay("That runs into other tiles. Write the whole word: {whole}.", whole=whole)
        if not self.is_empty and not crossings and len(new_tiles) == len(main.word):
            raise IllegalPlay(
                "The word must touch a tile that is already on the board. Choose another place."
            )
        if len(main.word) == 1:
            if not crossings:
                raise IllegalPlay("That is too short. A word needs at least two letters.")
            main = crossings.pop()

        bonus = self.tileset.bonus if len(new_tiles) == self.tileset.rack_size else 0
        scores = (self._score(main, bonus), *(self._score(word, 0) for word in crossings))
        return Placing(main, new_tiles, scores, after)

    def words_made_by(self, play: Play) -> list[str]:
        """A play's main word and its cross-words, as board characters.

        It checks nothing, so it is much quicker than `place`: the play must be legal, and have no `.` in its word.
        """
        words = [play.word]
        for (row, column), char in zip(play.squares, play.word, strict=True):
            if self.rows[row][column] == EMPTY:
                line, at = (
                    (self.rows[row], column)
                    if play.down
                    else ("".join(each[column] for each in self.rows), row)
                )
                before, after = line[:at].rpartition(EMPTY)[2], line[at + 1 :].partition(EMPTY)[0]
                if before or after:
                    words.append(before + char + after)
        return words

    def new_tiles(self, play: Play) -> dict[Square, str]:
        """The tiles that a play would put down, by square.

        Raises IllegalPlay if it runs off the board, clashes with a tile, or lays no tile or more than a rack holds.
        """
        size = len(self.rows)
        if not all(0 <= row < size and 0 <= column < size for row, column in play.squares):
            raise IllegalPlay(
                "The word doesn't fit on the board from {position}. Start it on another square.",
                position=play.position,
            )
        new_tiles = {}
        for square, char in zip(play.squares, play.word, strict=True):
            there = self[square]
            if there == EMPTY and char == EMPTY:
                raise IllegalPlay(
                    "There is no tile on {square} yet. Write that letter out instead.",
                    square=square_name(square),
                )
            if there == EMPTY:
                new_tiles[square] = char
            elif char != EMPTY and char.upper() != there.upper():
                held, wanted = self.tileset.show(there.upper()), self.tileset.show(char.upper())
                raise IllegalPlay(
                    "Square {square} already has {held}, and your word needs {wanted} there. Check the first square.",
                    square=square_name(square),
                    held=held,
                    wanted=wanted,
                )
        if not new_tiles:
            raise IllegalPlay("That word is already on the board. Add at least one tile.")
        if len(new_tiles) > self.tileset.rack_size:
            raise IllegalPlay(
                "That needs {count} new tiles, but a player has only {rack_size}. Check the word and its square.",
                count=len(new_tiles),
                rack_size=self.tileset.rack_size,
            )
        return new_tiles

    def _word_through(self, square: Square, down: bool) -> Play:
        """The whole run of tiles, down or across, that covers a square."""
        row, column = square
        line = "".join(each[column] for each in self.rows) if down else self.rows[row]
        start = line.rfind(EMPTY, 0, row if down else column) + 1
        word = line[start:].partition(EMPTY)[0]
        return Play(start, column, down, word) if down else Play(row, start, down, word)

    def _score(self, word: Play, bonus: int) -> Score:
        """Score one word of a play that is about to be made. Premiums count only on squares that are still empty."""
        tileset = self.tileset
        premiums = [tileset.layout[r][c] if self[r, c] == EMPTY else Premium.NONE for r, c in word.squares]
        tiles = tuple(
            Tile(tileset.letters[char], tileset.points[char], char.islower(), premium.letter)
            for char, premium in zip(word.word, premiums, strict=True)
        )
        return Score(tiles, prod(premium.word for premium in premiums), bonus)
