"""A chain in a real channel: chat, names, strangers and slow phones."""

from pathlib import Path

import pytest

from tests.support.simulated import CROSS, STOPWATCH, TICK, bold, refusal, simulated, text_of

EVENING = Path(__file__).parent.parent / "fixtures" / "evening.txt"


@pytest.fixture
async def chain(server):
    """Member one has played apple."""
    await server.start()
    await server.play("apple")
    server.opener = server.last_said
    return server


async def test_an_evening_of_150_messages_ends_one_game_and_a_moderator_undoes_that(server):
    await server.start()
    script = [line.split(maxsplit=3) for line in EVENING.read_text().splitlines() if not line.startswith("#")]
    people = {name: server.member(name) for name in {line[1] for line in script}}
    assert len(script) == 150
    restored = 0
    for pause, name, mark, text in script:
        options = {}
        if text.startswith("[picture] "):
            text, options = text.removeprefix("[picture] "), {"attachments": [("cat.png", b"picture")]}
        elif text.startswith("[old reply] "):
            text, options = text.removeprefix("[old reply] "), {"reply_to": server.channel.history()[1]}
        assert await server.say(text, people[name], int(pause), **options) == mark.strip("-"), text
        if ("mistake", None) in server.endings():
            await server.mod.click(server.channel.last_message, label="Restore (moderators)")
            restored += 1
    assert len(server.words()) == sum(line[2] == TICK for line in script)
    assert restored == 1
    assert len(server.notices) <= 9


async def test_talk_gets_no_request_at_all(chain):
    before = len(chain.env.http_requests)
    for text in "hello thanks oops ha lmaoo Hiii! wait same what".split():
        await chain.say(text)
    assert len(chain.env.http_requests) == before


async def test_a_caption_or_a_reply_elsewhere_counts_only_if_it_is_valid(chain):
    await chain.play("egg")
    picture = {"attachments": [("cat.png", b"picture")]}
    assert await chain.say("mango", reply_to=chain.opener) == ""
    assert await chain.say("mango", **picture) == ""
    assert await chain.say("goat", reply_to=chain.opener) == TICK
    assert await chain.say("tiger", **picture) == TICK
    assert await chain.say("mango", reply_to=chain.last_said) == CROSS


async def test_a_reply_to_the_latest_notice_is_a_move_and_to_an_older_one_is_not(chain):
    await chain.say("Egypt")
    older = chain.channel.last_message
    await chain.say("Europe")
    latest = chain.channel.last_message
    assert await chain.say("mango", reply_to=older) == ""
    assert await chain.say("mango", reply_to=latest) == CROSS


async def test_a_move_may_be_followed_by_laughter(chain):
    assert [await chain.say(text) for text in ("ear", "rabbit lol", "mango lol", "toad")] == [
        TICK,
        TICK,
        "",
        TICK,
    ]


async def test_a_stranger_breaks_nothing_and_is_told_the_letter(chain):
    assert [await chain.say(word, chain.two) for word in ("zebra", "apple", "eeeek", "ezzq")] == [
        CROSS,
        CROSS,
        "",
        CROSS,
    ]
    line, offer = chain.notices
    assert (bold(line)[-1], bold(offer), chain.endings()) == ("E", ["E"], [])
    assert "no stats yet" in refusal(await chain.slash("shiritori stats", chain.two))
    await chain.play("egg", chain.two)
    await chain.say("zebra", chain.two)
    assert chain.endings() == [("mistake", None)]


async def test_only_the_member_is_judged_in_their_own_versus_game(server):
    await server.slash("shiritori settings", members_start=True)
    await server.slash("shiritori start", server.one, mode="versus")
    assert await server.say("cats", server.two) == ""
    await server.restart()
    assert [await server.say("cats", who) for who in (server.two, server.one)] == ["", TICK]
    assert await server.say("wow", server.two) == ""
    assert "not your turn" in refusal(await server.slash("shiritori hint", server.two))


async def test_two_opening_words_race(chain):
    assert await chain.say("banana", chain.two, pause=1) == STOPWATCH
    assert chain.notices == []


async def test_a_name_is_refused_at_no_cost_until_names_count(chain):
    await chain.play("eon")
    assert await chain.say("Norway") == CROSS
    assert (chain.endings(), chain.tally(chain.one, "mistakes")) == ([], (0,))
    assert "`names:true`" in await chain.ask("check", word="norway")
    await chain.slash("shiritori settings", names=True, now=True)
    await chain.play("Norway")
    assert bold(await chain.ask("shiritori status"))[1:3] == ["Norway", "Y"]


@pytest.mark.parametrize("mode", ["classic", "endless"])
async def test_blocking_a_letters_last_word_makes_it_fall_back(small_list, mode):
    async with simulated(small_list("box xi oak kit")) as server:
        await server.start(mode=mode)
        await server.play("box")
        await server.slash("words block", word="xi")
        assert bold(server.notices[-1])[-1] == "O"
        await server.play("oak")


async def test_a_letter_that_a_new_word_list_lacks_falls_back(small_list):
    async with simulated(small_list("box xi oak kit")) as server:
        await server.start()
        await server.play("box")
        small_list("box oak kit")
        await server.restart()
        await server.play("oak")


async def test_a_hint_is_paid_for_once_and_only_when_it_can_be_used(server):
    await server.start(take_turns=True)
    await server.play("quiz", server.two)
    await server.play("zebra")
    assert "not your turn" in refusal(await server.slash("shiritori hint", server.one))
    first, again = [await server.ask("shiritori hint", server.two) for _ in range(2)]
    assert first.splitlines()[0] == again.splitlines()[0]
    assert server.tally(server.two, "points") == (22 - 5,)


async def test_a_hint_takes_no_more_points_than_its_player_has(server):
    await server.start()
    await server.play("tent")
    assert "cost you 4 points" in await server.ask("shiritori hint", server.one)
    assert "This hint was free" in await server.ask("shiritori hint", server.two)
    assert server.sql("SELECT DISTINCT points FROM tallies") == [(0,)]


async def test_chat_that_was_seen_live_is_not_reported_as_skipped(chain):
    for _ in range(1100):
        chain.put("just chat")
    await chain.env.settle()
    await chain.restart()
    assert chain.notices == []


async def test_stop_and_reset_give_the_last_chains_figures(server):
    await server.start()
    await server.play("tat tent test that tilt tint toast toot tort tout")
    assert (await server.slash("shiritori reset")).response.attachments[0].filename == "recap.png"
    await server.play("apple egg")
    await server.say("zoo")
    assert "The chain had 2 words" in text_of(await server.slash("shiritori stop"))
