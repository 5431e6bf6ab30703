"""Second tries, and who can end a long chain."""

import pytest

from cogs.delivery.clock import DAY
from tests.support.simulated import CROSS, PENCIL, TICK

TEN = "apple egg goat tiger rabbit tent table eagle elbow wheat"


@pytest.mark.parametrize("typed", ["tabel", "Tabl", "tomorow", "rtain", "tommorow", "toomuch"])
async def test_a_misspelling_costs_nothing(server, typed):
    await server.start()
    await server.play("goat")
    assert await server.say(typed) == PENCIL
    assert (await server.say("table"), server.tally(server.one, "mistakes, streak")) == (TICK, (0, 2))


@pytest.mark.parametrize(
    ("chain", "typed"),
    [
        ("tiger", "rar"),
        ("lemon", "nxqzt"),
        ("zebra azimuth hertz", "zebrq"),
        ("goat", "tzbxe"),
        ("hertz", "zymurgi"),
    ],
    ids=["short", "nonsense", "a used word", "two slips in five letters", "an unfamiliar word"],
)
async def test_anything_else_still_ends_a_classic_game(server, chain, typed):
    await server.start()
    await server.play(chain)
    assert (await server.say(typed), server.endings()) == (CROSS, [("mistake", None)])


async def test_every_typo_gets_its_pencil_and_each_player_one_line_even_in_a_later_chain(server):
    await server.start()
    await server.play("goat")
    assert [await server.say("tabel"), await server.say("tiegr", server.two)] == [PENCIL, PENCIL]
    await server.restart()
    await server.ask("shiritori reset")
    await server.play("goat")
    assert [await server.say("tabel", who) for who in (server.one, server.two)] == [PENCIL, PENCIL]
    assert (len(server.notices), server.endings()) == (2, [("reset", None)])


async def test_a_partys_clock_runs_on(server):
    lobby = await server.start(mode="party")
    for label in ("Join", "Start"):
        await server.one.click(lobby, label=label)
    await server.play("goat", server.mod)
    deadline = server.live("deadline")
    assert await server.say("tabel", pause=5) == PENCIL
    assert (server.live("deadline"), server.lives()) == (deadline, [3, 3])


async def test_a_long_word_has_one_in_a_language_with_no_list_of_familiar_words(server, add_language):
    add_language("fr")
    await server.start(language="fr")
    await server.play("chat")
    assert await server.say("télévission") == PENCIL


async def test_a_verdict_that_cannot_be_a_reaction_is_said_once(server):
    await server.start()
    await server.play("goat")
    server.bot_may(add_reactions=False)
    await server.say("tabel")
    assert [each[:2] for each in server.notices] == [PENCIL]


async def long_chain(server, who):
    """Ten words, of which the last `who` has three."""
    await server.play(" ".join(TEN.split()[:7]), server.mod)
    await server.play(" ".join(TEN.split()[7:]), who)


async def test_it_takes_three_words_to_end_a_long_chain(server):
    await server.start()
    await server.play(TEN, server.mod)
    for word in ("toast", "trout", "treat"):
        assert server.endings() == []
        await server.play(word)
        assert await server.say("tiger") == CROSS
    assert server.endings() == [("mistake", None)]
    assert ["The chain goes on" in each for each in server.notices if CROSS in each] == [True, True, False]


async def test_a_member_ends_one_long_chain_a_day_even_if_it_is_restored(server):
    await server.start()
    await long_chain(server, server.one)
    await server.say("tiger")
    await server.ask("shiritori restore")
    assert (await server.say("tiger"), len(server.words())) == (CROSS, 10)
    assert await server.say("tiger", pause=DAY) == CROSS
    assert server.words() == []
    assert (await server.ask("manage log")).count("one ended a 10-word chain") == 2


async def test_a_short_chain_uses_up_no_ones_day(server):
    await server.start()
    await server.play("goat")
    await server.say("zebra")
    await long_chain(server, server.one)
    await server.say("tiger")
    assert len(server.endings()) == 2


async def test_a_members_own_game_is_theirs_to_lose(server):
    await server.ask("shiritori settings", members_start=True)
    await server.ask("shiritori start", server.one, mode="versus", opponent="hard")
    await server.play("goat")
    server.sql("UPDATE games SET length = 10, needed = 'q'")
    await server.say("apple")
    assert server.endings() == [("mistake", 0)]


@pytest.mark.parametrize("typed", ["tabel", "zebra"])
async def test_a_strict_game_has_neither(server, typed):
    await server.start(strict=True)
    await server.play(TEN, server.mod)
    await server.play("toast")
    assert (await server.say(typed), server.endings()) == (CROSS, [("mistake", None)])


async def test_chat_that_is_one_slip_from_a_move_uses_up_no_second_try(server):
    await server.start()
    await server.play("calf")
    assert (await server.say("yall"), server.notices) == (PENCIL, [])
    assert (await server.say("frmo"), server.endings()) == (PENCIL, [])


async def test_why_the_chain_stands_is_said_once_for_a_link(server):
    await server.start()
    await server.play(TEN, server.mod)
    await server.play("toast")
    assert [await server.say("tiger") for _ in range(3)] == [CROSS] * 3
    assert [CROSS in each for each in server.notices] == [True, False]  # the second is the offer of help


async def test_the_guard_begins_at_five_words(server):
    await server.start()
    for words, endings in (("tent tug goat", 1), ("eat tent tug goat", 1)):
        await server.play(words, server.mod)
        await server.play("toast")
        assert (await server.say("tent"), len(server.endings())) == (CROSS, endings)
