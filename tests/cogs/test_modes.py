"""Endless, versus, the twists and a channel's settings."""

import pytest

from tests.support.simulated import CROSS, TICK, bold, private, refusal, simulated, text_of


async def test_endless_goes_on_after_a_mistake_and_lets_words_come_back(server):
    await server.start(mode="endless", reuse_after=2)
    await server.play("tent test")
    assert await server.say("tent") == CROSS
    assert (server.endings(), [bold(notice) for notice in server.notices]) == ([], [["tent", "T"]])
    await server.play("toot tent")


async def test_endless_falls_back_a_letter_and_says_so(small_list):
    async with simulated(small_list("cab box oak kit")) as server:
        await server.start(mode="endless")
        await server.play("cab box")
        assert [bold(notice) for notice in server.notices] == [["X", "O"]]
        await server.play("oak")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_versus_answers_every_word(server, level):
    await server.start(mode="versus", opponent=level)
    await server.play("cats")
    mine, answer = server.words()
    assert answer[0] == mine[-1]
    assert bold(server.notices[0]) == [answer, answer[-1].upper()]


async def test_stumping_the_computer_wins(small_list):
    async with simulated(small_list("cat tzigane")) as server:
        await server.start(mode="versus", opponent="easy")
        await server.play("cat")
        assert (server.endings(), server.tally(server.one, "wins")) == ([("stumped", server.one.id)], (1,))
        assert f"{server.one.mention} wins" in server.notices[-1]
        assert "1 win" in await server.ask("shiritori stats", server.one)


@pytest.mark.parametrize(
    ("twist", "good", "bad", "reason"),
    [
        ({"min_length": 4}, "apple", "egg", "at least 4 letters"),
        ({"link": 2}, "apple lemon", "nest", "does not start with **ON**"),
        ({"banned_letter": "G"}, "apple", "egg", "contains **G**"),
        ({"required_letter": "a"}, "apple", "egg", "has no **A**"),
        ({"take_turns": True}, "apple", "egg", "second word in a row"),
        ({"first_letter": "z"}, "", "apple", "does not start with **Z**"),
    ],
)
@pytest.mark.parametrize("mode", ["classic", "endless"])
async def test_a_twist_is_enforced_and_named(server, mode, twist, good, bad, reason):
    await server.start(mode=mode, **twist)
    await server.play(good)
    assert await server.say(bad) == CROSS
    assert reason in server.notices[-1]


async def test_shared_lives_run_out(server):
    await server.start(lives=2)
    await server.play("apple")
    await server.say("zoo")
    assert server.live("length, lives") == (1, 1)
    await server.say("zoo")
    assert server.endings() == [("mistake", None)]


async def test_a_rising_length_is_announced(server):
    await server.start(rising=True)
    await server.play("tat tent test that tilt tint toast toot tort tout")
    assert server.notices == ["From now on, each word needs at least 4 letters."]
    assert await server.say("tot") == CROSS


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"banned_letter": "e", "required_letter": "E"}, "both banned and required"),
        ({"banned_letter": "e", "first_letter": "e"}, "can't be the banned one"),
        ({"banned_letter": "ab"}, "one letter"),
        ({"required_letter": "ж"}, "Too few words"),
        ({"required_letter": "q", "banned_letter": "u"}, "Too few words"),
        ({"first_letter": "ж"}, "No chain is possible"),
        ({"opponent": "hard"}, "versus, party or bomb"),
        ({"language": "xx"}, "no dictionary"),
    ],
)
async def test_rules_that_cannot_be_played_are_refused(server, options, reason):
    assert reason in refusal(await server.slash("shiritori start", **options))
    saved = text_of(await server.slash("shiritori settings", **options))
    assert (
        "Saved." if options == {"opponent": "hard"} else reason
    ) in saved  # it is a fine default for versus
    assert server.sql("SELECT * FROM games") == []


async def test_settings_are_defaults_that_start_can_override(server):
    assert "moderators" in refusal(await server.slash("shiritori settings", server.one, mode="endless"))
    await server.slash("shiritori settings", mode="endless", min_length=5)
    assert "at least 5 letters" in await server.ask("shiritori settings", server.one)
    await server.start(min_length=3)
    assert server.live("mode, json_extract(rules, '$.min_length')") == ("endless", 3)
    assert "**Word chain**" in await server.ask("shiritori settings", clear=True)


async def test_members_start_only_party_and_versus_and_only_where_allowed(server):
    assert "moderators" in refusal(await server.slash("shiritori start", server.one, mode="versus"))
    await server.slash("shiritori settings", members_start=True)
    assert "a game of your own" in refusal(await server.slash("shiritori start", server.one))
    await server.ask("shiritori start", server.one, mode="versus")
    assert "moderators" in refusal(await server.slash("shiritori stop", server.two))
    await server.env.advance_time(16 * 60)
    assert (server.endings(), len(server.notices)) == ([("abandoned", None)], 1)
    assert await server.say("apple") == ""


async def test_a_hint_is_private_costs_points_and_can_be_turned_off(server):
    await server.start()
    await server.play("quiz")
    assert "type it: `z " in private(await server.slash("shiritori hint", server.one))
    assert server.tally(server.one, "points") == (17,)
    await server.slash("shiritori settings", hints=False)
    assert "Hints are off" in refusal(await server.slash("shiritori hint", server.one))
    assert await server.say("zoo") == TICK
