"""Which turns are reviewed, what they are charged, and why."""

import pytest

from core.lexicon.library import Library
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.scoresheet import Action, ScoreSheet, Turn
from core.scrabble import gcg
from core.scrabble.review.findings import Advice, Basis, Finding, findings_on, settled, tally
from core.scrabble.review.reasons import reasons
from core.scrabble.review.turns import Reviewable, reviewable
from core.scrabble.search.endgame import Solution
from core.scrabble.search.moves import Move
from core.scrabble.search.solver import Scope, Solver
from core.tilesets import shipped
from harness.plain_endgame import recorded_endgames
from tests.support import outside

ENGLISH = shipped("english")
CAT = Board.empty(ENGLISH).place(Play(7, 6, False, "CAT")).board


def sheet_of(text):
    return gcg.read(text.encode(), ENGLISH).sheet


async def review(turns, library, endgame_seconds=60):
    async def ask(scope, question, *args):
        args = (args[0], endgame_seconds) if question is Solver.endgame else args
        return question(Solver(library, scope), *args)

    return settled([each async for each in findings_on(turns, ENGLISH, Scope("english"), ask)])


def test_a_rack_that_is_not_whole_is_left_out_and_each_player_has_their_own_numbers():
    turns, left_out = reviewable(
        sheet_of(
            ">a: GJO 8G JOG +22 22\n>b: AEIRSTZ - +0 0\n>a: ABCDE - +0 22\n>b: AEIRSTZ 9G ZA +1 1\n>b: -- -1 0"
        )
    )
    assert ([(each.number, each.own_number, each.own_count) for each in turns], left_out) == (
        [(2, 1, 2), (4, 2, 2)],
        2,
    )
    assert (turns[1].played, turns[1].withdrawn.word) == (Move(None, 0, "AEIRSTZ"), "ZA")


def test_the_shared_games_have_their_endgames_found_and_a_last_play_that_was_challenged_off_is_one():
    assert len(recorded_endgames(outside.scrabble("games"), ENGLISH)) == 117
    entries, sheet = sheet_of(outside.scrabble("games/game03.gcg").read_text()).entries, ScoreSheet(ENGLISH)
    last = max(number for number, entry in enumerate(entries, 1) if entry.placing)
    for entry in entries[:last]:
        sheet.record(entry.turn)
    sheet.record(Turn(entries[last - 1].turn.player, Action.WITHDRAW))
    assert reviewable(sheet)[0][-1].number == last


async def test_a_play_that_is_missed_twice_is_charged_once(small_list):
    game = ">a: ACTVVWW 8G CAT +10 10\n>b: AEERSXZ - +0 0\n>a: FFGGVVW - +0 10\n>b: AEERSXZ - +0 0"
    first, second = await review(reviewable(sheet_of(game), "b")[0], Library(small_list("cat zax zit")))
    assert first.best.move == second.best.move and first.best.move.play
    assert (first.lost, second.lost) == (second.best.gain, 0)


async def test_a_solved_loss_allows_for_the_reply_and_a_guess_is_left_out_of_the_total(library):
    turns = reviewable(sheet_of(outside.scrabble("games/game03.gcg").read_text()))[0][-3:]
    solved, guessed = await review(turns, library), await review(turns, library, endgame_seconds=0)
    assert [(each.lost, each.basis) for each in solved] == [
        (5, Basis.PROVED),
        (38, Basis.PROVED),
        (0, Basis.PROVED),
    ]
    assert tally(solved).proved == 43
    assert (tally(guessed).proved, tally(guessed).estimated, tally(guessed).guesses) == (None, 0, 3)


async def test_so_is_one_in_the_endgame_and_what_is_left_of_its_figure_is_not_called_proved(library):
    turns, _ = reviewable(sheet_of(outside.scrabble("games/game03.gcg").read_text()), "p1")
    assert [(each.lost, each.is_proved) for each in await review(turns[-2:], library)] == [
        (44, True),
        (0, False),
    ]


@pytest.mark.parametrize("is_best_proved", [False, True])
async def test_a_familiar_line_that_beats_the_best_one_is_never_a_proof(is_best_proved):
    turn = reviewable(sheet_of(outside.scrabble("games/game03.gcg").read_text()))[0][-2]
    rare, familiar = (Move(Play(0, 0, False, word), 1, "D") for word in ("CEDI", "COD"))

    async def ask(scope, _question, position, _seconds):
        if position.has_passed:
            return Solution(0, True, [])
        return (
            Solution(20, not is_best_proved, [familiar])
            if scope.tier
            else Solution(10, is_best_proved, [rare])
        )

    (finding,) = [each async for each in findings_on([turn], ENGLISH, Scope("english"), ask)]
    assert finding.familiar.move == familiar
    assert (finding.lost, finding.is_proved) == ((10, True) if is_best_proved else (20, False))


async def test_the_better_play_is_in_familiar_words_and_the_strongest_need_not_be(library):
    (finding,) = await review(reviewable(sheet_of(">a: AEIORTZ 8H TO +4 4"))[0], library)
    familiar = (library.english.lookup(each.move.play.word)[0] for each in (finding.familiar, finding.best))
    assert list(map(library.english.is_familiar, familiar)) == [True, False]


@pytest.mark.parametrize(
    ("played", "better", "is_bag_empty", "said"),
    [
        ((9, "ERT"), (7, "?ERST"), False, ["keeps the S and the blank"]),
        ((7, "EQR"), (7, "ER"), False, ["gets rid of the Q"]),
        ((7, "AEIO"), (7, "AENT"), False, ["keeps a better mix of vowels and consonants"]),
        ((4, "ER"), (24, "ER"), False, ["scores 20 more this turn"]),
        ((9, "R"), (7, ""), True, ["uses the last tiles, which ends the game"]),
    ],
)
def test_the_reason_is_what_differs(played, better, is_bag_empty, said):
    made, advised = (Move(Play(7, 6, False, "CATS"), *each) for each in (played, better))
    turn = Reviewable(1, 1, 1, "a", 2, CAT.rows, "", 0 if is_bag_empty else 50, made, None)
    advice = Advice(advised, 20, Basis.ESTIMATE)
    assert reasons(advice, Finding(turn, advice, advice), ENGLISH) == said


def test_an_endgames_reason_says_where_the_points_come_from():
    def line(*moves):
        return [Move(Play(7, 6, False, "CATS") if score else None, score, leave) for score, leave in moves]

    made, *sequel = line((40, "I"), (20, "E"), (0, "I"), (5, ""))
    advised, *better_sequel = line((5, "AS"), (3, "E"), (60, ""))
    turn = Reviewable(1, 1, 1, "a", 2, CAT.rows, "", 0, made, None)
    advice = Advice(advised, 50, Basis.PROVED, better_sequel)
    assert reasons(advice, Finding(turn, advice, advice, sequel), ENGLISH)[1:] == [
        "is not left with I at the end",
        "scores 60 on its later turns, not 0",
        "lets the other player score 3 from here, not 25",
    ]
