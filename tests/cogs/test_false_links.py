"""An answer to something that only seemed to move the chain, and words that come through a proxy bot."""

import pytest

from tests.support.simulated import CROSS, PENCIL, STOPWATCH, TICK, bold


@pytest.fixture(params=[{}, {"strict": True}], ids=["young", "strict"])
async def chain(server, request):
    """Members one and two each have a word, and I is needed."""
    await server.start(**request.param)
    await server.play("oak", server.two)
    await server.play("kiwi")
    return server


async def is_free_and_told(server, word, letter="I"):
    mark = await server.say(word, server.two)
    return (mark, server.endings(), bold(server.notices[-1])[-1]) == (CROSS, [], letter)


@pytest.mark.parametrize(
    ("seen", "answer"),
    [
        ("ice cream", "mango"),
        ("Isle of Man!", "nest"),
        ("an igloo", "orange"),
        ("iphone", "egg"),
        ("Ingrid", "dog"),
        ("idk", "kite"),
        ("<@123456789012345678> igloo", "orange"),
        ("@ana, igloo", "orange"),
        ("igloo\nthat was a hard one", "orange"),
        ("iguana (the big green lizard)", "ant"),
        ("igloo - a house made of snow", "orange"),
    ],
)
async def test_an_answer_to_what_was_ignored_or_refused_is_free(chain, seen, answer):
    assert await chain.say(seen) != TICK
    assert await is_free_and_told(chain, answer)


async def test_so_is_an_answer_to_that_answer(chain):
    await chain.say("ice cream")
    await chain.say("mango", chain.two)
    assert (await chain.say("orange"), chain.endings()) == (CROSS, [])


async def test_a_forward_a_barred_member_and_another_bot_hand_on_letters_too(chain):
    elsewhere = chain.guild.create_text_channel("general")
    await chain.one.forward(await chain.one.send(elsewhere, "igloo"), chain.channel)
    await chain.ask("manage bar", member=chain.three)
    await chain.say("ink", chain.three)
    await chain.guild.create_webhook(chain.channel).send("iris")
    assert [await chain.say(word) for word in ("orange", "kite", "sun")] == [CROSS] * 3
    assert chain.endings() == []


async def test_a_typo_that_is_edited_into_a_word_hands_on_its_new_letter(server):
    await server.start()
    await server.play("tug", server.two)
    await server.play("goat")
    assert await server.say("tabel") == PENCIL
    await server.one.edit(server.last_said, "table")
    assert await is_free_and_told(server, "egg", "T")


async def test_an_accepted_word_that_is_edited_hands_on_its_new_letter(chain):
    await chain.one.edit(chain.last_said, "koala")
    assert await is_free_and_told(chain, "ant")


async def test_a_phrase_from_while_the_bot_was_away_hands_on_its_letter(chain):
    chain.put("ice cream", heard=False)
    await chain.restart()
    assert await is_free_and_told(chain, "mango")


async def test_a_lost_race_keeps_its_stopwatch_and_hands_on_a_letter(chain):
    await chain.play("ink")
    assert [await chain.say(word, chain.two, pause=1) for word in ("igloo", "iris")] == [STOPWATCH] * 2
    assert await is_free_and_told(chain, "orange", "K")


@pytest.mark.parametrize(
    "said",
    [
        ["sour cream", "mango"],
        ["i would like some cream", "mango"],
        ["ice cream", "ink", "mango"],
        ["ice cream", "zebra"],
    ],
    ids=["it did not link", "a sentence", "a real word has come since", "another letter"],
)
async def test_anything_else_is_still_a_mistake(chain, said):
    for text in said:
        await chain.say(text)
    assert chain.endings() == [("mistake", None)]


async def test_a_false_link_that_is_also_the_real_one_excuses_no_repeat(server):
    await server.start()
    await server.play("tent")
    await server.say("tea pot")
    assert (await server.say("tent"), server.endings()) == (CROSS, [("mistake", None)])


async def test_talk_that_fits_does_not_clear_a_false_link(chain):
    assert [await chain.say(text) for text in ("ice cream", "indeed")] == ["", TICK]
    assert await is_free_and_told(chain, "mango", "D")


async def test_a_phrase_costs_no_write_and_misleads_no_other_server(chain, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(chain.bot.db, "write", None)
        await chain.say("ice cream")
    other = type(chain)(chain.env, chain.settings)
    await chain.env.settle()
    await other.start()
    await other.play("kiwi")
    await other.say("mango")
    assert (other.words(), await chain.say("mango"), chain.words()) == ([], CROSS, ["oak", "kiwi"])


@pytest.mark.parametrize("order", ["delete, post", "post, delete"])
@pytest.mark.parametrize("typed", ["k:igloo", "igloo -k", "-Igloo", "k-igloo"])
async def test_a_word_through_a_proxy_counts_for_its_member(chain, typed, order):
    proxy = chain.guild.create_webhook(chain.channel)
    await chain.say(typed, chain.three)
    for step in order.split(", "):
        if step == "post":
            copy = await proxy.send("igloo", username="Kay")
        else:
            await chain.three.delete(chain.last_said)
    await chain.env.advance_time(5)
    assert (chain.marks(copy), chain.tally(chain.three, "words"), chain.notices) == (TICK, (1,), [])


@pytest.mark.parametrize(
    ("typed", "is_deleted", "wait"), [("k:igloo", False, 0), ("k:iris", True, 0), ("k:igloo", True, 30)]
)
async def test_any_other_webhook_plays_for_no_one(chain, typed, is_deleted, wait):
    await chain.say(typed, chain.three)
    if is_deleted:
        await chain.three.delete(chain.last_said)
    await chain.env.advance_time(wait)
    assert chain.marks(await chain.guild.create_webhook(chain.channel).send("igloo")) == ""


async def test_a_member_who_proxies_everything_has_each_word_judged_once(chain):
    proxy = chain.guild.create_webhook(chain.channel)
    for text in ("try igloo", "igloo"):
        await chain.say(text, pause=2)
        copy = await proxy.send(text)
        await chain.one.delete(chain.last_said)
    await chain.env.advance_time(5)
    assert (chain.words()[-1], chain.marks(copy), chain.notices) == ("igloo", TICK, [])


async def test_a_hyphenated_word_and_its_copy_are_one_move(server):
    await server.start()
    await server.play("box x-ray")
    copy = await server.guild.create_webhook(server.channel).send("x-ray")
    await server.one.delete(server.last_said)
    await server.env.advance_time(5)
    assert (server.marks(copy), server.words()) == (TICK, ["box", "xray"])


async def test_a_proxys_copy_is_not_passed_over_as_chat(chain, monkeypatch):
    monkeypatch.setattr("cogs.shiritori.live.listener.NOTE_CHAT_EVERY", 1)
    await chain.say("k:igloo", chain.three)
    copy = await chain.guild.create_webhook(chain.channel).send("igloo")
    await chain.three.delete(chain.last_said)
    assert chain.marks(copy) == TICK


async def test_in_a_party_a_bystanders_word_hands_on_nothing(server):
    lobby = await server.start(mode="party", turn_seconds=120)
    for label in ("Join", "Start"):
        await server.one.click(lobby, label=label)
    await server.play("goat", server.mod)
    await server.say("tiger", server.two)
    assert (await server.say("rabbit"), server.lives()) == (CROSS, [3, 2])


@pytest.mark.parametrize("ours", [{"flags": 64}, {"type": 6}], ids=["private", "pinned a message"])
async def test_a_message_that_is_ours_only_in_name_is_not_our_latest_notice(server, ours):
    await server.start()
    await server.play("apple")
    await server.say("Egypt")
    notice = server.channel.last_message
    with server.env._bot_scope():
        server.bot.services.inbox.on_raw_message(
            {
                "id": server.backend.snowflake(),
                "channel_id": server.channel.id,
                "author": {"id": server.bot.user.id, "bot": True},
                "content": "",
                "type": 0,
            }
            | ours
        )
    assert await server.say("eggg", reply_to=notice) == PENCIL
