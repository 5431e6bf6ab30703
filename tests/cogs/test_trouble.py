"""Downtime, lost permissions, vanished channels and a failing database, as players see them."""

import sqlite3
from contextlib import closing

import pytest

from cogs.delivery.failures import RETRY_SECONDS
from cogs.runtime import history
from cogs.runtime.listener import Queue
from core.store import database
from core.store.shiritori import rankings
from harness.loopback.stage import until
from tests.support.simulated import CROSS, TICK, bold, refusal, simulated


def attempts(server, method):
    return [each for each in server.env.http_requests if each.method == method and "/channels/" in each.path]


async def test_missed_words_are_judged_in_order_and_mistakes_are_free(server):
    await server.start()
    await server.play("apple")
    missed = [server.put(text, heard=False) for text in ("egg", "what now", "zebra", "goat")]
    await server.restart()
    assert [server.marks(each) for each in missed] == [TICK, "", CROSS, TICK]
    (summary,) = server.notices
    assert (bold(summary)[-1], server.endings()) == ("T", [])
    await server.restart()
    assert (server.words(), len(server.notices)) == (["apple", "egg", "goat"], 1)


async def test_past_the_cap_the_oldest_are_skipped_and_the_channel_told(server, monkeypatch):
    monkeypatch.setattr(history, "CAP", 2)
    await server.start()
    for word in ("apple", "egg", "goat", "tiger"):
        server.put(word, heard=False)
    await server.restart()
    assert "last 2 messages" in server.notices[0]
    await server.restart()
    await server.play("rug")
    assert server.words() == ["goat", "tiger", "rug"]


async def test_a_backlog_of_several_pages_is_read_whole(server):
    await server.start()
    words = [w.text for w in server.bot.library.english.starting("s") if w.text.endswith("s")][:250]
    for word in words:
        server.put(word, heard=False)
    await server.restart()
    assert (server.words(), sum("🎯" not in each for each in server.notices)) == (words, 1)


async def test_an_unreadable_history_is_admitted(server):
    await server.start()
    server.put("apple", heard=False)
    server.env.inject_error("GET", "/channels/*/messages", status=403, code=50001)
    await server.restart()
    assert "would not show me" in server.notices[0]
    await server.play("zebra")


async def test_a_message_delivered_twice_is_judged_once(server):
    await server.start()
    message = server.put("tent")
    server.backend.announce_message_create(message)
    await server.env.settle()
    server.backend.announce_message_create(message)
    await server.env.settle()
    assert (server.words(), server.notices, len(attempts(server, "PUT"))) == (["tent"], [], 1)


async def test_without_reactions_the_verdict_comes_in_words(server):
    await server.start()
    server.bot_may(add_reactions=False)
    await server.say("apple")
    assert server.notices == ["✅ **apple** counts. Start the next word with **E**."]
    assert attempts(server, "PUT") == []


async def test_with_no_permissions_at_all_it_judges_in_silence(server):
    await server.start()
    server.bot_may(add_reactions=False, send_messages=False)
    await server.say("apple")
    assert server.words() == ["apple"]
    assert attempts(server, "PUT") + attempts(server, "POST") == []


async def test_a_channel_that_was_hidden_is_caught_up_when_it_shows_again(server):
    await server.start()
    server.bot_may(view_channel=False)
    await server.env.settle()
    missed = server.put("apple", heard=False)
    server.bot_may(view_channel=True)
    await server.env.settle()
    assert server.marks(missed) == TICK


async def test_a_member_who_blocked_the_bot_is_answered_in_words_and_not_tried_again(server):
    await server.start()
    server.env.inject_error("PUT", "*/reactions/*", status=403, code=90001)
    await server.say("apple")
    await server.say("egg")
    await server.play("goat", server.two)
    assert (len(server.notices), len(attempts(server, "PUT"))) == (2, 2)


async def test_refusals_that_permissions_do_not_explain_are_not_repeated(server):
    await server.start()
    server.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    for word in "apple egg goat tiger rabbit tent".split():
        await server.say(word)
    assert (len(server.words()), len(attempts(server, "PUT")), len(attempts(server, "POST"))) == (6, 3, 3)


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (403, 160005)])
async def test_a_deleted_message_or_shut_thread_costs_one_request(server, status, code):
    await server.start()
    server.env.inject_error("PUT", "*/reactions/*", status=status, code=code)
    await server.say("apple")
    assert (len(attempts(server, "PUT")), server.notices) == (1, [])
    await server.play("egg")


@pytest.mark.parametrize("in_thread", [False, True])
async def test_deleting_the_channel_ends_its_game_and_keeps_the_chain(server, in_thread):
    if in_thread:
        server.backend.create_thread(server.channel.id, "side", server.one.id)
        (server.channel,) = server.channel.threads
    await server.start()
    await server.play("apple")
    server.backend.delete_channel(server.channel.id)
    await server.env.settle()
    assert server.sql("SELECT length, outcome FROM games") == [(1, "abandoned")]
    assert server.bot.services.inbox.places() == []


async def test_a_locked_database_gives_no_tick_tells_once_and_recovers(settings, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    async with simulated(settings) as server:
        await server.start()
        await server.play("apple")
        with closing(sqlite3.connect(settings.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            held = [await server.one.send(server.channel, word) for word in ("egg", "zebra", "goat")]
            await server.env.advance_time(RETRY_SECONDS[0])
            assert [server.marks(each) for each in held] == ["", "", ""]
            assert "Nothing was changed" in refusal(await server.slash("shiritori reset"))
            assert len(server.notices) == 1
        await server.env.advance_time(RETRY_SECONDS[0])
        assert [server.marks(each) for each in held] == [TICK, CROSS, TICK]
        assert server.words() == ["apple", "egg", "goat"]


async def test_a_full_database_gives_no_tick_and_recovers(server):
    async def limit_pages(pages):
        await server.bot.db.write(lambda db: db.execute(f"PRAGMA max_page_count = {pages}").fetchall())

    await server.start(mode="endless")
    await limit_pages(1)  # which SQLite raises to the present size
    words = [w.text for w in server.bot.library.english.starting("s") if w.text.endswith("s")][:300]
    sent = [server.put(word) for word in words]
    await server.env.settle()
    ticked = [each.content for each in sent if server.marks(each)]
    assert ticked == server.words() != words
    assert sum("can't save" in notice for notice in server.notices) == 1
    await limit_pages(10**6)
    await server.env.advance_time(RETRY_SECONDS[0])
    assert server.words() == words


async def test_a_flood_sheds_the_oldest_reactions_and_says_where_the_chain_stands(server, monkeypatch):
    await server.start()
    words = [w.text for w in server.bot.library.english.starting("s") if w.text.endswith("s")][:240]
    add_reaction = server.bot.http.add_reaction

    async def slow_until_all_are_judged(*args):
        await until(lambda: len(server.words()) == len(words))
        await add_reaction(*args)

    monkeypatch.setattr(server.bot.http, "add_reaction", slow_until_all_are_judged)
    sent = [server.put(word) for word in words]
    await server.env.settle()
    assert [server.marks(each) for each in (sent[50], sent[-1])] == ["", TICK]
    assert sum(f"240 words, and the last is **{words[-1]}**" in notice for notice in server.notices) == 1


async def test_an_idle_game_keeps_nothing_but_its_ids(server):
    await server.start()
    await server.play("apple egg")
    assert (len(server.bot.services.inbox.queues), server.bot.outbox.pending) == (0, 0)


@pytest.mark.parametrize("hidden_at_start", [False, True])
async def test_a_channel_hidden_by_a_role_is_caught_up_though_its_last_message_id_is_stale(
    server, hidden_at_start
):
    await server.start()
    await server.play("apple")
    await server.restart()
    (ours,) = server.backend.get_member(server.guild.id, server.backend.bot_user.id).role_ids
    granted = server.backend.get_role(server.guild.id, ours).permissions
    for role in (ours, server.guild.id):
        server.backend.edit_role(server.guild.id, role, {"permissions": 0})
    await (server.restart() if hidden_at_start else server.env.settle())
    missed = server.put("egg", heard=False)
    server.backend.edit_role(server.guild.id, ours, {"permissions": granted})
    await server.env.settle()
    assert server.marks(missed) == TICK


async def test_a_new_cog_can_still_listen_for_messages(server):
    heard = []

    async def on_message(message):
        heard.append(message.content)

    server.bot.add_listener(on_message)
    await server.say("hello there")
    assert heard == ["hello there"]


async def test_a_game_in_an_archived_thread_waits_quietly_and_goes_on(server):
    thread = server.backend.create_thread(server.channel.id, "side", server.one.id)
    (server.channel,) = server.channel.threads
    await server.start()
    await server.play("apple")
    thread.thread_metadata.archived = True
    before = len(attempts(server, "GET"))
    await server.restart()
    await server.env.advance_time(600)
    assert len(attempts(server, "GET")) - before <= 1  # one look for a missing tick, and no retries
    thread.thread_metadata.archived = False
    server.backend.announce_channel_update(thread.id)
    await server.play("egg")


async def test_words_that_overflow_the_queue_are_read_from_the_history(server, monkeypatch):
    monkeypatch.setattr(Queue, "is_full", property(lambda queue: len(queue.events) >= 3))
    await server.start()
    words = "apple egg goat tiger rabbit tent toad dog".split()
    sent = [server.put(word) for word in words]
    await server.env.settle()
    assert (server.words(), {server.marks(each) for each in sent}) == (words, {TICK})
    assert "5 words joined the chain" in server.notices[0]


async def test_a_word_that_a_proxy_posts_again_gets_no_notice(server):
    await server.start()
    await server.play("apple")
    server.backend.delete_message(server.channel.id, server.last_said.id)
    await until(lambda: server.bot.background.is_set(frozenset([server.last_said.id])))
    copy = {
        "id": str(server.backend.snowflake()),
        "channel_id": str(server.channel.id),
        "webhook_id": "1",
        "type": 0,
    }
    server.bot.services.inbox.on_raw_message(copy | {"author": {"id": "1", "bot": True}, "content": "apple"})
    await server.env.advance_time(4)
    assert (server.words(), server.notices) == (["apple"], [])


async def test_a_history_that_always_fails_excuses_only_two_turns(server):
    lobby = await server.start(mode="party")
    await server.one.click(lobby, label="Join")
    await server.one.click(lobby, label="Start")
    server.env.inject_error("GET", "/channels/*/messages", status=403, code=50001, times=None)
    for _ in range(4):
        await server.env.advance_time(21)
    assert (server.lives(), len(attempts(server, "GET"))) == ([2, 2], 2)


async def test_a_fault_of_ours_costs_one_word_of_a_batch(server, monkeypatch, caplog):
    count_word = rankings.count_word

    def typo_for_eagle(db, *args):
        count_word(db, *args)
        db.execute("SELEC 1" if "eagle" in args else "SELECT 1")

    await server.start()
    monkeypatch.setattr(rankings, "count_word", typo_for_eagle)
    sent = [server.put(word) for word in ("apple", "eagle", "egg")]
    await server.env.settle()
    assert ([server.marks(each) for each in sent], server.words()) == ([TICK, "", TICK], ["apple", "egg"])
    assert "Dropped a word" in caplog.text
    caplog.clear()


async def test_a_sweep_that_meets_a_locked_database_logs_one_line(settings, monkeypatch, caplog):
    monkeypatch.setattr(database, "LOCK_WAIT", 0.05)
    async with simulated(settings) as server:
        with closing(sqlite3.connect(settings.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            server.dispatch("ready")
            await server.env.settle()
    (logged,) = (each for each in caplog.records if "database is locked" in each.getMessage())
    assert (logged.levelname, logged.exc_info) == ("WARNING", None)
