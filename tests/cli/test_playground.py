"""The playground, in a real browser."""

import re
import shutil
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest

from core.files import ROOT
from harness import browser
from tests.support import outside

COMMAND = [sys.executable, str(ROOT / "bot.py"), "start"]
PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(tmp_path, english_graphs):
    outside.debian("chromium", browser.CHROMIUM or "/usr/bin/chromium")
    shutil.copytree(english_graphs, tmp_path / "graphs")

    @contextmanager
    def opened(command=COMMAND):
        with browser.running_playground(command, tmp_path) as url, browser.player_at(url, **PHONE) as player:
            yield player

    return opened


def stored(folder, query):
    with closing(sqlite3.connect(folder / "playground" / "wordplay.sqlite3")) as db:
        return db.execute(query).fetchall()


def test_a_party_is_played_to_its_end_while_its_clock_runs(visit, tmp_path):
    with visit() as player:
        player.say("/shiritori stop", "/shiritori start party party lives:1 turn_seconds:20")
        player.become("Player Three")
        player.press("Join")
        player.press("Start")
        for name, word in (("One", "apple"), ("Three", "egg"), ("One", "goat")):
            player.become(f"Player {name}")
            player.say(word)
        player.sees("ran out of time")  # a timer's doing, with no action in the browser
        player.sees("Player One wins")
        player.press("Rematch")
        player.sees("Rematch!")
    assert stored(tmp_path, "SELECT length FROM games WHERE outcome = 'last_standing'") == [(3,)]


def test_after_set_up_a_member_plays_in_a_thread_and_in_the_chain_with_no_command(visit, tmp_path):
    with visit() as player:
        player.press("Set up")
        player.submit()
        player.become("Player Three")
        player.press("Play")
        player.press("Versus the bot")
        player.follow_link()
        player.say("apple")
        player.sees("I play")
        player.go_to("word-games")
        player.say("goat")
    assert stored(tmp_path, "SELECT mode, length FROM games") == [("classic", 1), ("versus", 2)]


def test_a_role_and_a_timed_match_leave_the_page_playable_and_a_line_is_private(visit):
    with visit() as player:
        player.say("/manage roles award:leader role:Champion")
        player.sees("now gets @Champion")
        player.become("Player Three")
        player.say("/manage log")
        player.sees("only to moderators")
        player.become("Player One")
        player.say("/match start member:Player Two turn_time:2m")
        player.follow_link()
        player.become("Player Two")
        player.press("Accept")
        player.say("/score pizza blank:z", "/board best ?DHIMSV", "/scroe ABEIJST", "/match play")
        player.sees("PIZZA scores 15 points")
        player.sees("Try /score")
        if player.page.get_by_role("dialog").count():  # the lot gave them the first turn
            player.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
        player.become("Player One")
        player.sees("PIZZA scores 15 points")
        assert not re.search("DHIMSV|ABEIJST|Try /score", player.log.inner_text())


def test_a_phone_shows_the_viewer_and_the_topic_whole_and_no_button_over_a_picture(visit):
    with visit() as player:
        player.become("Player Three")
        player.say("/board new")
        page = player.page
        assert page.locator("#channel-topic").evaluate("topic => topic.scrollWidth <= topic.clientWidth")
        assert (
            page.locator("#viewer-picker").evaluate("picker => getComputedStyle(picker).maxWidth") == "none"
        )
        assert (
            page.locator(".attachment-media").count()
            and not page.locator(".attachment-media-actions:visible").count()
        )


def test_a_later_visit_has_the_same_game_in_the_servers_language(visit, tmp_path):
    with visit() as player:
        player.sees("Welcome to Wordplay")
        player.say("hello", "apple", "eagle", "/locale name:es")
    assert not (tmp_path / "wordplay.sqlite3").exists()
    # These are the ids in the data that the last release's playground stored.
    ids = tuple(1456074443980800000 + number for number in (19, 22, 25))
    assert stored(tmp_path, "SELECT guild_id, channel_id, host FROM games") == [ids]
    with visit() as player:
        player.sees("Te damos la bienvenida")
        player.say("egg")
        player.sees("✅")
    assert stored(tmp_path, "SELECT word FROM moves ORDER BY position") == [("apple",), ("eagle",), ("egg",)]


def at_time(moment):
    """The playground's command, on a machine whose clock now says this."""
    script = f"""
import sys, time
real = time.time
time.time = lambda: real() + {moment.timestamp() - time.time()}
sys.path[0] = {str(ROOT)!r}
import bot
sys.exit(bot.main())
"""
    return [sys.executable, "-c", script, "start"]


def test_the_daily_post_comes_by_itself_after_a_restart(visit):
    with visit(at_time(datetime(2030, 1, 7, 8, 0, tzinfo=UTC))) as player:
        player.say("/manage daily hour:9", "/daily puzzle")
        player.sees("tries left")
    with visit(at_time(datetime(2030, 1, 7, 8, 59, 50, tzinfo=UTC))) as player:
        player.sees("Try it")
