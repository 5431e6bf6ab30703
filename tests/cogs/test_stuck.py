"""Hint and Skip, and when they are offered."""

import pytest

from core.rules.shiritori.skipping import LULL_SECONDS
from core.rules.words import Tier
from tests.support.simulated import CROSS, TICK, labels, private, refusal

LOOPS = "sales seas sides signs sites sizes skills songs sons sorts".split()


def offers(server):
    """The labels under each post that has any."""
    return [labels(post) for post in server.posts if post.components]


@pytest.mark.parametrize("mode", ["classic", "endless"])
async def test_a_thin_letter_is_offered_help_once_and_a_skip_scores_nothing(server, mode):
    await server.start(mode=mode)
    await server.play("crab box")
    offer, points = server.channel.last_message, server.live("points")
    await server.env.advance_time(3 * LULL_SECONDS)
    assert offers(server) == [["Hint", "Skip"]]
    assert "_" in private(await server.two.click(offer, label="Hint"))
    await server.two.click(offer, label="Skip")
    english, word = server.bot.library.english, server.words()[-1]
    assert word[0] == "x" and english.is_familiar(english.lookup(word)[0]) and word in server.notices[-1]
    assert len(english.familiar(word[-1], Tier.COMMON)) > 300
    assert (server.live("points"), server.tally(server.two, "words"), offers(server)) == (points, (0,), [])


async def test_an_answer_to_the_skipped_letter_costs_nothing(server):
    await server.start()
    await server.play("goat")
    await server.ask("shiritori skip", server.two)
    assert not server.words()[-1].endswith("t")
    assert (await server.say("tapir", pause=60), server.endings()) == (CROSS, [])


async def test_there_is_one_skip_in_ten_words(server):
    await server.start()
    assert "nothing to skip" in refusal(await server.slash("shiritori skip"))
    await server.play("goat")
    await server.ask("shiritori skip")
    server.sql("UPDATE games SET needed = 's'")
    for word in LOOPS:
        refusal(await server.slash("shiritori skip"))
        await server.play(word)
    await server.ask("shiritori skip")
    assert len(server.words()) == 13


@pytest.mark.parametrize("options", [{"strict": True}, {"mode": "versus"}])
async def test_other_games_have_no_skips_or_offers(server, options):
    await server.start(**options)
    await server.play("goat" if "mode" in options else "crab box")
    await server.env.advance_time(2 * LULL_SECONDS)
    assert "not strict" in refusal(await server.slash("shiritori skip")) and offers(server) == []


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_chain_that_was_moving_is_offered_help_ten_minutes_after_its_last_word(server, restarts):
    await server.start()
    await server.play("apple egg")
    await server.env.advance_time(LULL_SECONDS / 2)
    await server.play("goat")
    if restarts:
        await server.restart()
    await server.env.advance_time(LULL_SECONDS - 5)
    assert offers(server) == []
    await server.env.advance_time(10)
    assert offers(server) == [["Hint", "Skip"]]
    await server.restart()
    await server.env.advance_time(5 * LULL_SECONDS)
    assert len(server.posts) == 1


async def test_a_slow_chain_is_left_in_peace(server):
    await server.start()
    for word in ("apple", "egg", "goat"):
        await server.play(word)
        await server.env.advance_time(2 * LULL_SECONDS)
    assert server.notices == []


async def test_an_old_offer_and_a_barred_member_change_nothing(server):
    await server.ask("shiritori settings", hints=False)
    await server.start()
    await server.play("box")
    offer = server.channel.last_message
    assert offers(server) == [["Skip"]]
    await server.ask("shiritori bar", member=server.two)
    assert "barred" in refusal(await server.two.click(offer, label="Skip"))
    assert await server.say("xylophone") == TICK
    assert "moved on" in refusal(await server.one.click(offer, label="Skip"))
    assert server.words() == ["box", "xylophone"]


async def test_an_x_is_offered_help_however_recent_the_last_offer(server):
    await server.start()
    await server.play("apple egg")
    await server.env.advance_time(LULL_SECONDS + 5)
    await server.play("gearbox")
    assert offers(server) == [["Hint", "Skip"]] * 2
