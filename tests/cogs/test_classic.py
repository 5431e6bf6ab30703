"""The classic game in a channel."""

import discord
import pytest

from tests.support.simulated import CROSS, STOPWATCH, TICK, bold, private, refusal, simulated, text_of


async def test_an_ordinary_word_gets_one_request_and_no_message(server):
    await server.start()
    before = len(server.env.http_requests)
    await server.play("apple egg goat")
    assert len(server.env.http_requests) - before == 3
    assert server.sql("SELECT word, points FROM moves") == [("apple", 9), ("egg", 5), ("goat", 5)]


@pytest.mark.parametrize(
    ("chain", "last", "reason"),
    [
        ("apple egg", "ear", "**ear** does not start with **G**"),
        ("sun new won", "new", "already played **new**"),
        ("pear", "rar", "**rar** isn't in my dictionary"),
        (
            "apple egg",
            "apple",
            "already played **apple**",
        ),  # it breaks two rules: the earlier is named
    ],
)
async def test_a_broken_rule_ends_the_game_and_the_next_word_opens_another(server, chain, last, reason):
    await server.start()
    await server.play(chain)
    assert await server.say(last) == CROSS
    (notice,) = server.notices
    assert reason in notice
    assert (server.endings(), server.live("record")) == ([("mistake", None)], (len(chain.split()),))
    await server.play(first := chain.split()[0])
    assert server.words() == [first]


async def test_the_record_outlives_a_shorter_game(server):
    await server.start()
    await server.play("apple egg goat")
    await server.say("zoo")
    await server.play("cat")
    await server.say("zoo")
    assert server.live("record") == (3,)


async def test_the_slower_of_two_answers_costs_nothing(server):
    await server.start()
    await server.play("apple", server.three)
    first, second = server.put("egg", server.one), server.put("ear", server.two)
    await server.env.settle()
    assert (server.marks(first), server.marks(second)) == (TICK, STOPWATCH)
    await server.play("goat")
    assert server.notices == []


@pytest.mark.parametrize(("pause", "mark"), [(9.9, STOPWATCH), (10.1, CROSS)])
async def test_the_race_window_is_ten_seconds(server, pause, mark):
    await server.start()
    await server.play("apple egg")
    assert await server.say("ear", server.two, pause) == mark


async def test_a_burst_is_judged_in_order(server):
    await server.start()
    words = "apple egg goat tiger rabbit tent toad dog gnu umbrella".split()
    sent = [server.put(word) for word in words]
    await server.env.settle()
    assert [server.marks(each) for each in sent] == [TICK] * 10
    assert server.words() == words


async def test_a_reply_counts_and_chat_does_not(server):
    await server.start()
    await server.play("pearl")
    opener = server.last_said
    for chat in [
        "nice one",
        ".",
        "😂",
        "https://example.com",
        server.two.mention,
        "!rank",
        "lol",
        "xD",
        "zzxq",
    ]:
        assert await server.say(chat) == "", chat
    picture = await server.one.send(server.channel, attachments=[("cat.png", b"picture")])
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert (server.marks(picture), await server.say("zebra", robot)) == ("", "")
    assert server.marks(await server.two.send(server.channel, "**Lamp!**", reply_to=opener)) == TICK
    assert (server.words(), server.notices) == (["pearl", "lamp"], [])


async def test_a_message_outside_a_game_never_reaches_the_database(server, monkeypatch):
    await server.start()
    server.channel = server.guild.create_text_channel("general")
    await server.env.settle()
    monkeypatch.setattr(server.bot.db, "write", None)
    monkeypatch.setattr(server.bot.db, "read", None)
    assert await server.say("apple") == ""


@pytest.mark.parametrize("tamper", ["edit", "delete"])
async def test_tampering_with_the_latest_word_gets_one_notice(server, tamper):
    await server.start()
    await server.play("apple egg")
    if tamper == "edit":
        await server.one.edit(server.last_said, "elephant")
    await server.one.delete(server.last_said)
    await server.env.advance_time(4)
    assert [bold(notice) for notice in server.notices] == [["egg", "G"]]
    await server.play("goat")


async def test_older_edits_pins_and_purges_bring_no_flood(server):
    await server.start()
    sent = [await server.one.send(server.channel, word) for word in ("apple", "egg", "goat")]
    await server.one.edit(sent[0], "zebra")
    await server.one.edit(sent[2], "Goat!")
    server.backend.set_pinned(server.channel.id, sent[2].id, True)
    await server.env.settle()
    before = len(server.notices)
    assert not any(map(bold, server.notices))
    sent += [server.put("just chat") for _ in range(47)]
    server.backend.bulk_delete_messages(server.channel.id, [each.id for each in sent])
    await server.env.settle()
    assert [bold(notice) for notice in server.notices[before:]] == [["goat", "T"]]
    assert server.words() == ["apple", "egg", "goat"]


async def test_running_out_of_words_is_a_win(small_list):
    async with simulated(small_list("apple egg axe")) as server:
        await server.start()
        await server.play("apple egg")
        assert server.endings() == [("exhausted", server.one.id)]
        await server.play("axe")


@pytest.mark.parametrize("command", ["start", "stop", "reset"])
async def test_members_cannot_run_games(server, command):
    if command != "start":
        await server.start()
    before = server.sql("SELECT * FROM games")
    assert "Manage Messages or Manage Channels" in refusal(
        await server.slash(f"shiritori {command}", server.one)
    )
    assert server.sql("SELECT * FROM games") == before


async def test_manage_channels_is_enough(server):
    role = server.guild.create_role("Keepers", permissions=discord.Permissions(manage_channels=True))
    await server.ask("shiritori start", keeper := server.member("keeper", roles=[role]))
    assert server.live("host") == (keeper.id,)


async def test_start_names_missing_permissions(server):
    server.bot_may(add_reactions=False, read_message_history=False)
    assert "Read Message History and Add Reactions" in refusal(await server.slash("shiritori start"))
    assert server.sql("SELECT * FROM games") == []


async def test_start_never_wipes_but_reset_keeps_history_and_stop_stops(server):
    await server.start()
    await server.play("apple egg")
    assert "already running" in refusal(await server.slash("shiritori start"))
    assert server.words() == ["apple", "egg"]
    await server.slash("shiritori reset")
    await server.play("apple")
    await server.slash("shiritori stop")
    assert await server.say("egg") == ""
    assert server.sql("SELECT length, outcome FROM games") == [(2, "reset"), (1, "stopped")]
    assert "no word chain here" in refusal(await server.slash("shiritori status"))


async def test_a_thread_has_its_own_game(server):
    await server.start()
    await server.play("apple")
    thread = server.backend.create_thread(server.channel.id, "side", server.one.id)
    await server.env.settle()
    server.channel = next(each for each in server.channel.threads if each.id == thread.id)
    assert await server.say("egg") == ""
    await server.start()
    await server.play("apple")


async def test_status_and_a_paged_chain_with_its_file(server):
    await server.start()
    words = "tat tent test that tilt tint toast toot tort tot tout tract trait treat trot trout trust tuft".split()
    words += "tact taint target tart taunt".split()
    await server.play(" ".join(words))
    assert "23 words, and the last is **taunt**. Start the next word with **T**" in await server.ask(
        "shiritori status", server.two
    )
    first = await server.slash("shiritori chain", server.two)
    assert "Page 1 of 2" in text_of(first)
    assert server.download(first.response).decode().split() == words
    assert "`23` **taunt**" in private(await server.one.click(first.response, label="Next"))
    assert "Page 1 of 2" in text_of(first)
    await server.two.click(first.response, label="Next")
    assert "Page 2 of 2" in text_of(first)


async def test_a_restart_changes_nothing(server):
    await server.start()
    await server.play("sun new won")
    await server.restart()
    assert server.notices == []
    assert await server.say("new") == CROSS
    assert server.endings() == [("mistake", None)] and "already played" in server.notices[0]


async def test_a_milestone_gets_one_line(server):
    await server.start()
    for word in [w.text for w in server.bot.library.english.starting("s") if w.text.endswith("s")][:60]:
        server.put(word)
    await server.env.settle()
    assert [each for each in server.notices if "🎯" not in each] == ["🎉 The chain has 50 words!"]
