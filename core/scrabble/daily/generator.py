"""Finding a puzzle in a game that the computer plays against itself."""

import random
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble import puzzle as rules
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Candidate, Puzzle
from core.rules.tiles import BLANK
from core.rules.vocabulary import Tier, Word
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import DEFAULT

GAMES = 60  # at most, for one puzzle
RACKS_A_BOARD = 6
PLAYS_WEIGHED = 80  # of a rack's best; more would seldom change the verdict on it
FIRST_TURN, LAST_TURN = 4, 14  # the board has something to play through, and is not yet crowded
EVERY_WORD = Scope(DEFAULT, polite=False)  # no play that a member may make can beat the answer
BOARD_WORDS = Scope(DEFAULT, tier=Tier.COMMON)
Job = Callable[[Library], list[Candidate]]


def _positions(library: Library, rng: random.Random) -> Iterator[tuple[Board, str]]:
    """Play one game of the computer against itself, and yield mid-game (board, rack) pairs to try as puzzles.

    Each board comes up to RACKS_A_BOARD times, each time with a random rack of tiles not yet on it. Racks that fail
    `rules.is_playable` are left out. None has a blank, which would make too many plays to weigh by eye.
    """
    tileset, player = library.tileset(DEFAULT), Solver(library, BOARD_WORDS)
    board, racks = Board.empty(tileset), ["", ""]
    bag = [tile for tile in sorted(tileset.bag().elements()) if tile != BLANK]
    rng.shuffle(bag)
    for turn in range(LAST_TURN):
        rack = racks[turn % 2]
        refill = [bag.pop() for _ in range(min(tileset.rack_size - len(rack), len(bag)))]
        rack = "".join(sorted([*rack, *refill]))
        if turn >= FIRST_TURN:
            unseen = [tile for tile in sorted(board.unseen().elements()) if tile != BLANK]
            drawn = ("".join(sorted(rng.sample(unseen, tileset.rack_size))) for _ in range(RACKS_A_BOARD))
            yield from ((board, each) for each in drawn if rules.is_playable(each))
        move = player.move_as(Level.NORMAL, board.rows, rack, rng.getrandbits(32))
        if move is None or move.play is None:
            return
        board, racks[turn % 2] = board.place(move.play).board, move.leave


def _is_fair(answer: Play, board: Board, english: Lexicon) -> bool:
    """True if a play makes only familiar words and no obscene one. A cross-word of two letters need not be familiar."""
    main = board.tileset.word(answer.word)
    made = [Word(key, key, key) for key in map(board.tileset.word, board.words_made_by(answer))]
    needed = [word for word in made if word.key == main or len(word.key) > 2]
    return all(map(english.is_familiar, needed)) and not any(map(english.is_obscene, made))


def plays_of(solver: Solver, rows: tuple[str, ...], rack: str, limit: int | None) -> list[tuple[Play, int]]:
    """A rack's `limit` highest-scoring plays on a board, or with None all of them, each with its score."""
    moves = (each.move for each in solver.best(rows, rack, limit, by_equity=False))
    return [(move.play, move.score) for move in moves if move.play]


def _candidate(board: Board, rack: str, solver: Solver, english: Lexicon) -> Candidate | None:
    """Make a daily puzzle of a board and a rack, or return None if they would not make a good one.

    The best play must score well, clearly beat the rest and make only well-known, clean words, and there must be other
    good plays to find.
    """
    # The best play alone is far quicker to find than them all, and it rules out most racks.
    if not (best := plays_of(solver, board.rows, rack, 1)):
        return None
    answer, score = best[0]
    if score < rules.LEAST_SCORE or not _is_fair(answer, board, english):
        return None
    plays = plays_of(solver, board.rows, rack, PLAYS_WEIGHED)
    words = [(play.word, points) for play, points in plays]
    if not rules.has_clear_answer(words):
        return None
    familiar = [(play.word, points) for play, points in plays if _is_fair(play, board, english)]
    if not rules.has_enough_to_find(familiar, score):
        return None
    return Candidate(Puzzle(board.rows, rack, answer, score), rules.near_plays(words))


def from_game(seed: str, game: int, library: Library) -> list[Candidate]:
    """Have the computer play one game against itself, and return the positions in it that would make good puzzles.

    `seed` and the number `game` fix its luck. It takes a fraction of a second, and may find none.
    """
    rng, solver = random.Random(f"{seed} {game}"), Solver(library, EVERY_WORD)
    found = (_candidate(board, rack, solver, library.english) for board, rack in _positions(library, rng))
    return list(filter(None, found))


async def make(seed: str, weekday: int, run: Callable[[Job], Awaitable[list[Candidate]]]) -> Puzzle | None:
    """Make a daily puzzle from `seed`, as hard as suits `weekday` (0 is Monday). None if the word list is too small.

    Puzzles are found in games that the computer plays against itself. `run` is called to run each game as a job of its
    own, so that other searches can go between them.
    """
    candidates: list[Candidate] = []
    for game in range(GAMES):
        candidates += await run(partial(from_game, seed, game))
        if puzzle := rules.chosen(candidates, weekday):
            return puzzle
    return rules.chosen(candidates, weekday, are_all=True)
