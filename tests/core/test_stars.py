"""A seeded week of stars and goals, through the referee."""

import random
from collections import Counter
from contextlib import closing
from datetime import date
from itertools import count, product
from pathlib import Path

import pytest

from cogs.delivery.clock import DAY
from core.actor import Actor
from core.rules import Attempt
from core.rules.scrabble import puzzle
from core.rules.shiritori import goals
from core.rules.shiritori.goals import GoalKind
from core.rules.stars import WIN
from core.rules.vocabulary import Shape
from core.servers import stars
from core.servers.words import ServerWords
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store import guilds, schema
from core.store import stars as stored
from core.store.database import connect
from core.store.leaderboards import Period
from core.store.shiritori import rankings
from core.store.shiritori.rankings import Measure
from core.store.stars import MemberDay

MONDAY = 1_767_571_200  # 5 January 2026
REGULAR, FRIEND, PASTER = 1, 2, 3


@pytest.mark.parametrize("seed", range(3))
def test_a_little_every_day_outranks_500_words_in_one_evening(library, seed):
    chance, ids = random.Random(seed), count(1)
    words = [
        word.text for word in library.english.starting("s") if word.text[-1] == "s" and len(word.text) > 8
    ]
    chance.shuffle(words)
    schema.migrate(Path("db"))
    referee, evening = Referee(ServerWords(library)), chance.randrange(7)
    with closing(connect(Path("db"))) as db:
        db.execute("BEGIN")
        Lifecycle(referee).start(db, Actor(1, 10, 9, True, MONDAY), {"mode": "endless"})
        for day in range(7):
            players = [FRIEND, REGULAR] * chance.randint(3, 5)
            if day == evening:  # with a friend's word before every tenth, so that they earn all that they can
                players += [FRIEND, *[PASTER] * 10] * 50
            at = MONDAY + day * DAY
            referee.judge(db, 10, [Said(next(ids), Attempt(each, words.pop(), at)) for each in players], at)
        by_stars = stars.table(db, 1, Period.WEEK, at, 0, range(3)).page
        by_words = rankings.leaderboard(
            db, 1, Measure.WORDS, Period.WEEK, stars.day_of(db, 1, at), 0, range(1)
        ).page
    assert by_words == [(1, PASTER, 500)]
    assert by_stars[-1].user_id == PASTER and by_stars[-1].amount <= 15 < by_stars[-2].amount


def test_goals_grow_with_play_and_ask_for_nothing_that_a_twist_forbids(library):
    reach = goals.reach_of(library.english, Shape())
    quiet, busy = ([goals.plan(day, *play, [reach]) for day in range(4)] for play in ((0, 0), (200, 8)))
    assert [each.kind for each in quiet] == list(GoalKind) and quiet[2].letters == "aeiou"
    assert all(little.size < much.size for little, much in zip(quiet, busy, strict=True))
    assert goals.plan(2, 0, 0, [reach, goals.reach_of(library.english, Shape(banned="e"))]).letters == "aiou"


def test_the_totals_are_the_sums_of_the_days_through_any_change():
    chance = random.Random(28)
    schema.migrate(Path("db"))
    with closing(connect(Path("db"))) as db:
        db.execute("BEGIN")
        guilds.add_guild(db, 1)
        first = date(2027, 12, 20).toordinal()
        for _ in range(3000):
            whose = MemberDay(1, first + chance.randrange(80), chance.randint(1, 30))
            change, source, amount = chance.choice(
                [(stored.give, WIN, 3), (stored.take_back, WIN, 3), (stored.raise_to, puzzle.STARS, 1)]
            )
            change(db, whose, source, amount)
        days = db.execute("SELECT day, user_id, stars FROM stars").fetchall()
        periods = {
            Period.ALL: lambda day: 0,
            Period.WEEK: lambda day: stars.week_of(day).start,
            Period.MONTH: lambda day: date.fromordinal(day).replace(day=1).toordinal(),
        }
        expected = Counter()
        for (day, user_id, amount), (period, first_day) in product(days, periods.items()):
            expected[period, first_day(day), user_id] += amount
        totals = "SELECT period, first_day, user_id, stars FROM star_totals WHERE stars"
        assert {row[:3]: row[3] for row in db.execute(totals)} == +expected
        day, pieces = 0, 0
        while day is not None:
            day, pieces = stored.reset_some(db, 1, day), pieces + 1
        assert (pieces, db.execute(totals).fetchall()) == (2, [])
