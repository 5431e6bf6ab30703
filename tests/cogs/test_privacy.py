"""What is stored, and how it goes."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from cogs import cleanup
from cogs.delivery.clock import DAY
from core.rules.stars import WIN
from core.servers.threads import MOST_IN_A_DAY
from core.store import guilds, stars, traces
from core.store.shiritori import erasure
from harness.loopback.stage import until
from tests.support.simulated import refusal, simulated
from tests.support.table import WORDS, Table


def dump(server):
    with closing(sqlite3.connect(server.settings.database)) as db:
        return "\n".join(db.iterdump())


async def test_chat_is_never_stored(server):
    await server.start()
    await server.play("apple")
    await server.say("meet me at the docks")
    await server.say("zzxq")
    assert not any(text in dump(server) for text in ("docks", "zzxq"))


async def test_forget_me_removes_the_id_everywhere_and_keeps_the_chain(server):
    await server.start()
    await server.play("apple")
    await server.play("egg", server.mod)
    await server.slash("board new")
    await server.slash("board play", move="8G JOG")
    games = server.channel
    server.channel = server.guild.create_text_channel("party")
    lobby = await server.start(mode="party")
    await server.one.click(lobby, label="Join")
    await server.one.click(lobby, label="Start")
    asked = await server.slash("forget-me")
    assert str(server.mod.id) in dump(server)
    await server.mod.click(asked.response, label="Forget me")
    assert str(server.mod.id) not in dump(server)
    server.channel = games
    assert "**egg** +5 · Former Member" in await server.ask("shiritori chain", server.one)
    await server.play("goat")


async def test_a_servers_data_goes_thirty_days_after_removal(server):
    await server.start()
    await server.play("apple")
    await server.slash("words allow", word="zorblax")
    await server.slash("board new")
    await server.slash("match start", opponent="easy")
    server.backend.remove_guild(server.guild.id)
    await server.env.settle()
    server.backend.advance_clock(29 * DAY)
    await server.env.advance_time(3600)
    assert "apple" in dump(server)
    server.backend.advance_clock(DAY)
    await server.env.advance_time(3600)
    assert not any(
        text in dump(server) for text in ("apple", "zorblax", str(server.guild.id), str(server.channel.id))
    )


async def forget(server, who):
    await who.click((await server.slash("forget-me", who)).response, label="Forget me")


async def test_forget_me_leaves_none_of_their_message_ids(server):
    await server.start()
    sent = [await server.one.send(server.channel, text) for text in ("apple", "egg", "hello")]
    await forget(server, server.one)
    assert [each.content for each in sent if str(each.id) in dump(server)] == []
    await server.restart()
    assert await server.say("goat", server.two, pause=0) == "✅"
    assert server.notices == []


async def test_forgetting_goes_in_pieces_and_takes_a_word_typed_meanwhile(server, monkeypatch):
    await server.start()
    await server.play("tat tent test that tilt tint toast")
    monkeypatch.setattr(erasure, "PIECE", 2)
    write, pieces = server.bot.db.write, []

    async def typing_after_the_first_piece(job, *args):
        result = await write(job, *args)
        if job.__name__ == "forget_some":
            pieces.append(result)
            if len(pieces) == 1:
                server.put("toot")
                await until(lambda: "toot" in server.words())
        return result

    monkeypatch.setattr(server.bot.db, "write", typing_after_the_first_piece)
    await forget(server, server.one)
    assert (len(pieces), len(server.words())) == (5, 8)
    assert str(server.one.id) not in dump(server)


@pytest.mark.parametrize("how", ["forget", "bar"])
async def test_a_player_can_leave_a_party_that_has_lost_its_dictionary(server, add_language, how):
    add_language("fr")
    await server.slash("locale", name="en")
    lobby = await server.start(mode="party", language="fr", opponent="easy")
    await server.one.click(lobby, label="Join")
    await server.one.click(lobby, label="Start")
    await server.play("chat", server.mod)
    (server.settings.languages_dir / "fr.marisa").unlink()
    await server.restart()
    await (forget(server, server.one) if how == "forget" else server.slash("manage bar", member=server.one))
    assert f"{server.mod.mention} ❤️❤️❤️ Your turn" in server.notices[-1]


async def test_forgetting_reaches_a_server_on_another_process(server, monkeypatch):
    prize = server.guild.create_role("Prize")
    holder = server.member("holder", roles=[prize])
    lobby = await server.start(mode="party")
    for player in (holder, server.one):
        await player.click(lobby, label="Join")
    await server.mod.click(lobby, label="Start")
    await server.play("apple", server.mod)
    server.sql("INSERT INTO award_roles VALUES (?, 'leader', ?, 1, ?)", server.guild.id, prize.id, holder.id)
    monkeypatch.setattr(server.bot.outbox, "_serves", lambda guild_id: False)
    monkeypatch.setattr(server.bot, "get_guild", lambda guild_id: None)
    await forget(server, holder)
    assert f"{server.one.mention} ❤️❤️❤️ Your turn" in server.notices[-1]
    assert prize.id not in server.backend.get_member(server.guild.id, holder.id).role_ids


@pytest.mark.parametrize("how", ["forgotten", "barred"])
async def test_a_members_own_game_ends_when_they_go(server, how):
    await server.slash("shiritori settings", members_start=True)
    await server.slash("shiritori start", server.one, mode="versus")
    await server.play("apple")
    if how == "forgotten":
        await server.one.click((await server.slash("forget-me", server.one)).response, label="Forget me")
    else:
        await server.slash("manage bar", member=server.one)
    assert server.sql("SELECT outcome, winner FROM games") == [("stopped", None)]
    assert "has left the game" in server.notices[-1]
    assert not (await server.slash("shiritori start", server.two, mode="versus")).ephemeral


def files_with(server, user_id):
    """The bot's files that hold an id, as a number or in text. Closing one here would drop the bot's locks on it."""
    search = "import sys, pathlib; n = int(sys.argv[1]); print(*(p.name for p in pathlib.Path(sys.argv[2]).rglob('*')"
    search += " if p.is_file() and any(f in p.read_bytes() for f in (n.to_bytes(8, 'big'), b'%d' % n))))"
    found = subprocess.check_output(
        [sys.executable, "-c", search, str(user_id), server.settings.data_dir], text=True
    )
    return found.split()


async def test_once_it_says_done_no_file_has_the_id(small_list):
    async with simulated(small_list(WORDS)) as server:
        await server.slash("setup", server.mod, preset="relaxed")
        await server.play("cat")
        await server.play("to", server.two)
        await server.one.click(
            (await server.slash("check", server.one, word="zorb")).response, label="Ask to allow the word"
        )
        await server.slash("board new", server.one)
        await server.slash("board play", server.one, move="8G DOG")
        await server.slash("play", server.one, game="versus")
        server.channel = server.guild.create_text_channel("tiles")
        await Table(server).start_for_two()
        server.channel = server.guild.create_text_channel("lobby")
        lobby = (await server.slash("match start", server.two)).response
        for label in ("Join", "Allow hints"):
            await server.one.click(lobby, label=label)
        assert files_with(server, server.one.id)
        await forget(server, server.one)
        assert files_with(server, server.one.id) == []
        assert files_with(server, server.two.id)


async def test_a_copy_that_a_split_page_left_behind_goes_too(server, monkeypatch):
    def months_of_play(db):
        guilds.add_guild(db, 1)
        for day in range(1, 101):
            for user_id in chance.choices(members, k=len(members)):
                stars.give(db, stars.MemberDay(1, day, user_id), WIN)

    async def vacuums_to_clear(user_id):
        before = len(vacuums)
        await server.bot.db.write(stars.forget_member, user_id)
        assert await traces.clear(server.bot.db, user_id)
        return len(vacuums) - before

    chance, vacuums, vacuum = random.Random(1), [], traces.vacuum
    monkeypatch.setattr(traces, "vacuum", lambda db: vacuums.append(db) or vacuum(db))
    members = [chance.randrange(2**59, 2**60) for _ in range(300)]
    await server.bot.db.write(months_of_play)
    for forgotten, user_id in enumerate(members, 1):
        if await vacuums_to_clear(user_id):
            assert [files_with(server, each) for each in members[:forgotten][-10:]] == [[]] * min(
                forgotten, 10
            )
            return
    pytest.fail("no page had a stale copy, so nothing was tested")


async def test_it_does_not_say_done_while_a_reader_keeps_the_wal(server, monkeypatch):
    monkeypatch.setattr(cleanup, "CLEARING_TRIES", 1)
    await server.start()
    await server.play("apple")
    with closing(sqlite3.connect(server.settings.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM games").fetchall()
        asked = await server.slash("forget-me", server.one)
        assert "again later" in refusal(await server.one.click(asked.response, label="Forget me"))
    await forget(server, server.one)
    assert files_with(server, server.one.id) == []


async def test_an_upgrades_copy_goes_after_a_week(server):
    copy, own = (server.settings.data_dir / name for name in ("wordplay.format-22.backup", "mine.backup"))
    for path in (copy, own):
        path.touch()
        os.utime(path, (server.now + 365 * DAY,) * 2)  # as under a clock that was ahead
    await server.env.advance_time(7 * DAY)
    assert copy.exists()
    await server.env.advance_time(2 * 3600)
    assert (copy.exists(), own.exists()) == (False, True)


async def test_forgetting_does_not_reset_the_days_threads(server):
    await server.slash("setup", preset="classic")
    await server.slash("manage daily", post=False)
    for _ in range(MOST_IN_A_DAY):
        await server.ask("play", server.one, game="versus")
        await forget(server, server.one)
        await server.env.advance_time(60)
    assert "threads in one day" in refusal(await server.slash("play", server.one, game="versus"))
    await server.ask("play", server.two, game="versus")
    await server.env.advance_time(DAY + 3600)
    assert server.sql("SELECT * FROM holdovers") == []
    await server.ask("play", server.one, game="versus")


async def test_forgetting_gives_no_second_ending_and_costs_a_newcomer_nothing(server):
    async def repeats_after(words, who):
        await server.play(words, who)
        await server.say(words.split()[0], who)
        return len(server.endings())

    await server.start()
    assert await repeats_after("tat tent test that tilt", server.one) == 1
    await forget(server, server.one)
    assert await repeats_after("tat tent test that tilt", server.one) == 1
    assert await repeats_after("tint toast toot", server.two) == 2


async def test_game_threads_follow_their_channels_switches_unless_given_their_own(server):
    home = server.channel
    await server.slash("setup", preset="classic")
    await server.slash("play", server.one, game="versus")
    await server.slash("shiritori settings", members_start=False, hints=False)
    (server.channel,) = home.threads
    await server.play("apple")
    assert "Hints are off" in refusal(await server.slash("shiritori hint", server.one))
    await server.say("apple")
    assert "moderators" in refusal(await server.one.click(server.channel.last_message, label="Rematch"))
    assert "moderators" in refusal(await server.slash("shiritori start", server.one, mode="versus"))
    await server.slash("shiritori settings", members_start=True)
    await server.ask("shiritori start", server.one, mode="versus")


async def test_a_mention_inside_a_typed_name_is_that_member_and_goes_with_them(server):
    await server.ask("board new", server.one)
    for name in (f"our {server.two.mention}", "Ann"):
        await server.ask("board pass", server.one, player=name)
    assert server.sql("SELECT player FROM board_turns") == [(server.two.mention,), ("Ann",)]
    server.sql("UPDATE board_turns SET player = ? WHERE player = 'Ann'", f"{server.two.mention}.")
    await forget(server, server.two)
    assert files_with(server, server.two.id) == []


async def test_lifting_a_forgotten_members_bar_does_not_name_them_again(server):
    for who in (server.one, server.two):
        await server.ask("manage bar", member=who)
    await forget(server, server.one)
    for who in (server.one, server.two):
        await server.ask("manage unbar", member=who)
    assert server.sql("SELECT target_id FROM moderator_actions") == [(None,), (server.two.id,)] * 2
    assert "let Former Member play again" in await server.ask("manage log")


async def test_a_players_name_leaves_memory_within_eight_days_or_when_they_are_forgotten(server):
    def remembered():
        return {name.shown for name, _ in server.bot.names._players.values()}

    await server.start()
    await server.play("apple")
    await server.play("egg", server.two)
    await forget(server, server.one)
    assert remembered() == {"mod", "two"}
    server.backend.advance_clock(8 * DAY - 3600)
    await server.env.advance_time(3600)
    assert remembered() == set()
