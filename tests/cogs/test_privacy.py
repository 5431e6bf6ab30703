"""What is stored, and how it goes."""

import sqlite3
from contextlib import closing

from core.store.rankings import DAY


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
