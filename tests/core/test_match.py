"""The rules of a whole game of tiles."""

import random

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.players import Level
from core.rules.scrabble import match as rules
from core.rules.scrabble.board import IllegalPlay, as_rack
from core.rules.scrabble.match import Challenge, Finish, Match
from core.rules.scrabble.placings import placings_of
from core.rules.vocabulary import Tier
from core.scrabble import gcg
from core.scrabble.matches.clock import read_turn_time
from core.scrabble.notation import read_typed_play, read_typed_word
from core.scrabble.search import dawg
from core.scrabble.search.moves import find_moves
from core.tilesets import shipped
from harness.self_play import player, self_play, shuffler

ENGLISH = shipped("english")
is_word = {"cat", "cats", "at", "balloon", "dog", "cod", "ta", "aa"}.__contains__


def table(*racks, bag="", challenge=Challenge.FIVE_POINT):
    return Match(rules.blank_sheet(ENGLISH, len(racks)), challenge, racks, bag)


def play(match, move):
    return rules.play(match, match.turn, read_typed_play(move, ENGLISH), is_word)


def challenge(match, seat):
    return rules.challenge(match, seat, is_word, str)


def test_going_out_can_be_challenged_and_a_failed_challenge_ends_the_game_once():
    out = play(table("ACT", "Q"), "8G CAT")
    assert (out.finish, out.awaits_challenge) == (None, True)
    with pytest.raises(IllegalPlay, match="Accept"):
        play(out, "H8 AQ")
    ended = challenge(out, 1)
    assert (ended.finish, ended.totals) == (Finish.WENT_OUT, [25, -10])
    assert rules.pass_turn(out, 1).totals == rules.time_out(out).totals == [20, -10]
    with pytest.raises(IllegalPlay, match="over"):
        challenge(ended, 1)


def test_a_last_play_that_is_challenged_off_goes_back_and_play_goes_on():
    after = challenge(play(table("ACT", "Q"), "8G TAC"), 1)
    assert (after.finish, after.racks, after.totals, after.turn, after.sheet.board.is_empty) == (
        None,
        ("ACT", "Q"),
        [0, 0],
        1,
        True,
    )


def test_a_failed_challenge_with_an_empty_bag_ends_nothing_and_cannot_be_repeated():
    after = challenge(play(table("ACST", "Q"), "8G CAT"), 1)
    assert (after.finish, after.totals, after.turn) == (None, [15, 0], 1)
    with pytest.raises(IllegalPlay, match="nothing to challenge"):
        challenge(after, 1)


def test_a_third_players_challenge_keeps_the_order_and_returns_the_drawn_tiles():
    played = play(table("ACST", "Q", "Z", bag="EEIOU"), "8G TAC")
    assert (played.racks[0], played.bag) == ("EEIS", "OU")
    after = challenge(played, 2)
    assert (after.turn, after.racks[0], sorted(after.bag)) == (1, "ACST", list("EEIOU"))


def test_a_wrong_double_challenge_costs_the_challengers_next_turn():
    played = play(table("ACST", "Q", "Z", challenge=Challenge.DOUBLE), "8G CAT")
    assert challenge(played, 1).turn == 2
    assert rules.pass_turn(challenge(played, 2), 1).turn == 0


@pytest.mark.parametrize("bag", ["", "EEEEEEE"])
def test_six_scoreless_turns_end_the_game_and_each_loses_their_own_rack(bag):
    match = challenge(play(table("ACST", "Q", bag=bag), "8G TAC"), 1)
    for _ in range(5):
        assert not match.finish
        match = rules.pass_turn(match, match.turn)
    assert (match.finish, match.totals, match.winners) == (Finish.SCORELESS, [-6, -10], [0])


def test_whoever_goes_out_of_four_gains_all_three_racks():
    assert play(table("ACT", "Q", "?", "DE", challenge=Challenge.VOID), "8G CAT").totals == [23, -10, 0, -3]


def test_level_totals_are_a_draw_and_whoever_resigns_cannot_win():
    match = table("Q", "Z")
    for _ in range(6):
        match = rules.pass_turn(match, match.turn)
    assert match.winners == [0, 1]
    three = rules.resign(play(table("ACST", "Q", "Z"), "8G CAT"), 0)
    assert (three.finish, rules.resign(three, 2).winners) == (None, [1])


def test_each_other_player_may_challenge_the_play_that_went_out():
    accepted = rules.pass_turn(play(table("QXZ", "A", "E"), "8G QXZ"), 1)
    assert (accepted.finish, accepted.turn) == (None, 2)
    assert rules.pass_turn(accepted, 2).winners == rules.resign(accepted, 2).winners == [0]
    challenged = challenge(accepted, 2)
    assert (challenged.finish, challenged.turn, challenged.racks[0]) == (None, 1, "QXZ")


def test_one_who_goes_out_and_then_resigns_collects_nothing():
    resigned = rules.resign(play(table("ACT", "A", "Q"), "8G CAT"), 0)
    over = rules.pass_turn(rules.pass_turn(resigned, 1), 2)
    assert (over.totals, over.winners) == ([10, -1, -10], [1])


def test_an_exchange_needs_a_rackful_in_the_bag_and_draws_before_it_puts_back():
    with pytest.raises(IllegalPlay, match="fewer than 7 tiles"):
        rules.exchange(table("Q", "Z", bag="EEEEEE"), 0, "Q", str)
    after = rules.exchange(table("AQ", "Z", bag="EEEEEEE"), 0, "Q", lambda tiles: tiles[::-1])
    assert (after.racks[0], after.bag) == ("AE", "QEEEEEE")


def test_under_void_an_invalid_play_is_refused_by_name():
    with pytest.raises(IllegalPlay, match="Not in my dictionary: TAC"):
        play(table("ACT", "Q", challenge=Challenge.VOID), "8G TAC")


@pytest.mark.parametrize(
    ("typed", "placed"), [("8H BALLOON", "BALLOoN"), ("8H BALLoON", "BALLoON"), ("8H Balloon", "BALLOoN")]
)
def test_a_blank_goes_where_it_costs_least_unless_it_is_marked(typed, placed):
    assert play(table("?ABLLNO", "Q"), typed).sheet.last_play.play.word == placed


def test_a_blank_on_the_board_keeps_its_letter_and_scores_nothing():
    match = play(play(table("?ATZ", "DOS"), "8G CAT"), "G8 COD")
    assert [(each.placing.play.word, each.score) for each in match.sheet.entries] == [("cAT", 4), ("cOD", 4)]


def test_a_word_alone_is_offered_everywhere_that_it_fits_and_only_void_filters():
    board = play(table("ACST", "Q"), "8G CAT").sheet.board
    valid, any_at_all = (placings_of(board, "AT", "AT", check) for check in (is_word, None))
    assert {each.play.position for each in valid} == {"H8", "I7", "9I", "7I"}
    assert len(any_at_all) > len(valid)
    with pytest.raises(IllegalPlay, match="Missing: D O G"):
        placings_of(board, "DOG", "AT", is_word)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("dog", "DOG is a word, but"),
        ("gdo", "dictionary: GDO. "),
        ("z", "two letters"),
        ("two words", "one word"),
    ],
)
def test_a_word_that_cannot_be_played_is_told_its_own_cause(typed, cause):
    board = play(table("ACST", "Q"), "8G CAT").sheet.board
    with pytest.raises(WordplayError, match=cause):
        placings_of(board, read_typed_word(typed, ENGLISH), "DGO", is_word)


@pytest.fixture(scope="module")
def few_words(library):
    return dawg.build_for(library.english, ENGLISH, Tier.EVERYDAY)


@hypothesis_settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from(Challenge))
def test_whole_random_games_lose_no_tile_and_replay_from_their_export(few_words, seed, players, rule):
    rng = random.Random(seed)
    shuffle = shuffler(rng)
    match = rules.deal(ENGLISH, players, rule, shuffle)
    while not match.finish:
        seat, rack, luck = match.turn, match.racks[match.turn], rng.random()
        plays = [move.play for move in find_moves(match.sheet.board, rack, few_words, 3) if move.play]
        if match.open_play and luck < 0.3:
            challenger = rng.choice(
                [each for each in match.active if str(each) != match.open_play.turn.player]
            )
            match = rules.challenge(match, challenger, lambda _: rng.random() < 0.7, shuffle)
        elif luck > 0.995:
            match = rules.resign(match, rng.choice(match.active))
        elif luck > 0.9 and match.can_exchange:
            match = rules.exchange(match, seat, rack[: rng.randint(1, 7)], shuffle)
        elif plays and not match.awaits_challenge:
            match = rules.play(match, seat, rng.choice(plays), lambda _: True)
        else:
            match = rules.pass_turn(match, seat)
        assert as_rack("".join([*match.sheet.board.rows, *match.racks, match.bag])) == ENGLISH.bag()
    again = gcg.read(gcg.write(match.sheet).encode(), ENGLISH)
    assert ([again.sheet.totals.get(str(seat), 0) for seat in range(players)], again.discrepancies) == (
        match.totals,
        [],
    )


@pytest.mark.parametrize("level", Level)
def test_with_no_legal_play_the_computer_exchanges_or_passes_until_the_game_ends(small_list, level):
    library = Library(small_list("zzz"))
    assert self_play(ENGLISH, [player(library, level)] * 2, 1).finish is Finish.SCORELESS


def test_easy_plays_only_everyday_words(library):
    everyday = {word.key for word in library.english.of_tier(Tier.EVERYDAY)}
    match = self_play(ENGLISH, [player(library, Level.EASY)] * 2, 3)
    played = {word.word for entry in match.sheet.entries if entry.placing for word in entry.placing.words}
    assert len(played) > 20
    assert played <= everyday


@pytest.mark.parametrize(
    ("text", "seconds"), [("1m", 60), ("90", 5400), ("2 hours", 7200), ("1d 12h", 129_600), ("1w", 604_800)]
)
def test_a_turns_time_is_read_as_people_write_it(text, seconds):
    assert read_turn_time(text) == seconds


@pytest.mark.parametrize("text", ["30s", "8d", "soon", "1 month"])
def test_a_turn_time_out_of_range_is_refused(text):
    with pytest.raises(WordplayError, match="a minute to a week"):
        read_turn_time(text)
