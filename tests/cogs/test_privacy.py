"""What is stored, and how it goes."""

import sqlite3
from contextlib import closing

import pytest

from core.store import erasure
from core.store.rankings import DAY
from harness.loopback.stage import until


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
    assert "**egg** +5 · a former member" in await server.ask("shiritori chain", server.one)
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
        if job.__name__ == "piece":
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
    await (
        forget(server, server.one) if how == "forget" else server.slash("shiritori bar", member=server.one)
    )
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
        await server.slash("shiritori bar", member=server.one)
    assert server.sql("SELECT outcome, winner FROM games") == [("stopped", None)]
    assert "has left the game" in server.notices[-1]
    assert not (await server.slash("shiritori start", server.two, mode="versus")).ephemeral
