"""Placing, scoring, searching and odds."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from core.rules import Board, IllegalPlay
from core.rules.scrabble.scoresheet import Action, Ending, ScoreSheet, Turn
from core.scrabble.notation import NotationError, read_board, read_typed_play
from core.scrabble.odds import chance_of_drawing
from core.scrabble.search import anagrams, dawg, leaves
from core.scrabble.search.anagrams import Balance
from core.scrabble.search.moves import find_moves
from core.tilesets import shipped
from harness.textbook import all_plays

ENGLISH = shipped("english")


def sheet_of(*moves, tileset=ENGLISH):
    sheet = ScoreSheet(tileset)
    for move in moves:
        sheet.record(Turn("ann", Action.PLAY, read_typed_play(move, tileset)))
    return sheet


@pytest.mark.parametrize(
    ("moves", "score"),
    [
        (["8G JOG"], 22),
        (["8F jog"], 22),
        (["H8 JoG"], 20),
        (["8H Cat"], 10),  # as a phone capitalises it
        (["8D WINDY"], 32),
        (["8G JOG", "8G JOGS"], 12),  # the centre's premium is spent
        (["8G JOG", "8G ...S"], 12),
        (["8G JOG", "J8 SO"], 14),
        (["8G JOG", "9H HE"], 15),  # HE 6, OH 5 and GE 4: the E is on a double letter
        (["8B RETAINS"], 66),
        (["8G JOG", "H4 TRAPOZE"], 19),  # seven letters, six tiles
    ],
)
def test_plays_score(moves, score):
    assert sheet_of(*moves).entries[-1].score == score


@pytest.mark.parametrize(
    ("before", "move", "fault"),
    [
        ([], "1A CAT", "cover the centre"),
        ([], "8H A", "at least two letters"),
        ([], "8A ABSOLUTE", "has only 7"),
        ([], "8G PIZZA", "the game has 1 left"),
        (["8G JOG"], "8N CAT", "doesn't fit"),
        (["8G JOG"], "1A CAT", "must touch"),
        (["8G JOG"], "H7 CAT", "H8 already has O"),
        (["8G JOG"], "8G JOG", "already on the board"),
        (["8G JOG"], "8J ED", "8G JOGED"),
    ],
)
def test_an_illegal_play_names_its_fault_and_changes_nothing(before, move, fault):
    sheet = sheet_of(*before)
    with pytest.raises(IllegalPlay, match=fault):
        sheet.record(Turn("bo", Action.PLAY, read_typed_play(move, ENGLISH)))
    assert sheet == sheet_of(*before)


@pytest.mark.parametrize("text", ["WINDY", "88 WINDY", "8D"])
def test_unreadable_notation_is_a_different_error(text):
    with pytest.raises(NotationError):
        read_typed_play(text, ENGLISH)


def test_a_refused_or_withdrawn_bingo_leaves_no_bonus_behind():
    sheet = sheet_of("8B RETAINS")
    sheet.record(Turn("ann", Action.WITHDRAW))
    with pytest.raises(IllegalPlay):
        sheet.record(Turn("ann", Action.PLAY, read_typed_play("1A RETAINS", ENGLISH)))
    assert sheet.record(Turn("ann", Action.PLAY, read_typed_play("8G JOG", ENGLISH))).total == 22


@pytest.mark.parametrize(
    ("how", "totals"), [(Ending.DOUBLE, [44, 0]), (Ending.TRANSFER, [33, -11]), (Ending.STUCK, [11, 0])]
)
def test_endings(how, totals):
    sheet = sheet_of("8G JOG")
    sheet.record(Turn("bo", Action.PASS))
    for turn in sheet.ending(how, "ann", "IQ"):
        sheet.record(turn)
    assert list(sheet.totals.values()) == totals


def test_other_rule_sets():
    assert sheet_of("8H CHURRO", tileset=shipped("spanish")).totals == {"ann": 30}
    assert sheet_of("8B RETAINS", tileset=shipped("wwf")).totals == {"ann": 51}


def test_a_blank_may_stand_for_either_of_two_equal_letters():
    board = sheet_of("8E DUCE").board
    moves = find_moves(board, ENGLISH.read_rack("RUIAG?E"), dawg.build(["DUCE", "EGRUGEAI"]), None, None)
    assert {("H8", "EgRUGEAI", 80), ("H8", "EGRUgEAI", 74)} <= {
        (m.play.position, m.play.word, m.score) for m in moves if m.play
    }


@pytest.mark.parametrize("name", ["english", "wwf"])
def test_the_bounded_search_agrees_with_the_textbook_and_the_rules_in_seeded_games(library, name):
    tileset, rng = shipped(name), random.Random(5)
    root = dawg.build(sorted(word.key.upper() for word in library.english.familiar("", 2)))
    board = Board.empty(tileset)
    for _ in range(14):
        rack = "".join(sorted(rng.sample(sorted(board.unseen().elements()), 7)))
        every = [move for move in find_moves(board, rack, root, None, None) if move.play]
        assert sorted(move.score for move in every) == sorted(
            score for score, _ in all_plays(board, rack, root)
        )
        assert all(board.place(move.play).score == move.score for move in every[:50])
        assert [move.score for move in find_moves(board, rack, root, 10, None) if move.play] == [
            m.score for m in every[:10]
        ]
        value = leaves.leave_value_on(board)
        equities = [
            [m.score + value(m.leave) for m in find_moves(board, rack, root, n, value)] for n in (10, None)
        ]
        assert equities[0] == pytest.approx(equities[1][:10])
        board = board.place(every[0].play).board if every else board


def test_learned_leaves_know_the_basics():
    value = leaves.learned()
    assert value("?") > value("S") > value("E") > value("Q")
    assert value("QU") > value("Q") + value("U")
    assert value("ERS") > 0 > value("IIU")
    assert anagrams.advise("AEIIOUU", ENGLISH).balance is Balance.VOWEL_HEAVY


@pytest.mark.parametrize(
    ("wanted", "draws"), [("S", 1), ("S", 4), ("SS", 3), ("QU", 5), ("Z", 3), ("SSU", 2)]
)
def test_odds_equal_counting_every_draw(wanted, draws):
    tiles = "SSSQUUAAB"
    hits = [Counter(wanted) <= Counter(draw) for draw in combinations(tiles, draws)]
    assert chance_of_drawing(wanted, Counter(tiles), draws) == Fraction(sum(hits), len(hits))


@pytest.mark.parametrize(("text", "fault"), [("15/15", "15 rows"), ("/".join(["14"] * 15), "Row 1")])
def test_a_bad_board_names_its_fault(text, fault):
    with pytest.raises(NotationError, match=fault):
        read_board(text, ENGLISH)


def test_an_exchange_is_refused_once_the_bag_is_low():
    sheet = sheet_of("8G JOG")
    assert sheet.exchange("ann", 3).count == 3
    tiles = "".join(ENGLISH.bag().elements()).replace("?", "")[:80].ljust(225, ".")
    sheet.board = Board(ENGLISH, tuple(tiles[at : at + 15] for at in range(0, 225, 15)))
    with pytest.raises(IllegalPlay, match="needs 7 tiles"):
        sheet.exchange("ann", 3)
