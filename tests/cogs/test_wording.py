"""The sentences that players read most. Other tests look at what was stored, or name a refusal's cause."""

from tests.support.simulated import APPEAL, private, simulated, text_of
from tests.support.table import Table


async def notice_for(server, word, who=None):
    await server.say(word, who)
    return server.notices[-1]


async def test_a_classic_chain(server):
    opening = (await server.start()).content
    assert "apple → egg → goat" in opening and "also called Shiritori" in opening
    assert "Type any word" in opening and "only repeating a word ends the chain" in opening
    await server.play("apple eon")
    assert "12 points" in await server.ask("shiritori stats", server.one)
    assert "12 points" in await server.ask("shiritori leaderboard", by="points")
    assert "2 words, and the last is **eon**. Start the next word with **N**" in await server.ask(
        "shiritori status"
    )
    assert "does not start with **N**. No penalty, because you're new" in await notice_for(
        server, "zebra", server.two
    )
    assert "Need help? Start the next word with **N**.\n-# Hint: a clue" in await notice_for(
        server, "mango", server.two
    )
    ending = await notice_for(server, "zoo")
    assert "Game over" in ending and "The chain had 2 words, worth 12 points.\n" in ending
    await server.play("ban")
    assert "names do not count in this game. No penalty" in await notice_for(server, "Norway")
    assert "1 word, worth 5 points. Channel record: 2 words." in await notice_for(server, "zoo")


async def test_appeals_and_restoring(server):
    await server.start()
    await server.play("apple egg")
    assert "A typo? Try again" in await notice_for(server, "goatt")
    assert "Did you mean **gob**" in await notice_for(server, "gbo")
    ending = server.channel.last_message
    await server.play("cat tiger")
    answer = text_of(await server.mod.click(ending, label=APPEAL))
    assert "The chain is back" in answer and "replaces a chain of 2 words" in answer
    assert "3 words against 2" in private(await server.slash("shiritori restore"))
    stats = await server.ask("shiritori stats", server.one)
    assert "Accuracy: 100.0% (0 mistakes)" in stats and "Streak: 5 words" in stats and "0 wins" in stats
    await server.say("oxqzt")
    ending = server.channel.last_message
    await server.play("tat tent test that tilt tint")
    assert "is longer" in private(await server.mod.click(ending, label=APPEAL))


async def test_a_word_that_was_deleted_and_words_that_were_missed(server):
    await server.start()
    await server.play("apple")
    await server.one.delete(server.last_said)
    await server.env.advance_time(4)
    assert server.notices == [
        "The last word was edited or deleted, but it still counts: **apple**. Start the next word with **E**."
    ]
    for word in ("egg", "zebra", "goat"):
        server.put(word, heard=False)
    await server.restart()
    assert "2 words joined the chain. 1 word didn't count" in server.notices[-1]


async def test_twists(server):
    await server.start(mode="endless", reuse_after=2, min_length=3)
    await server.play("tent test")
    assert (
        await notice_for(server, "tent")
        == "❌ **tent** was already played in the last 2 words. Start the next word with **T**."
    )
    status = await server.ask("shiritori status")
    assert "Endless" in status and "at least 3 letters" in status


async def test_shared_lives(server):
    await server.start(lives=2)
    await server.play("apple")
    assert "1 shared life left" in await notice_for(server, "zoo")
    assert "Shared lives left: 1" in await server.ask("shiritori status")


async def test_letters_that_run_out(small_list):
    async with simulated(small_list("cab box xi oak kit")) as server:
        await server.start()
        await server.play("box")
        await server.slash("words block", word="xi")
        assert server.notices[-1].endswith("the last letter. Use **O**.")
        await server.play("oak kit")
        assert f"No words start with **T** any more. {server.one.mention} wins" in server.notices[-1]
        await server.slash("shiritori settings", mode="endless", now=True)
        assert "No word can follow **kit**, so it can't be the first word." in await notice_for(server, "kit")
        await server.play("cab")
        assert await notice_for(server, "box") == "No words start with **X** any more. Use **O**."


async def test_versus(server):
    await server.slash("shiritori settings", members_start=True)
    assert "You win if I can't" in await server.ask("shiritori start", server.one, mode="versus")
    notice, answer = await notice_for(server, "cats"), server.words()[-1]
    assert notice.startswith(f"I play **{answer}**. Start the next word with **{answer[-1].upper()}**.")
    await server.env.advance_time(16 * 60)
    assert "closed this game" in server.notices[-1]


async def test_a_party(server):
    lobby = await server.start(mode="party", party_lives=1)
    assert "Press Start" in lobby.content
    await server.one.click(lobby, label="Join")
    await server.one.click(lobby, label="Start")
    assert f"{server.mod.mention} ❤️ Your turn" in server.notices[-1]
    await server.env.advance_time(21)
    assert f"{server.mod.mention} ran out of time" in server.notices[-1]
    assert f"{server.one.mention} wins" in server.notices[-1]


async def test_a_match(small_list):
    async with simulated(small_list("cat cats")) as server:
        first, second = await Table(server).start_for_two(turn_time="1m")
        assert "Your tiles: **A C S T X Y Z**" in await server.ask("match rack", first)
        await server.slash("match play", first, move="8G CAT")
        assert f"{first.name} plays **8G CAT** for **10 points**." in server.notices[-1]
        await server.env.advance_time(70)
        assert f"{second.name} ran out of time, and is out" in server.notices[-1]
        assert f"{first.name} wins" in server.notices[-1]
        assert "invites you" in text_of(await first.click(server.channel.last_message, label="Rematch"))
        await second.click(server.channel.last_message, label="Accept")
        await server.slash("manage end-match")
        assert "no result" in server.notices[-1]
