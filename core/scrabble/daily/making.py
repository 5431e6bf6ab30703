"""Finding a puzzle in a game that the computer plays against itself."""

import random
from collections.abc import Iterator

from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble.board import Board
from core.rules.scrabble.puzzle import Puzzle, has_clear_answer
from core.rules.tiles import BLANK
from core.rules.words import Tier, Word
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import DEFAULT

GAMES = 40
FIRST_TURN, LAST_TURN = 4, 14  # the board has something to play through, and is not yet crowded
EVERY_WORD = Scope(DEFAULT, polite=False)  # no play that a member may make can beat the answer
BOARD_WORDS = Scope(DEFAULT, tier=Tier.COMMON)


def _positions(library: Library, rng: random.Random) -> Iterator[tuple[Board, str]]:
    """The middle of one game. Its bag has no blanks, which would make too many plays to weigh by eye."""
    tileset, player = library.tileset(DEFAULT), Solver(library, BOARD_WORDS)
    board, racks = Board.empty(tileset), ["", ""]
    bag = [tile for tile in sorted(tileset.bag().elements()) if tile != BLANK]
    rng.shuffle(bag)
    for turn in range(LAST_TURN):
        rack = racks[turn % 2]
        rack = "".join(
            sorted(rack + "".join(bag.pop() for _ in range(min(tileset.rack_size - len(rack), len(bag)))))
        )
        if turn >= FIRST_TURN:
            yield board, rack
        move = player.move_as(Level.NORMAL, board.rows, rack, rng.getrandbits(32))
        if move is None or move.play is None:
            return
        board, racks[turn % 2] = board.place(move.play).board, move.leave


def make(seed: str, library: Library) -> Puzzle:
    """The puzzle for a seed."""
    rng, solver, english = random.Random(seed), Solver(library, EVERY_WORD), library.english
    for _ in range(GAMES):
        for board, rack in _positions(library, rng):
            moves = [each.move for each in solver.best(board.rows, rack, None, by_equity=False)]
            plays = [(move.play, move.score) for move in moves if move.play]
            if not has_clear_answer([(play.word, score) for play, score in plays]):
                continue
            answer, score = plays[0]
            made = [Word(key, key, key) for key in map(board.tileset.word, board.words_made_by(answer))]
            if all(english.is_familiar(word) and not english.is_obscene(word) for word in made):
                return Puzzle(board.rows, rack, answer, score)
    raise WordplayError("I can't make a puzzle from this bot's word list: it has too few everyday words.")
