"""Places in which the real Discord is less kind than SimCord."""

import re
import time

import pytest

from cogs.runtime.scheduler import MARGIN
from harness.loopback.stage import endless_word, until
from harness.loopback.strictness import Refused, check_body
from harness.loopback.world import PINNED, PRIVATE_THREAD, PUBLIC_THREAD, THREAD_STARTED, VOICE
from tests.support import outside


async def test_a_game_is_refused_where_it_would_meet_silence_and_warned_of_slowmode(stage):
    world = stage.world
    (outside,), (inside,) = (world.add_channels(1, type=PRIVATE_THREAD, has_bot=has) for has in (False, True))
    (voice,), (slow,) = (
        world.add_channels(1, type=VOICE, denied=("connect",)),
        world.add_channels(1, slowmode=30),
    )
    (botless,) = world.add_channels(1, guild=3)
    world.without_bot.add(3 << 22)
    await stage.ready()
    for channel, expected in [
        (outside, "Mention me here to bring me in"),
        (voice, "permissions: Connect"),
        (botless, "[invite me](<https://discord.com/oauth2/authorize?client_id=900"),
        (slow, "Slowmode here is 30 s"),
        (inside, "Press Start"),
    ]:
        assert expected in (await stage.slash(channel, "shiritori start", mode="party")).text
    await stage.slash(outside, "manage daily")
    assert stage.sql("SELECT * FROM puzzle_posts") == []
    assert len(stage.sql("SELECT * FROM games")) == 2

    await stage.slash(botless, "board new")
    ((before,),) = await until(lambda: stage.sql("SELECT total(removed_at) FROM guilds"))
    await stage.slash(botless, "board show")
    await until(lambda: stage.sql("SELECT total(removed_at) FROM guilds")[0][0] > before)


async def test_a_locked_thread_stops_the_clock_and_voice_chat_without_connect_is_not_read(stage):
    (thread,) = stage.add_games(1, channel={"type": PUBLIC_THREAD}, mode="party", turn_seconds=8)
    (voice,) = stage.add_games(
        1, channel={"type": VOICE, "denied": ("connect",)}, mode="party", turn_seconds=8
    )

    async def set_locked(locked):
        stage.world.channels[thread].locked = locked
        await stage.gateway.dispatch("THREAD_UPDATE", stage.world.channel(thread))

    await stage.connected()
    await until(lambda: stage.notices(thread))
    await set_locked(True)
    ((deadline,),) = stage.sql("SELECT deadline FROM games WHERE channel_id = ?", thread)
    await until(
        lambda: "ran out of time" in "".join(stage.notices(voice)) and time.time() > deadline + MARGIN
    )
    await set_locked(False)
    await until(lambda: len(stage.notices(thread)) == 2)
    assert all("❤️❤️❤️ Your turn" in notice for notice in stage.notices(thread))


async def test_waiting_notices_merge_and_name_no_old_letter(stage):
    (channel,) = stage.add_games(1, mode="endless")
    await stage.ready()
    await stage.say(channel, "apple")
    for number in range(1, 4):
        await stage.say(channel, "zebra")
        await until(lambda: len(stage.notices(channel)) == number)  # noqa: B023
    for word in ("tent", "rabbit", "egg"):
        await stage.say(channel, word)
    await until(lambda: len(stage.notices(channel)) == 4)
    assert stage.notices(channel)[-1].splitlines() == [
        "❌ **tent** started with the wrong letter.",
        "❌ **rabbit** started with the wrong letter.",
        "Start the next word with **G**.",
    ]
    assert stage.rest.statuses[429] == 0


async def test_with_uploads_off_the_text_goes_alone(stage):
    (channel,) = stage.add_games(1)
    stage.world.uploads_off.add(2 << 22)
    await stage.ready()
    for word in [*map(endless_word, range(10)), endless_word(0)]:
        await stage.say(channel, word)
    (ending,) = await until(lambda: stage.posts(channel))
    assert ("Game over" in ending["content"], len(ending["components"]), ending["files"]) == (True, 1, {})
    assert "15 points" in (await stage.slash(channel, "score", word="pizza blanks:z")).text
    assert "uploads turned off" in (await stage.slash(channel, "manage export")).text


async def test_a_removal_while_disconnected_is_noticed_at_ready(stage):
    stage.add_games(1, guild=2), stage.add_games(1, guild=3)
    await stage.ready()
    stage.world.without_bot.add(3 << 22)
    await stage.gateway.drop(resumable=False)
    assert await until(lambda: stage.sql("SELECT id FROM guilds WHERE removed_at")) == [(3 << 22,)]


async def test_clearing_the_dev_server_takes_its_commands_away(stage):
    process = await stage.connected(DEV_GUILD_ID=5)
    process.terminate()
    await process.wait()
    assert (bool(stage.rest.server_commands[5]), stage.rest.commands) == (True, [])
    await stage.connected()
    assert (stage.rest.server_commands[5], bool(stage.rest.commands)) == ([], True)


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({"content": 5}, "content"),
        ({"content": "x", "components": [{"type": 1, "components": []}]}, "components"),
    ],
)
def test_the_stand_in_refuses_what_discords_description_does(body, fault):
    outside.shared("discord/openapi.json")
    with pytest.raises(Refused, match=fault):
        check_body("POST", "/channels/{channel_id}/messages", body)


async def test_on_joining_it_says_hello_once_where_it_may_with_clickable_commands(stage):
    await stage.ready()
    shut, first, second = [
        *stage.world.add_channels(1, denied=("send_messages",)),
        *stage.world.add_channels(2),
    ]
    joined = stage.world.guild(2 << 22) | {"guild_id": str(2 << 22)}
    del joined["unavailable"]  # which is how Discord tells a new server from one that is back
    await stage.gateway.dispatch("GUILD_CREATE", joined)
    (welcome,) = await until(lambda: stage.notices(first))
    assert re.findall(r"</([a-z ]+):\d+>", welcome) == ["setup", "help"]
    assert stage.notices(shut) + stage.notices(second) == []


async def test_a_server_that_added_the_bot_while_it_was_away_is_welcomed_once(stage):
    (old,) = stage.world.add_channels(1)
    for start in range(3):
        if start == 1:
            (new,) = stage.world.add_channels(1, guild=3)
        process = await stage.ready()
        process.terminate()  # which lets the work in flight finish
        await process.wait()
    assert (len(stage.notices(old)), len(stage.notices(new))) == (0, 1)


async def test_our_own_private_and_system_messages_are_not_taken_for_our_latest_notice(stage):
    (channel,) = stage.add_games(1)
    await stage.ready()
    await stage.say(channel, "apple")
    await stage.slash(channel, "setup", preset="classic")
    (hub,) = stage.posts(channel)
    await stage.slash(channel, "play", game="party")
    kinds = {each["type"] for each in stage.world.messages[channel].values()}
    assert {PINNED, THREAD_STARTED} <= kinds
    reference = {"type": 19, "message_reference": {"message_id": hub["id"]}, "referenced_message": hub}
    typo = await stage.say(channel, "eggg", **reference)
    assert await until(lambda: stage.marks(typo)) == "✏️"


async def test_a_restart_reads_no_history_for_a_post_of_ours_in_a_quiet_channel(stage):
    channels = [stage.add_games(1, guild)[0] for guild in (2, 3, 4)]
    bot = await stage.ready()
    for channel in channels:
        await stage.slash(channel, "setup", preset="classic")
    latest = [str(max(stage.world.messages[channel])) for channel in channels]
    await until(lambda: [ids.split()[-1] for (ids,) in stage.sql("SELECT judged FROM channels")] == latest)
    bot.kill()
    await bot.wait()
    stage.rest.requests.clear()
    await stage.ready()
    words = [await stage.say(channel, "apple") for channel in channels]
    await until(lambda: all(map(stage.marks, words)))
    assert stage.rest.count("GET /channels/*") == 0
