"""The playground, in a real browser."""

import json
import re
import shutil
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from core.files import ROOT
from core.lexicon.lexicon import familiar_english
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
        player.press("Play", beside="chain against the bot")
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


def test_a_later_visit_has_the_same_game_and_no_second_welcome(visit, tmp_path):
    with visit() as player:
        player.sees("each word starts with the last letter")
        player.say("hello", "apple", "eagle")
    assert not (tmp_path / "wordplay.sqlite3").exists()
    # These are the ids in the data that the last release's playground stored.
    ids = tuple(1456074443980800000 + number for number in (19, 22, 25))
    assert stored(tmp_path, "SELECT guild_id, channel_id, host FROM games") == [ids]
    with visit() as player:
        expect(player.log.get_by_text("Welcome to Wordplay")).to_have_count(1)
        player.say("egg")
        player.sees("✅")
    assert stored(tmp_path, "SELECT word FROM moves ORDER BY position") == [("apple",), ("eagle",), ("egg",)]


def type_a_word(player, word):
    player.page.get_by_role("dialog").get_by_role("textbox").first.fill(word)
    player.submit()


def tabs(player):
    buttons = player.page.locator("#channel-tabs button").all()
    return [(each.get_attribute("data-channel"), each.inner_text()) for each in buttons]


def open_tab(player, channel_id):
    player.go_to(dict(tabs(player))[str(channel_id)])


def test_every_game_in_a_thread_goes_on_after_a_restart(visit, tmp_path):
    with visit() as player:
        player.say("/play game:versus")
        player.follow_link()
        player.say("apple")
        player.sees("I play")
        player.go_to("word-games")
        player.say("/match start opponent:easy")
        player.follow_link()
        player.sees("Play")
        for game in ("party", "bomb"):
            player.become("Player Two")
            player.go_to("word-games")
            player.say(f"/shiritori start mode:{game} turn_seconds:120")
            player.follow_link()
            player.become("Player Three")
            player.press("Join")
            player.press("Start")
        before = tabs(player)
        assert len(before) == 5
    threads = dict(stored(tmp_path, "SELECT mode, channel_id FROM games"))
    with visit() as player:
        assert tabs(player) == before
        open_tab(player, threads["versus"])
        player.sees("I play")
        ((last,),) = stored(tmp_path, "SELECT word FROM moves ORDER BY position DESC LIMIT 1")
        words = " ".join(familiar_english().values()).split()
        player.say(next(word for word in words if word[0] == last[-1] and len(word) > 5 and word != last))
        assert stored(tmp_path, "SELECT length FROM games WHERE mode = 'versus'") == [(4,)]
        open_tab(player, stored(tmp_path, "SELECT channel_id FROM matches")[0][0])
        assert player.log.locator(".attachment-media img").last.evaluate("board => board.naturalWidth")
        player.press("Play")
        player.has_in_view("Your tiles", "Play")
        player.become("Player Two")
        open_tab(player, threads["party"])
        player.say("apple")
        player.sees("✅")
        open_tab(player, threads["bomb"])
        letters = re.findall(
            r"\b[A-Z]{2,3}\b", " ".join(player.log.locator(".message-content strong").all_inner_texts())
        )[-1]
        player.say(next(word for word in words if letters.lower() in word and len(word) > 4))
        player.sees("✅")
    assert stored(tmp_path, "SELECT count(*) FROM games WHERE outcome IS NOT NULL") == [(0,)]


def test_a_private_panel_comes_into_view_on_a_phone(visit):
    with visit() as player:
        player.say("/daily puzzle")
        player.has_in_view("tries left", "Play")
        player.say("/score quiz", "/score pizza")
        player.press("Play")
        type_a_word(player, "zzzq")
        player.has_in_view("ZZZQ", "Try another")
        player.say("/match start opponent:easy")
        player.follow_link()
        player.press("Play")
        player.has_in_view("Your tiles", "Play")
        player.press("Play")
        type_a_word(player, "zzzq")
        player.has_in_view("ZZZQ", "Try another")


def test_a_link_button_leads_to_a_thread_a_message_or_a_channel(visit, tmp_path):
    path = tmp_path / "playground" / "server.json"
    with visit() as player:
        player.say("/play game:versus")
        player.follow_link()
        player.say("apple")
        player.sees("I play")
    saved = json.loads(path.read_text())
    ((guild, home, thread),) = [
        (each["guild_id"], each["parent_id"], each["id"]) for each in saved["threads"]
    ]
    last = {each["channel_id"]: each for each in saved["messages"]}
    for channel, place in ((home, f"{thread}"), (thread, f"{home}/{saved['messages'][0]['id']}")):
        link = {"type": 2, "style": 5, "label": "Go", "url": f"https://discord.com/channels/{guild}/{place}"}
        last[channel] |= {
            "type": 0,
            "system_metadata": None,
            "components": [{"type": 1, "components": [link]}],
        }
    path.write_text(json.dumps(saved))
    with visit() as player:
        player.follow_link()
        player.sees("I play")
        player.follow_link()
        expect(player.log.get_by_text("Welcome to Wordplay").first).to_be_in_viewport()
        assert len(player.page.context.pages) == 1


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


def test_the_menu_of_places_follows_next_place(visit, tmp_path):
    with visit() as player:
        player.say("/match start opponent:easy")
        player.follow_link()
        with closing(sqlite3.connect(tmp_path / "playground" / "wordplay.sqlite3")) as db, db:
            db.execute("UPDATE match_seats SET rack = 'BOXAAAA' WHERE seat = 0")
        player.say("/match play box")
        player.press("Next place")
        place = re.search(r"(\w+) BOX, across", player.log.inner_text())[1]
        expect(player.log.get_by_role("combobox").last).to_contain_text(f"{place} across")
        player.log.get_by_role("combobox").last.click()
        player.page.get_by_role("option", name="8H across").click()
        player.sees("8H BOX, across")
