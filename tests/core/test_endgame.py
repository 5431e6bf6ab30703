"""The endgame's solver, against brute force over another move generator."""

import gc
import random
from functools import cache

import pytest

from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble.board import Board, Play, as_rack
from core.rules.scrabble.endgame import Endgame, endgame_on
from core.rules.vocabulary import Tier
from core.scrabble.search import dawg, endgame
from core.scrabble.search.line_plays import LinePlays, grid_of
from core.scrabble.search.moves import find_moves
from core.scrabble.search.rack import without
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import shipped
from harness.self_play import player, self_play
from harness.textbook import all_plays

ENGLISH = shipped("english")
value = ENGLISH.face_value
NEVER = float("inf")
CAT = Board.empty(ENGLISH).place(Play(7, 6, False, "CAT")).board


@pytest.fixture(scope="module")
def root(library):
    return dawg.build_for(library.english, ENGLISH, Tier.EVERYDAY)


def brute_force(position, root):
    @cache
    def spread(rows, rack, other, has_passed):
        board = Board(ENGLISH, rows)
        best = value(other) - value(rack) if has_passed else -spread(rows, other, rack, True)
        for score, play in all_plays(board, rack, root):
            placing = board.place(play)
            leave = without(rack, "".join(placing.new_tiles.values()))
            gained = -spread(placing.board.rows, other, leave, False) if leave else 2 * value(other)
            best = max(best, score + gained)
        return best

    return spread(*position)


def played_out(position, moves):
    """The lead that some moves bring about, by the rules. They must be legal, and end the game."""
    board, racks, lead = Board(ENGLISH, position.rows), [position.rack, position.other], 0
    for number, (play, score, leave) in enumerate(moves):
        if play:
            placing = board.place(play)
            assert placing.score == score
            assert as_rack("".join(placing.new_tiles.values()) + leave) == as_rack(racks[number % 2])
            board, racks[number % 2], lead = placing.board, leave, lead + score * (-1) ** number
    if all(racks):
        assert moves[-1].play is None and (moves[-2].play is None if len(moves) > 1 else position.has_passed)
    return lead + (value(racks[1]) - value(racks[0])) * (1 if all(racks) else 2)


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_brute_force_and_its_moves_bring_that_spread_about(library, root, seed):
    rng, players = random.Random(seed), [player(library, Level.NORMAL)] * 2
    board = self_play(ENGLISH, players, seed, until=lambda match: not match.bag).sheet.board
    for sizes in ((1, 1), (1, 3), (2, 1), (2, 2), (3, 1), (2, 2)):
        tiles = rng.sample(sorted(board.unseen().elements()), sum(sizes))
        rack, other = ("".join(sorted(each)) for each in (tiles[: sizes[0]], tiles[sizes[0] :]))
        position = Endgame(board.rows, rack, other, has_passed=rng.random() < 0.3)
        spread, proved, moves = endgame.solve(board, root, position, NEVER)
        assert (spread, proved) == (brute_force(position, root), True), position
        assert played_out(position, moves) == spread


@pytest.mark.parametrize(("rack", "other"), [("?S", "Q"), ("QV", "?"), ("V", "Q"), ("AST", "HO")])
def test_blanks_and_stuck_tiles(root, rack, other):
    position = Endgame(CAT.rows, rack, other)
    spread, proved, moves = endgame.solve(CAT, root, position, NEVER)
    assert (spread, proved, played_out(position, moves)) == (brute_force(position, root), True, spread)


def test_with_no_time_it_gives_a_legal_move_and_calls_it_a_guess(library):
    _, proved, (move,) = Solver(library, Scope("english")).endgame(Endgame(CAT.rows, "??AEIRS", "DGLNOTU"), 0)
    assert not proved and CAT.place(move.play).score == move.score


def test_it_knows_the_same_plays_as_the_move_search_by_the_same_names(root):
    board = CAT.place(Play(7, 7, True, "AT")).board
    lines = LinePlays(board, root, "AHOST", lambda: None)
    found = map(lines.as_play, lines.on_board(lines.cells_of(grid_of(board)), "AHOST"))
    expected = find_moves(board, "AHOST", root, with_exchanges=False)
    assert sorted(found) == sorted(move.play for move in expected)


def test_a_search_leaves_no_cycle_to_keep_its_tables_in_memory(root):
    gc.freeze()  # What earlier tests left behind is kept out of the count.
    gc.disable()
    try:
        assert endgame.solve(CAT, root, Endgame(CAT.rows, "AST", "HO"), NEVER).proved
        assert gc.collect() == 0
    finally:
        gc.enable()
        gc.unfreeze()


def test_a_blocked_word_is_neither_played_nor_feared_and_an_obscene_one_is_only_feared(small_list):
    library = Library(small_list("cat cats shit"))

    def spread(rack, other, **scope):
        return Solver(library, Scope("english", **scope)).endgame(Endgame(CAT.rows, rack, other), 60).spread

    assert [spread("S", "Q"), spread("Q", "S")] == [26, -26]
    assert [spread(*racks, blocked=frozenset(["cats"])) for racks in ("SQ", "QS")] == [9, -9]
    assert spread("HIS", "Q") < spread("HIS", "Q", polite=False) == -spread("Q", "HIS")
    assert not Solver(library, Scope("english")).endgame(Endgame(CAT.rows, "HIS", "Q"), 60).proved


def test_the_hard_bot_solves_once_the_bag_is_empty(library):
    players = [player(library, Level.NORMAL)] * 2
    match = self_play(
        ENGLISH, players, 1, until=lambda match: not match.bag and len("".join(match.racks)) < 7
    )
    board, rack = match.sheet.board, match.racks[match.turn]
    solver, position = Solver(library, Scope("english")), endgame_on(board, rack)
    assert position.other == match.racks[1 - match.turn]
    assert solver.move_as(Level.HARD, board.rows, rack, 0) == solver.endgame(position, 60).moves[0]
    assert endgame_on(CAT, "AEINRST") is None
