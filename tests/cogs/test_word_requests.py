"""Asking for a word."""

import pytest

from tests.support.simulated import APPEAL, TICK, labels, private, refusal, text_of

ASK = "Ask to allow the word"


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
    assert "said no" in refusal(await ask_for(server, "blorp", server.three))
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
    assert "blocked you" in refusal(await ask_for(server, "blorp"))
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


async def news(server, who):
    """The private messages that follow the answer to someone's next command."""
    result = await server.slash("help", who)
    assert all(each.ephemeral for each in result.followups)
    return result.followups


async def answer(server, label):
    return await server.mod.click((await server.slash("words list")).response, label=label)


@pytest.mark.parametrize(
    ("ruling", "told"),
    [
        ("Allow blorp", "a moderator allowed it"),
        ("Refuse blorp", "don't allow it"),
        ("words allow", "a moderator allowed it"),
        ("words block", "don't allow it"),
    ],
)
async def test_each_member_who_asked_is_told_the_answer_once_and_in_private(server, ruling, told):
    for who in (server.one, server.two):
        await ask_for(server, "blorp", who)
    assert await news(server, server.one) == []
    await (server.ask(ruling, word="blorp") if ruling.startswith("words") else answer(server, ruling))
    await server.restart()
    for who in (server.one, server.two):
        (message,) = await news(server, who)
        assert "**blorp**" in message.content and told in message.content
    assert [await news(server, who) for who in (server.one, server.three, server.mod)] == [[], [], []]
    assert server.notices == []


async def test_a_word_that_is_allowed_and_then_blocked_is_not_said_to_count(server):
    await ask_for(server, "blorp")
    await answer(server, "Allow blorp")
    await server.ask("words block", word="blorp")
    assert "don't allow it" in (await news(server, server.one))[0].content


async def test_a_moderator_hears_of_a_new_request_and_again_after_a_day(server):
    await ask_for(server, "blorp")
    (reminder,) = await news(server, server.mod)
    assert "1 word" in reminder.content and await news(server, server.mod) == []
    await ask_for(server, "blorpy")
    assert "2 words" in (await news(server, server.mod))[0].content
    server.backend.advance_clock(25 * 3600)
    (reminder,) = await news(server, server.mod)
    assert "asks for **blorp**" in text_of(await server.mod.click(reminder, label="See requests"))
    assert server.notices == []


async def test_forget_me_takes_an_answer_that_was_not_told(server):
    await ask_for(server, "blorp")
    question = (await server.slash("forget-me", server.one)).response
    await answer(server, "Refuse blorp")
    assert server.sql("SELECT user_id FROM word_answers") == [(server.one.id,)]
    result = await server.one.click(question, label="Forget me")
    assert (result.followups, server.sql("SELECT * FROM word_answers")) == ([], [])


@pytest.fixture
async def ended(server):
    """A chain that an unlisted word has ended, which its player has then asked for."""
    await server.start()
    await server.play("goat")
    await server.say("Txqzt")
    await server.one.click(server.channel.last_message, label=ASK)
    return server


@pytest.mark.parametrize("by_command", [False, True])
async def test_allowing_a_word_offers_back_the_chain_that_it_ended(ended, by_command):
    result = await (ended.slash("words allow", word="txqzt") if by_command else answer(ended, "Allow txqzt"))
    assert "ended a chain of 1 word" in private(result)
    await ended.mod.click(result.followups[-1], label="Restore the chain")
    assert ended.words() == ["goat", "txqzt"]
    assert (await ended.slash("words allow", word="txqzt")).followups == []


async def test_from_another_channel_the_offer_links_to_the_ending(ended):
    home, said, ended.channel = ended.channel, ended.last_said, ended.guild.create_text_channel("mods")
    offer = (await answer(ended, "Allow txqzt")).followups[-1]
    assert APPEAL in offer.content and APPEAL in labels(home.last_message)
    assert offer.components[0]["components"][0]["url"].endswith(f"/{home.id}/{said.id}")


async def test_nothing_is_offered_for_another_word_a_refusal_or_a_stopped_game(ended):
    assert (await answer(ended, "Refuse txqzt")).followups == []
    assert (await ended.slash("words allow", word="blorp")).followups == []
    await ended.ask("shiritori stop")
    assert (await ended.slash("words allow", word="txqzt")).followups == []
