"""Finding a puzzle in a game that the computer plays against itself."""

import random
from collections.abc import Iterator

from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble import puzzle as rules
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.rules.tiles import BLANK
from core.rules.words import Tier, Word
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import DEFAULT

GAMES = 150  # that are tried for one puzzle
CHOOSY_GAMES = 100  # after which a puzzle need not suit its weekday, as in an owner's short list none may
RACKS_A_BOARD = 6
FIRST_TURN, LAST_TURN = 4, 14  # the board has something to play through, and is not yet crowded
EVERY_WORD = Scope(DEFAULT, polite=False)  # no play that a member may make can beat the answer
BOARD_WORDS = Scope(DEFAULT, tier=Tier.COMMON)


def _positions(library: Library, rng: random.Random) -> Iterator[tuple[Board, str]]:
    """The middle of one game, with racks that could be drawn. A blank would make too many plays to weigh by eye."""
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
            unseen = [tile for tile in sorted(board.unseen().elements()) if tile != BLANK]
            drawn = ("".join(sorted(rng.sample(unseen, tileset.rack_size))) for _ in range(RACKS_A_BOARD))
            yield from ((board, each) for each in drawn if rules.is_playable(each))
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


def scored_words(solver: Solver, rows: tuple[str, ...], rack: str) -> list[tuple[str, int]]:
    """Every play's word and score, best first."""
    moves = (each.move for each in solver.best(rows, rack, None, by_equity=False))
    return [(move.play.word, move.score) for move in moves if move.play]


def from_game(seed: str, game: int, library: Library, weekday: int = 0) -> Puzzle | None:
    """The first puzzle for a weekday in one of a seed's games, if it has any. A game takes a fraction of a second."""
    rng, solver, familiar = (
        random.Random(f"{seed} {game}"),
        Solver(library, EVERY_WORD),
        Solver(library, BOARD_WORDS),
    )
    for board, rack in _positions(library, rng):
        # The best play alone is far quicker to find than them all, and it rules out most positions.
        best = solver.best(board.rows, rack, 1, by_equity=False)
        answer, score, _ = best[0].move if best else (None, 0, "")
        if answer is None or score < rules.LEAST_SCORE or not _is_fair(answer, board, library.english):
            continue
        plays = scored_words(solver, board.rows, rack)
        suits_the_day = game >= CHOOSY_GAMES or rules.near_plays(plays) in rules.NEAR_PLAYS[weekday]
        if (
            suits_the_day
            and rules.has_clear_answer(plays)
            and rules.has_enough_to_find(scored_words(familiar, board.rows, rack), score)
        ):
            return Puzzle(board.rows, rack, answer, score)
    return None
