"""The playground, in a real browser."""

import sys

from core.files import ROOT
from harness import browser
from tests.support import outside

COMMAND = [sys.executable, str(ROOT / "bot.py"), "start"]


def test_two_players_score_play_run_out_of_time_and_come_back_later(tmp_path):
    outside.debian("chromium", browser.CHROMIUM or "/usr/bin/chromium")
    with browser.running_playground(COMMAND, tmp_path) as url, browser.player_at(url) as player:
        player.sees("Welcome to Wordplay")
        player.say("/score pizza blanks:z", "/shiritori stop")
        player.sees("PIZZA scores 15 points")
        player.slash("shiritori start", mode="party", party_lives="1", turn_seconds="8")
        player.become("Player Three")
        player.press("Join")
        player.press("Start")
        player.sees("ran out of time")  # a timer's doing, with no action in the browser
        player.become("Player Two")
        player.slash("shiritori start")
        player.say("apple")
        player.sees("✅")
    assert not (tmp_path / "wordplay.sqlite3").exists()
    with browser.running_playground(COMMAND, tmp_path) as url, browser.player_at(url) as player:
        player.sees("ends on apple. Next: E")
        player.say("egg")
        player.sees("✅")
