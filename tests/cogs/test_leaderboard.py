"""The one leaderboard, the morning's post, and the weekly recap."""

from datetime import date

import pytest

from cogs.delivery.clock import DAY, HOUR
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.rules.shiritori.goals import Goal, GoalKind
from core.rules.stars import WIN
from core.servers.zones import day_in
from core.store import stars
from core.store.scrabble import puzzles
from core.store.shiritori import goals
from core.store.stars import MemberDay
from tests.support.simulated import TICK, enter, labels, private, resign, text_of

THURSDAY = date(2026, 1, 1).toordinal()  # SimCord's first day


@pytest.fixture
async def club(server):
    """A channel that is set up at 00:00 on a Thursday, with a fortnight's puzzles made."""
    board = Board.empty(server.bot.library.tileset()).place(Play(7, 6, False, "CAT")).board
    for day in range(THURSDAY - 1, THURSDAY + 15):
        await server.bot.db.write(puzzles.keep, day, Puzzle(board.rows, "ASTXZ", Play(6, 7, True, "ZAX"), 19))
    await server.ask("setup", preset="relaxed")
    server.home, server.hub = server.channel, next(each for each in server.channel.history() if each.pinned)
    return server


async def next_recap(server):
    monday = 7 - date.fromordinal(day_in("UTC", server.now)).weekday()
    await server.env.advance_time(monday * DAY - server.now % DAY + 10 * HOUR)
    return [each for each in server.posts if "week of" in each.content][-1]


async def set_goal(server, goal):
    await server.bot.db.write(goals.begin, server.guild.id, THURSDAY, goal)


async def test_the_button_and_the_command_show_the_same_stars_with_points_a_tap_away(club):
    await club.play("quiz", club.one)
    await club.play("zoo", club.two)
    pressed = await club.one.click(club.hub, label="Leaderboard")
    assert private(pressed) == await club.ask("shiritori leaderboard", club.one)
    assert "Stars · This week**\n🥇 two · 1 star" in private(pressed)
    assert labels(pressed.response) == ["Points", "All time"]
    assert "Points · This week**\n🥇 one" in text_of(await club.one.click(pressed.response, label="Points"))
    assert "Points · All time**\n🥇 one" in text_of(await club.one.click(pressed.response, label="All time"))
    assert labels(pressed.response) == ["Stars", "This week"]


async def test_points_go_by_the_servers_week_as_stars_do(club):
    await club.ask("manage daily", time_zone="Tokyo", post=False)
    await club.env.advance_time(3 * DAY + 14 * HOUR)  # Sunday, 23:00 there
    await club.play("quiz", club.one)
    await club.env.advance_time(2 * HOUR)
    await club.play("zoo", club.two)
    for by in ("stars", "points"):
        board = await club.ask("shiritori leaderboard", by=by)
        assert "🥇 two" in board and "one ·" not in board


async def test_the_mornings_post_has_the_goal_only_while_there_is_a_chain(club):
    await set_goal(club, Goal(GoalKind.LONG_WORDS, 4, length=9))
    await club.env.advance_time(9 * HOUR + 60)
    assert (
        "**4 words of 9 letters or more**" in club.notices[-1] and f"<#{club.channel.id}>" in club.notices[-1]
    )
    await club.ask("shiritori stop")
    await club.env.advance_time(DAY)
    assert "Daily puzzle" in club.notices[-1] and "🎯" not in club.notices[-1]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        (Goal(GoalKind.LONG_WORDS, 1, length=9), [TICK, TICK + "🎯", TICK]),
        (Goal(GoalKind.ENDINGS, 1, letters="eo"), [TICK + "🎯", TICK, TICK]),
        (Goal(GoalKind.WORDS, 15, people=2), [TICK] * 3),
    ],
)
async def test_a_word_of_the_kind_that_the_goal_still_needs_gets_a_target(club, goal, expected):
    await set_goal(club, goal)
    seen = []
    for word in ("apple", "elephants", "sometime"):
        await club.say(word)
        seen.append(club.reactions(club.last_said))
    assert seen == expected


async def test_a_new_time_zone_alone_neither_starts_nor_moves_the_post(club):
    where = "SELECT channel_id, hour FROM puzzle_posts"
    club.channel = club.guild.create_text_channel("staff")
    assert "Paris" in await club.ask("manage daily", time_zone="Paris")
    assert club.sql(where) == [(club.home.id, 9)]
    await club.ask("manage daily", post=False)
    assert "Tokyo" in await club.ask("manage daily", time_zone="Tokyo")
    assert club.sql(where) == [(None, 9)]


async def test_the_hub_has_the_twists_and_play_can_bring_it_back(club):
    await club.ask("shiritori settings", min_length=5, now=True)
    assert "5 letters" in club.posts[0].content
    await club.mod.delete(club.hub)
    assert "Set up" not in labels((await club.slash("play", club.one)).response)
    await club.mod.submit_modal(
        await club.mod.click((await club.slash("play")).response, label="Set up"),
        {"preset": "relaxed", "language": ["en"]},
    )
    assert ["5 letters" in each.content for each in club.channel.history() if each.pinned] == [True]


async def test_the_recap_counts_the_players_of_every_game_beside_the_week_before(club):
    await club.play("apple", club.one)
    await club.play("egg", club.two)
    assert "2 people played. The week before: 0." in (await next_recap(club)).content
    await club.play("goat", club.one)
    await club.one.click((await club.slash("daily play", club.one, word="cats")).response, label="Confirm")
    await club.two.click((await club.slash("daily play", club.two, word="cats")).response, label="Confirm")
    enter(club, await club.ask("match start", club.three, member=club.mod))
    await club.mod.click(club.channel.last_message, label="Accept")
    ((first,),) = club.sql("SELECT user_id FROM match_seats WHERE seat = 0")
    mover = club.three if first == club.three.id else club.mod
    await club.ask("match pass", mover)
    await resign(mover, club.channel)
    club.channel = club.home
    assert "3 people played. The week before: 2." in (await next_recap(club)).content


async def test_the_recaps_best_word_is_a_common_one_and_its_longest_chain_no_bomb(club):
    await club.play("oxyphenbutazone equip")
    enter(club, await club.ask("play", club.two, game="versus"))
    await club.play("apple", club.two)
    await club.ask("shiritori stop")
    club.sql("UPDATE moves SET position = position + 50 WHERE game_id = (SELECT max(id) FROM games)")
    club.sql(
        "UPDATE games SET rules = json_set(rules, '$.mode', 'bomb') WHERE id = (SELECT max(id) FROM games)"
    )
    club.channel = club.home
    recap = (await next_recap(club)).content
    assert "Longest chain: **2 words**" in recap and "Best word: **equip" in recap


@pytest.mark.parametrize(("names", "pictures"), [("ann bob cy di ed flo", 1), ("ann bob cy di ed 민수", 0)])
async def test_the_recap_names_everyone_in_a_tie_and_draws_no_name_as_a_number(club, names, pictures):
    for name in names.split():
        await club.bot.db.write(stars.give, MemberDay(club.guild.id, THURSDAY, club.member(name).id), WIN, 3)
    recap = await next_recap(club)
    assert f"🥇 ann, bob, cy, di, ed and {names.split()[-1]} · 3 stars" in recap.content
    assert len(recap.attachments) == pictures


async def test_the_goal_is_posted_without_the_puzzle_for_as_long_as_only_the_chain_is_played(club):
    for word in "tat tent test that tilt tint toast toot tort tout".split():
        await club.play(word)
        await club.env.advance_time(DAY)
    await club.env.advance_time(6 * DAY)
    mornings = [each for each in club.posts if labels(each) in (["Try it"], ["Daily puzzle"])]
    assert [bool(each.attachments) for each in mornings] == [True] * 8 + [False] * 5
    assert all("Today's goal" in each.content for each in mornings)
