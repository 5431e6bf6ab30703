"""/daily."""

import re
from datetime import UTC, datetime
from unittest.mock import AsyncMock

import pytest

from core.actor import Actor
from core.errors import WordplayError
from core.rules.scrabble.board import Board, Play
from core.rules.scrabble.puzzle import Puzzle
from core.rules.stars import WIN
from core.scrabble.daily import generator, tries
from core.servers.zones import day_in
from core.store import stars
from core.store.scrabble import puzzles
from tests.support.simulated import Server, is_refused, labels, private, refusal, simulated, text_of

DAY = 86_400


@pytest.fixture
async def server(small_list):
    async with simulated(small_list("cat cats at ta act zax tax sat tat")) as server:
        board = Board.empty(server.bot.library.tileset()).place(Play(7, 6, False, "CAT")).board
        puzzle = Puzzle(board.rows, "ASTXZ", Play(6, 7, True, "ZAX"), 19)
        for day in range(day_in("UTC", server.now) - 1, day_in("UTC", server.now) + 20):
            await server.bot.db.write(puzzles.keep, day, puzzle)
        yield server


async def attempt(server, word, who=None):
    who = who or server.one
    preview = await server.slash("daily play", who, word=word)
    return await who.click(preview.response, label="Confirm")


async def test_three_private_tries_with_clues_then_the_answer_and_a_grid_that_spoils_nothing(server):
    one = server.one
    shown = await server.slash("daily puzzle", one)
    assert "**A S T X Z**. 3 tries left." in private(
        shown
    ) and f"<t:{int(server.now - server.now % DAY + DAY)}:" in text_of(shown)
    form = await one.click(shown.response, label="Play")
    assert "Not in my dictionary" in refusal(await one.submit_modal(form, {"text": "zta"}))
    form = await one.click(shown.response, label="Try another")
    assert form.modal["components"][1]["component"]["value"] == "zta"
    first = text_of(await attempt(server, "cats"))
    assert " CATS** · 6 of 19" in first and "column H" in first and "3 letters" not in first
    assert "already tried that" in refusal(await attempt(server, "cats"))
    second = text_of(await attempt(server, "sat"))
    assert "3 letters, and starts with **Z**" in second and "ZAX" not in second
    last = await attempt(server, "tat")
    assert "The best was **ZAX** at H7 down, for 19 points." in text_of(last)
    assert "finished that" in refusal(await server.slash("daily play", one, word="zax"))
    assert not server.notices
    grid = await one.click(last.response, label="Share")
    heading, *rows = text_of(grid).splitlines()
    assert "#366" in heading and "1 day" in heading and not grid.response.ephemeral
    assert rows[0] == "🟨🟨⬜⬜⬜" and len(rows) == 3 and set("".join(rows)) == {"🟨", "⬜"}
    assert "already shared that" in refusal(await one.click(last.response, label="Share"))


async def test_a_preview_has_no_score_and_its_places_are_in_the_boards_order(server):
    preview = await server.slash("daily play", server.one, word="tax")
    (menu,) = preview.response.components[0]["components"]
    assert [each["label"] for each in menu["options"]] == ["7H across", "H7 down", "I8 down", "9H across"]
    assert re.findall(r"\d+", text_of(preview)) == ["7", "4", "1"]
    assert "Best ?" in preview.response.attachments[0].description
    for label in ("Next place", "Next place", "Confirm"):
        await server.one.click(preview.response, label=label)
    assert server.sql("SELECT word, score FROM puzzle_tries") == [("TAX", 11)]


async def test_the_same_word_for_the_same_score_in_another_place_is_another_try(server):
    for play in ("7H TAX", "7H TAX", "9H TAX"):
        await attempt(server, play)
    (one, score), other = server.sql("SELECT place, score FROM puzzle_tries")
    assert (one, other) == ("7H", ("9H", score))


async def test_results_streaks_and_the_weeks_table(server):
    assert "You found it!" in text_of(await attempt(server, "zax"))
    await server.env.advance_time(DAY + 3600)
    await attempt(server, "cats", server.two)
    await attempt(server, "zax")
    results = await server.slash("daily results", server.two)
    _, first, second, *rest = private(results).splitlines()
    assert first.endswith("🟩 100% · 1 try · 🔥 2 days in a row") and second.endswith("⬜ 31% · 1 try")
    assert rest[:2] == ["Your streak: 1 day.", "Yesterday's answer: ||**ZAX** at H7 down, for 19 points.||"]
    await server.two.click(results.response, label="This week")
    _, first, second, _ = text_of(results).splitlines()
    assert first.endswith("one · ▪️▪️▪️🟩🟩 · **200**") and second.endswith("two · ▪️▪️▪️▪️⬜ · **31**")


@pytest.mark.parametrize("how", ["Earlier puzzle", "yesterday's button"])
async def test_an_earlier_puzzle_can_be_played_for_no_rank_streak_or_star(server, how):
    one = server.one
    panel = await server.slash("daily puzzle", one)
    await (one.click(panel.response, label=how) if how == "Earlier puzzle" else server.env.advance_time(DAY))
    await one.submit_modal(await one.click(panel.response, label="Play"), {"text": "zax"})
    assert "for fun" in text_of(panel)
    await one.click(panel.response, label="Confirm")
    assert "You found it" in text_of(panel) and "for fun" in text_of(
        await one.click(panel.response, label="Share")
    )
    assert server.sql("SELECT user_id FROM puzzle_tries UNION SELECT user_id FROM stars") == []
    await one.click(panel.response, label="Today")
    assert "3 tries left" in text_of(panel)
    await one.click((await server.slash("forget-me", one)).response, label="Forget me")
    assert server.sql("SELECT * FROM late_tries") == []


async def test_bars_and_forgetting_cover_it(server):
    await attempt(server, "zax")
    await server.slash("manage bar", member=server.one)
    assert "blocked you" in refusal(await server.slash("daily puzzle", server.one))
    assert "Nobody here has tried" in private(await server.slash("daily results"))
    await server.one.click((await server.slash("forget-me", server.one)).response, label="Forget me")
    assert server.sql("SELECT user_id FROM puzzle_tries UNION SELECT user_id FROM puzzle_players") == []


async def test_it_is_posted_once_a_day_across_restarts_and_pauses_when_no_one_plays(server):
    await server.env.advance_time(DAY - server.now % DAY + 12 * 3600)
    assert "moderators" in refusal(await server.slash("manage daily", server.one))
    assert "the time zone 'Mars'" in refusal(await server.slash("manage daily", time_zone="Mars"))
    assert "13:00 (UTC)" in private(await server.slash("manage daily", hour=13))
    await attempt(server, "zax")
    await server.env.advance_time(3700)
    await server.restart()
    await server.slash("manage daily", post=False)
    await server.slash("manage daily", hour=13)
    await server.env.advance_time(60)
    assert len(server.notices) == 1
    for _ in range(10):
        await server.bot.db.write(
            stars.give, stars.MemberDay(server.guild.id, day_in("UTC", server.now) - 6, server.two.id), WIN, 3
        )
        await server.env.advance_time(DAY)
    assert len(server.notices) == 8 and f"solved by {server.one.name}" in server.notices[1]
    mondays = [each for each in server.notices[1:] if "Most stars last week" in each]
    assert len(mondays) == 1 and server.two.name in mondays[0]
    await attempt(server, "cats")
    await server.env.advance_time(DAY)
    assert len(server.notices) == 9
    assert datetime.fromtimestamp(server.now, UTC).strftime("%B %Y") in server.notices[-1]


async def test_a_list_that_makes_no_puzzle_says_so(server):
    server.sql("DELETE FROM puzzles")
    await server.bot.games["tiles"].search.run(1, [generator.BOARD_WORDS, generator.EVERY_WORD], id)
    assert "too few common words" in refusal(await server.slash("daily puzzle"))


async def test_tomorrows_puzzle_is_made_ahead_and_cannot_be_opened_early(server, monkeypatch):
    today = day_in("UTC", server.now)
    puzzle = await server.bot.db.read(puzzles.puzzle, today)
    monkeypatch.setattr(generator, "make", AsyncMock(return_value=puzzle))
    server.sql("DELETE FROM puzzles WHERE day > ?", today)
    shown = await server.slash("daily puzzle")
    await server.env.advance_time(301)
    assert server.sql("SELECT max(day) FROM puzzles") == [(today + 1,)] and "Later puzzle" not in labels(
        shown.response
    )
    with pytest.raises(WordplayError, match="can't play that day"):
        await server.bot.db.read(
            tries.require_begun, Actor(server.guild.id, 1, 1, False, server.now), today + 1
        )


async def go_to(server, local_time):
    await server.env.advance_time(datetime.fromisoformat(local_time).timestamp() - server.now)


@pytest.mark.parametrize(
    ("zone", "hour", "asked", "due"),
    [
        ("New_York", 9, "2026-01-01T20:00-05:00", "2026-01-02T09:00-05:00"),
        ("Tokyo", 7, "2026-01-01T20:00+09:00", "2026-01-02T07:00+09:00"),
        ("Sydney", 8, "2026-01-01T20:00+11:00", "2026-01-02T08:00+11:00"),
    ],
)
async def test_each_days_puzzle_is_posted_at_the_servers_hour(server, zone, hour, asked, due):
    await go_to(server, asked)
    await server.slash("manage daily", hour=hour, time_zone=zone)
    await go_to(server, due)
    assert len(server.notices) == 1 and "1 January" in server.notices[0]
    await server.env.advance_time(1)
    assert len(server.notices) == 2 and "2 January" in server.notices[1]


async def streak(server):
    return await server.bot.db.read(
        tries.streak_of, server.one.id, server.sql("SELECT max(day) FROM puzzle_tries")[0][0]
    )


async def test_a_streak_counts_the_servers_days(server):
    await server.slash("manage daily", time_zone="Los Angeles", post=False)
    for local_time in ("2026-01-02T09:05", "2026-01-03T18:00", "2026-01-04T12:00"):
        await go_to(server, local_time + "-08:00")
        await attempt(server, "zax")
    assert (await streak(server), server.notices) == (3, [])


async def test_a_streak_survives_a_move_east(server):
    for day in (1, 2, 3):
        await go_to(server, f"2026-01-0{day}T20:00Z")
        await attempt(server, "zax")
        if day == 2:
            await server.slash("manage daily", time_zone="Tokyo", post=False)
    assert await streak(server) == 3


async def test_a_second_server_gives_no_more_tries_and_no_answer_to_a_running_puzzle(server):
    west = Server(server.env, server.settings)
    traveller = west.guild.add_member(server.one.user)
    await server.slash("manage daily", time_zone="Tokyo", post=False)
    await west.slash("manage daily", time_zone="Los Angeles", post=False)
    await attempt(west, "zax", west.two)
    await go_to(server, "2026-01-02T12:00+09:00")
    for word in ("cats", "sat", "tat"):
        await attempt(server, word)
    await go_to(server, "2026-01-02T12:00-08:00")
    assert is_refused(await west.slash("daily play", traveller, word="zax"))
    assert "ZAX" in await server.ask("daily results", server.one)
    assert "ZAX" not in await server.ask("daily results", server.three)


async def test_a_post_that_is_moved_out_of_a_shut_channel_goes_on(server):
    await server.slash("manage daily", hour=1)
    server.bot_may(send_messages=False)
    server.channel = server.guild.create_text_channel("other")
    await server.env.settle()
    await server.slash("manage daily")
    await server.env.advance_time(3601)
    assert len(server.posts) == 1


async def test_yesterdays_post_is_not_taken_for_todays_after_a_change_of_zone(server):
    await go_to(server, "2026-01-01T22:00Z")
    for options in ({"hour": 7}, {"time_zone": "Sydney"}):
        await server.slash("manage daily", **options)
        await server.env.advance_time(1)
    assert len(server.posts) == 2
    assert not is_refused(await server.one.click(server.channel.last_message, label="Try it"))
    assert "ZAX" not in await server.ask("daily results", server.one)  # it is still running in their DM


async def test_being_forgotten_gives_no_second_go_at_a_puzzle(server):
    for word in ("cats", "sat", "tat"):
        await attempt(server, word)
    await server.one.click((await server.slash("forget-me", server.one)).response, label="Forget me")
    assert "before you used /forget-me" in refusal(await server.slash("daily play", server.one, word="zax"))
    assert not is_refused(await attempt(server, "zax", server.two))
    await server.env.advance_time(DAY)
    assert not is_refused(await attempt(server, "zax"))
    await server.env.advance_time(DAY)
    assert server.sql("SELECT * FROM holdovers") == []


async def test_stars_that_were_reset_stay_cleared(server):
    await attempt(server, "zax")
    assert "3 stars" in await server.ask("shiritori leaderboard", by="stars")
    await server.mod.click(
        (await server.slash("manage reset-rankings")).response, label="Reset the leaderboard"
    )
    await server.slash("daily puzzle", server.one)
    assert server.sql("SELECT total(stars) FROM star_totals") == [(0,)]


async def test_the_posts_alt_text_leaves_out_a_servers_blocked_word(server):
    await server.slash("words block", word="cat")
    await server.slash("manage daily", hour=0)
    await server.env.advance_time(1)
    (picture,) = server.posts[0].attachments
    assert picture["description"].endswith("8G •••.")
