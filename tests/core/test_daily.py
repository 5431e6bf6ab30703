"""Making puzzles, and timing their post."""

from datetime import date, datetime

import pytest

from core.errors import WordplayError
from core.lexicon.library import Library
from core.rules.scrabble.board import Board
from core.rules.scrabble.puzzle import has_clear_answer, streak
from core.scrabble.daily import generator, schedule
from core.settings import Settings
from core.store.puzzles import Schedule


def test_a_seed_makes_one_puzzle_whose_answer_scores_what_it_says(tmp_path):
    library = Library(Settings(data_dir=tmp_path))
    puzzle = generator.make("a", library)
    assert puzzle == generator.make("a", library) != generator.make("b", library)
    assert Board(library.tileset(), puzzle.rows).place(puzzle.answer).score == puzzle.score >= 30


def test_a_list_that_makes_none_says_so(small_list):
    with pytest.raises(WordplayError, match="too few everyday words"):
        generator.make("a", Library(small_list("cat dog")))


@pytest.mark.parametrize(
    ("plays", "is_clear"),
    [
        ([("A", 30), ("A", 29), ("B", 25)], True),
        ([("A", 30), ("B", 26)], False),
        ([("A", 29)], False),
        ([], False),
    ],
)
def test_an_answer_must_stand_clear_of_other_words(plays, is_clear):
    assert has_clear_answer(plays) is is_clear


def test_a_streak_lasts_until_a_whole_day_is_missed():
    assert [streak([10, 9, 7], today) for today in (10, 11, 12)] == [2, 2, 0]


@pytest.mark.parametrize(
    ("last", "at", "due"),
    [
        ("2027-03-27", "2027-03-27T02:01+01:00", "2027-03-28T03:00+02:00"),  # two o'clock is skipped
        ("2027-10-31", "2027-10-31T02:01+02:00", "2027-11-01T02:00+01:00"),  # and comes twice
        ("2027-06-01", "2027-06-05T23:00+02:00", "2027-06-05T02:00+02:00"),  # days of downtime owe one post
    ],
)
def test_the_post_follows_the_servers_clocks(last, at, due):
    planned = Schedule(1, 1, 2, "Europe/Paris", 0, date.fromisoformat(last).toordinal(), 0)
    assert (
        schedule.next_due(planned, datetime.fromisoformat(at).timestamp())
        == datetime.fromisoformat(due).timestamp()
    )


def test_a_zone_may_be_given_by_its_city():
    assert [schedule.read_zone(each) for each in ("new york", "utc", "asia/tokyo")] == [
        "America/New_York",
        "UTC",
        "Asia/Tokyo",
    ]
