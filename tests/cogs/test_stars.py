"""Stars, and the day's goal."""

import json

import pytest

from cogs.delivery.clock import DAY, HOUR
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.rules.shiritori.goals import Goal, GoalKind
from core.servers.zones import day_in
from core.store.scrabble import puzzles
from tests.support.simulated import bold, resign
from tests.support.table import Table


def stars(server, source="%"):
    """Of members one, two and three."""
    totals = dict(
        server.sql("SELECT user_id, sum(stars) FROM stars WHERE source LIKE ? GROUP BY user_id", source)
    )
    return [totals.get(each.id, 0) for each in (server.one, server.two, server.three)]


def set_goal(server, *fields, **named):
    server.sql("UPDATE goals SET goal = ?", json.dumps(Goal(*fields, **named)))


def celebrations(server):
    return [each for each in server.notices if "🎯" in each]


async def take_turns(server, words):
    for number, word in enumerate(words):
        await server.play(word, (server.one, server.two)[number % 2])


async def test_only_an_answer_to_another_person_earns_a_star(server):
    await server.start()
    await server.play("apple egg")
    await server.play("goat tiger", server.two)
    await server.ask("shiritori skip")
    server.sql("UPDATE games SET needed = 's'")
    await server.play("sun")
    assert stars(server) == [0, 1, 0]


async def test_words_earn_ten_a_day_by_the_servers_own_midnight(server):
    loops = (
        w.text for w in server.bot.library.english.starting("s") if w.text[-1] == "s" and len(w.text) == 7
    )
    await server.ask("manage daily", time_zone="Tokyo", post=False)
    await server.start()
    await take_turns(server, [next(loops) for _ in range(24)])
    assert stars(server, "words") == [10, 10, 0]
    server.backend.advance_clock(15 * HOUR)
    await server.play(next(loops))
    assert stars(server, "words") == [11, 10, 0]
    assert "one · 11 stars" in await server.ask("shiritori leaderboard", by="stars", period="week")


async def test_the_puzzle_earns_up_to_three_for_the_best_try(server):
    board = Board.empty(server.bot.library.tileset())
    made = Puzzle(board.rows, "AITQZ", Play(7, 7, False, "QAT"), 24)
    await server.bot.db.write(puzzles.keep, day_in("UTC", server.now), made)
    for word, earned in (("at", 1), ("qi", 2), ("qat", 3)):
        preview = await server.slash("daily play", server.one, word=word)
        await server.one.click(preview.response, label="Confirm")
        assert stars(server) == [earned, 0, 0]


async def win_a_party(server):
    lobby = await server.start(mode="party", party_lives=1)
    for label in ("Join", "Start"):
        await server.one.click(lobby, label=label)
    await server.play("goat", server.mod)
    await server.play("tiger")
    await server.say("apple", server.mod, pause=1)


async def test_the_days_first_win_earns_three_and_a_restore_takes_them_back(server):
    await win_a_party(server)
    await server.ask("shiritori restore")
    assert stars(server, "win") == [0, 0, 0]
    await server.ask("shiritori stop")
    for _ in range(2):
        await win_a_party(server)
    await server.ask("shiritori restore")
    assert stars(server, "win") == [3, 0, 0]


@pytest.mark.parametrize(("plays", "earned"), [(True, 3), (False, 0)])
async def test_a_match_counts_once_a_tile_is_laid(server, plays, earned):
    first, second = await Table(server).start_for_two()
    if plays:
        await server.ask("match play", first, move="8H CAT")
    await resign(second, server.channel)
    assert server.sql("SELECT total(stars) FROM stars WHERE source = 'win' AND user_id = ?", first.id) == [
        (earned,)
    ]


@pytest.mark.parametrize(
    ("goal", "words", "helpers"),
    [
        (Goal(GoalKind.WORDS, 3, people=2), "apple egg goat", [5, 5, 0]),
        (Goal(GoalKind.LONG_WORDS, 2, length=9), "adventure egg gardening", [5, 0, 0]),
        (Goal(GoalKind.ENDINGS, 1, letters="aeo"), "apple eagle extra also", [5, 5, 0]),
        (Goal(GoalKind.STARTS, 3), "apple eagle egg goat", [5, 5, 0]),
    ],
    ids=list(GoalKind),
)
async def test_a_goal_rewards_those_who_helped_and_is_celebrated_once(server, goal, words, helpers):
    await server.start()
    set_goal(server, *goal)
    *first, last = words.split()
    await take_turns(server, first)
    assert celebrations(server) == [] and "So far" in await server.ask("shiritori status")
    await server.play(last, (server.one, server.two)[len(first) % 2])
    await server.restart()
    await server.play({"t": "telephone", "g": "guarantee", "o": "otherwise"}[last[-1]], server.three)
    assert (stars(server, "goal"), len(celebrations(server))) == (helpers, 1)


async def test_one_person_cannot_meet_a_goal_for_several(server):
    await server.start()
    set_goal(server, GoalKind.WORDS, 2, people=2)
    await server.play("apple egg goat")
    assert celebrations(server) == []
    await server.play("tiger", server.two)
    assert stars(server, "goal") == [5, 5, 0]


async def test_the_goal_changes_each_day_and_with_the_language(server, add_language):
    add_language("ja")
    await server.start()
    shown = []
    for _ in range(4):
        server.backend.advance_clock(DAY)
        shown += [bold(row)[0] for row in (await server.ask("shiritori status")).split("\n") if "🎯" in row]
    assert len(set(shown)) == 4
    until_endings = 1 + ["last letters" in each for each in shown].index(True)  # the kinds come round in turn
    server.backend.advance_clock(until_endings * DAY)
    await server.play("apple")
    await server.ask("shiritori stop")
    await server.start(language="ja")
    assert "あ、い、う、え、お" in await server.ask("shiritori status")
    await server.ask("shiritori restore")
    assert "A, E, I, O and U" in await server.ask("shiritori status")


async def test_a_second_chain_leaves_a_goal_that_is_under_way(server):
    await server.start()
    set_goal(server, GoalKind.ENDINGS, 1, letters="aeu")
    await server.play("apple")
    server.channel = server.guild.create_text_channel("more")
    await server.start(banned_letter="u")
    assert server.sql("SELECT marks FROM goals") == [("e",)]


async def test_a_bar_hides_stars_and_forget_me_and_a_reset_remove_them(server):
    await server.start()
    for word, who in (
        ("apple", server.mod),
        ("egg", server.one),
        ("goat", server.two),
        ("tiger", server.three),
    ):
        await server.play(word, who)
    await server.ask("manage bar", member=server.one)
    await server.two.click((await server.slash("forget-me", server.two)).response, label="Forget me")
    table = await server.ask("shiritori leaderboard", by="stars")
    assert (table.count("1 star"), "three" in table, stars(server)) == (1, True, [1, 0, 1])
    await server.mod.click(
        (await server.slash("manage reset-rankings")).response, label="Reset the leaderboard"
    )
    assert stars(server) == [0, 0, 0]
