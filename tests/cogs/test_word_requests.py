"""Asking for a word."""

import pytest

from tests.support.simulated import TICK, private, refusal

ASK = "Ask for this word"


async def ask_for(server, word, who=None):
    who = who or server.one
    return await who.click((await server.slash("check", who, word=word)).response, label=ASK)


def requests(server):
    return server.sql("SELECT word, user_id FROM word_requests")


@pytest.mark.parametrize("typed", ["Tabl", "Txqzt"], ids=["a second try", "an ending"])
async def test_a_word_is_asked_for_and_allowed_with_a_tap_each(server, typed):
    await server.start()
    await server.play("goat")
    await server.say(typed)
    notice, word = server.channel.last_message, typed.lower()
    private(await server.one.click(notice, label=ASK))
    assert "already" in refusal(await server.one.click(notice, label=ASK))
    assert word not in await server.ask("words list", server.one)
    await server.mod.click((await server.slash("words list")).response, label=f"Allow {word}")
    assert (requests(server), await server.say(word)) == ([], TICK)
    assert "counts here now" in refusal(await server.two.click(notice, label=ASK))


async def test_a_refusal_stands_even_against_an_older_list(server):
    for who in (server.one, server.two):
        await ask_for(server, "blorp", who)
    first, second = [(await server.slash("words list")).response for _ in range(2)]
    await server.mod.click(first, label="Refuse blorp")
    await server.mod.click(second, label="Allow blorp")
    assert (requests(server), server.sql("SELECT * FROM server_words")) == ([("blorp", None)], [])
    assert "refused" in refusal(await ask_for(server, "blorp", server.three))
    await server.ask("words allow", word="blorp")
    assert requests(server) == []


async def test_a_member_has_five_requests_and_the_most_wanted_comes_first(server):
    for letter in "abcde":
        private(await ask_for(server, f"blorp{letter}"))
    assert "5 requests" in refusal(await ask_for(server, "blorpf"))
    await ask_for(server, "blorpe", server.two)
    listing = (await server.slash("words list")).response
    assert [row["components"][0]["label"] for row in listing.components] == [
        f"Allow blorp{each}" for each in "eabc"
    ]


async def test_a_bar_and_forget_me_take_a_members_requests(server):
    for who in (server.one, server.two, server.three):
        await ask_for(server, "blorp", who)
    await server.ask("manage bar", member=server.one)
    assert "barred" in refusal(await ask_for(server, "blorp"))
    await server.two.click((await server.slash("forget-me", server.two)).response, label="Forget me")
    assert requests(server) == [("blorp", server.three.id)]


@pytest.mark.parametrize(("verdict", "is_allowed"), [("Allow", True), ("Refuse", False)])
async def test_a_word_that_is_stored_longer_than_a_buttons_id_can_be_answered(server, verdict, is_allowed):
    private(await ask_for(server, "ß" * 64))
    assert requests(server) == [("s" * 128, server.one.id)]
    first, second = [(await server.slash("words list")).response for _ in range(2)]
    for listing in (first, second):
        await server.mod.click(listing, label=f"{verdict} {'s' * 30}")
    assert server.sql("SELECT word FROM server_words") == [("s" * 128,)] * is_allowed
    assert "asks for" not in await server.ask("words list")
