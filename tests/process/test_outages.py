"""The real process, while Discord drops it, stalls or fails."""

import asyncio
import shutil
import sys

from cogs.delivery.background import CHORES_AT_ONCE
from cogs.delivery.pacer import WINDOW_SECONDS
from core.files import ROOT
from harness.loopback.gateway import IDENTIFY, RESUME
from harness.loopback.stage import endless_word, until


async def play(stage, channel, words):
    sent = [await stage.say(channel, word) for word in words.split()]
    await until(lambda: all(map(stage.marks, sent)))
    return sent


async def test_a_resume_replays_words_and_each_counts_once(stage):
    (channel,) = stage.add_games(1)
    await stage.connected()
    (first,) = await play(stage, channel, "apple")
    await stage.gateway.drop()
    await stage.gateway.dispatch("MESSAGE_CREATE", first)
    await play(stage, channel, "egg goat")
    assert (stage.words(channel), stage.notices(channel)) == (["apple", "egg", "goat"], [])
    assert (stage.gateway.heard[IDENTIFY], stage.gateway.heard[RESUME]) == (1, 1)


async def test_after_an_invalid_session_missed_words_come_before_live_ones(stage):
    (channel,) = stage.add_games(1)
    await stage.connected()
    await play(stage, channel, "apple")
    await stage.gateway.drop(resumable=False)
    slow_history = stage.rest.fail("GET /channels/*")
    missed = [await stage.say(channel, word) for word in ("egg", "zebra", "goat")]
    await until(lambda: stage.gateway.heard[IDENTIFY] == 2 and stage.gateway.sessions)
    live = await stage.say(channel, "tiger")
    await until(lambda: stage.rest.count("GET /channels/*"))
    await stage.slash(channel, "help")  # its answer shows that the word before it has reached the bot
    slow_history.release.set()
    await until(lambda: all(map(stage.marks, [*missed, live])) and stage.notices(channel))
    assert stage.words(channel) == ["apple", "egg", "goat", "tiger"]
    (summary,) = stage.notices(channel)
    assert "2 words joined the chain. 1 word didn't count" in summary


async def test_catching_up_on_many_channels_does_not_starve_a_live_one(stage):
    *behind, live = stage.add_games(31)
    for channel in behind:
        await stage.say(channel, "apple")
    holds = [stage.rest.fail(f"GET /channels/{channel}/*") for channel in behind]
    await stage.connected()
    await until(lambda: sum(stage.rest.count(hold.pattern) for hold in holds) >= CHORES_AT_ONCE)
    await play(stage, live, "apple egg")
    assert sum(stage.rest.count(hold.pattern) for hold in holds) == CHORES_AT_ONCE
    for hold in holds:
        hold.release.set()
    await until(lambda: all(stage.notices(channel) for channel in behind))
    assert all(stage.words(channel) == ["apple"] for channel in behind)


async def test_a_discord_that_hangs_delays_no_judging_and_the_backlog_is_bounded(stage):
    (flooded, quiet), stage.rest.buckets = stage.add_games(2), None
    await stage.connected()
    await play(stage, flooded, endless_word(0))
    hang = stage.rest.fail(f"PUT /channels/{flooded}/*")
    sent = [await stage.say(flooded, endless_word(number)) for number in range(1, 400)]
    await until(lambda: len(stage.words(flooded)) == 400)
    await play(stage, quiet, "apple")
    hang.release.set()
    await until(
        lambda: stage.marks(sent[-1]) and "The chain has 400 words" in "".join(stage.notices(flooded))
    )
    assert sum(bool(stage.marks(each)) for each in sent) <= 101


async def test_429s_and_5xx_cost_no_word(stage):
    (channel,) = stage.add_games(1)
    await stage.connected()
    stage.rest.fail("PUT /channels/*", 429, times=2)
    stage.rest.fail("PUT /channels/*", 502, times=1)
    await play(stage, channel, "apple egg")
    stage.rest.fail("PUT /channels/*", 503)
    await stage.say(channel, "goat")
    assert await until(lambda: stage.notices(channel)) == [
        "✅ **goat** counts. Start the next word with **T**."
    ]


async def test_after_a_global_429_the_bot_paces_itself(stage):
    channels = stage.add_games(20)
    await stage.connected()
    await until(lambda: stage.rest.count("GET /channels/*") == len(channels))
    await asyncio.sleep(2 * WINDOW_SECONDS)  # catching up has had the bot pace itself already
    stage.rest.global_limit, stage.rest.buckets = 50, None
    sent = [await stage.say(channel, endless_word(number)) for number in range(12) for channel in channels]
    await until(lambda: all(stage.marks(each) or stage.notices(int(each["channel_id"])) for each in sent))
    assert 0 < stage.rest.statuses[429] <= 2 * len(channels)


async def test_a_backup_taken_under_load_restores(stage, tmp_path):
    (channel,) = stage.add_games(1)
    bot = await stage.connected()
    await play(stage, channel, endless_word(0))
    backup = await asyncio.create_subprocess_exec(
        sys.executable, ROOT / "bot.py", "backup", "copy.sqlite3", cwd=tmp_path
    )
    sent = [endless_word(0)]
    while backup.returncode is None:
        sent.append(endless_word(len(sent)))
        await play(stage, channel, sent[-1])
    assert backup.returncode == 0
    bot.kill()
    await bot.wait()

    shutil.rmtree(stage.settings.data_dir)
    stage.settings.data_dir.mkdir()
    shutil.copy(tmp_path / "copy.sqlite3", stage.settings.database)
    restored = stage.words(channel)
    assert restored == sent[: len(restored)] != []
    await stage.connected()
    await until(lambda: stage.words(channel) == sent)  # the channel's history makes up the rest


async def test_a_word_saved_just_before_a_kill_gets_its_tick_at_the_next_start(stage):
    (channel,) = stage.add_games(1)
    bot = await stage.connected()
    await play(stage, channel, "apple")
    hang = stage.rest.fail("PUT /channels/*", times=1)
    word = await stage.say(channel, "egg")
    await until(lambda: not hang.times)
    bot.kill()
    await bot.wait()
    await stage.connected()
    assert await until(lambda: stage.marks(word)) == "✅"
    assert (stage.words(channel), stage.notices(channel)) == (["apple", "egg"], [])
