"""Finding a puzzle in a game that the computer plays against itself."""

import random
from collections.abc import Iterator

from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import LEAST_SCORE, Puzzle, has_clear_answer
from core.rules.tiles import BLANK
from core.rules.words import Tier, Word
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import DEFAULT

GAMES = 40  # that are tried for one puzzle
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


def _is_fair(answer: Play, board: Board, english: Lexicon) -> bool:
    """Its word is one that people know, and so is any that it makes on the side but for the game's two-letter ones."""
    main = board.tileset.word(answer.word)
    made = [Word(key, key, key) for key in map(board.tileset.word, board.words_made_by(answer))]
    needed = [word for word in made if word.key == main or len(word.key) > 2]
    return all(map(english.is_familiar, needed)) and not any(map(english.is_obscene, made))


def from_game(seed: str, game: int, library: Library) -> Puzzle | None:
    """The first puzzle in one of a seed's games, if it has any. A game takes a fraction of a second."""
    rng, solver = random.Random(f"{seed} {game}"), Solver(library, EVERY_WORD)

    def plays(board: Board, rack: str, limit: int | None) -> list[tuple[Play, int]]:
        moves = (each.move for each in solver.best(board.rows, rack, limit, by_equity=False))
        return [(move.play, move.score) for move in moves if move.play]

    for board, rack in _positions(library, rng):
        # The best play alone is far quicker to find than them all, and it rules out most positions.
        for answer, score in plays(board, rack, 1):
            is_hopeful = score >= LEAST_SCORE and _is_fair(answer, board, library.english)
            if is_hopeful and has_clear_answer([(play.word, n) for play, n in plays(board, rack, None)]):
                return Puzzle(board.rows, rack, answer, score)
    return None
