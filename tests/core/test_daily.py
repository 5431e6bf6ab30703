"""Making puzzles, and timing their post."""

import random
import tomllib
from datetime import date, datetime
from itertools import pairwise

import pytest

from core.errors import WordplayError
from core.files import DATA
from core.lexicon.library import Library
from core.rules.scrabble import puzzle as rules
from core.rules.scrabble.board import Board
from core.rules.scrabble.puzzle import has_clear_answer, streak
from core.scrabble.daily import generator, schedule
from core.scrabble.search.solver import Solver
from core.servers import zones
from core.settings import Settings
from core.store.scrabble.puzzles import Schedule


async def test_a_seed_makes_one_puzzle_whose_answer_scores_what_it_says_and_saturdays_is_harder(
    english_graphs,
):
    library = Library(Settings(data_dir=english_graphs.parent))

    async def run(job):
        return job(library)

    def near(puzzle):
        return rules.near_plays(
            generator.plays_of(Solver(library, generator.EVERY_WORD), puzzle.rows, puzzle.rack, None)
        )

    monday, again, saturday = [await generator.make("a", weekday, run) for weekday in (0, 0, 5)]
    assert monday == again and near(monday) > 3 * near(saturday)
    assert Board(library.tileset(), monday.rows).place(monday.answer).score == monday.score >= 30


def test_the_nearest_to_a_weekday_will_do_once_enough_have_been_weighed():
    gentle = [rules.Candidate(f"puzzle {near}", near) for near in range(30, 18, -1)]
    assert [rules.chosen(gentle[:count], 5) for count in (0, 11, 12)] == [None, None, "puzzle 19"]
    assert rules.chosen(gentle[:1], 0) == rules.chosen(gentle[:1], 5, are_all=True) == "puzzle 30"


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


def test_a_rack_is_playable_with_two_to_four_vowels_no_triple_and_five_familiar_words_to_find():
    racks = ("ABCDEFG", "AEIOBCD", "ABCDFGY", "AEIOUBC", "AETTTRS")
    assert list(map(rules.is_playable, racks)) == [True, True, False, False, False]
    plays = [("A", 30), ("A", 20), ("B", 20), ("C", 20), ("D", 20), ("E", 15)]
    assert [rules.has_enough_to_find(plays, best) for best in (30, 31)] == [True, False]


def test_a_streak_lasts_until_a_whole_day_is_missed():
    assert [streak([10, 9, 7], today) for today in (10, 11, 12)] == [2, 2, 0]
    assert streak([11, 9, 8], 10) == 3  # tomorrow's was played in another server, and today's can still be
    assert [streak([10, 9], today, excused=[11]) for today in (12, 13)] == [2, 0]


@pytest.mark.parametrize(
    ("last", "at", "due"),
    [
        ("2027-03-27", "2027-03-27T02:01+01:00", "2027-03-28T03:00+02:00"),  # two o'clock is skipped
        ("2027-10-31", "2027-10-31T02:01+02:00", "2027-11-01T02:00+01:00"),  # and comes twice
        ("2027-06-01", "2027-06-05T23:00+02:00", "2027-06-05T02:00+02:00"),  # days of downtime owe one post
    ],
)
def test_the_post_follows_the_servers_clocks(last, at, due):
    planned = Schedule(1, 1, 2, "Europe/Paris", 0, date.fromisoformat(last).toordinal())
    assert (
        schedule.next_due(planned, datetime.fromisoformat(at).timestamp())
        == datetime.fromisoformat(due).timestamp()
    )


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("new york", "America/New_York"),
        ("utc", "UTC"),
        ("São Paulo", "America/Sao_Paulo"),
        ("asia/tokyo", "Asia/Tokyo"),
        ("Istanbul", "Asia/Istanbul"),
        ("Mumbai", "Asia/Kolkata"),
        ("Deutschland", "Europe/Berlin"),
        ("日本", "Asia/Tokyo"),
        ("india", "Asia/Kolkata"),
        ("San Francisco", "America/Los_Angeles"),
        ("Munchen", "Europe/Berlin"),
    ],
)
def test_a_zone_may_be_given_by_its_city(typed, zone):
    assert zones.read_zone(typed) == zone


def test_every_listed_city_leads_to_its_own_zone():
    listed = tomllib.loads((DATA / "cities.toml").read_text(encoding="utf-8"))
    for zone, cities in listed.items():
        assert zone in zones.names()
        assert {zones.read_zone(city) for city in cities.split(", ")} == {zone}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("Pacific", "Canada/Pacific, US/Pacific"), ("York", "New_York"), ("Pariss", "Europe/Paris")],
)
def test_a_name_that_is_in_doubt_is_asked_about(typed, offered):
    with pytest.raises(WordplayError, match=f"Which.*{offered}"):
        zones.read_zone(typed)


def clock_changes(zone):
    """The days of 2027 that are not 24 hours long."""
    first = date(2027, 1, 1).toordinal()
    midnights = [zones.moment(zone, first + number) for number in range(366)]
    return [
        first + number for number, (start, end) in enumerate(pairwise(midnights)) if end - start != 86_400
    ]


def test_in_every_zone_each_day_gets_one_post_at_its_hour_on_both_sides_of_midnight_and_of_each_change():
    rng, changing = random.Random(18), 0
    for zone in zones.names():
        changes = clock_changes(zone)
        changing += len(changes) >= 2
        for around in [*changes, date(2027, 1, 1).toordinal() + rng.randrange(365)]:
            for hour in (0, 1, 2, 23, rng.randrange(3, 23)):
                at = zones.moment(zone, around - 2) + rng.randrange(20 * 3600)  # when a moderator asks
                planned = Schedule(1, 1, hour, zone, 0, 0)
                for day in range(around - 2, around + 3):
                    due = schedule.next_due(planned, at)
                    at, local = max(due, at), datetime.fromtimestamp(due, zones._zone(zone))
                    assert zones.day_in(zone, at) == day == zones.day_in(zone, zones.moment(zone, day)), (
                        zone,
                        hour,
                    )
                    assert zones.day_in(zone, zones.moment(zone, day) - 1) == day - 1
                    assert local.hour == hour or (day in changes and abs(local.hour - hour) <= 2), (
                        zone,
                        hour,
                    )
                    planned = planned._replace(last_date=day)
    assert changing > 150
