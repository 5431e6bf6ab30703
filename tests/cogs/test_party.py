"""Party games: the lobby, turns and the clock."""

import pytest

from tests.support.simulated import CROSS, TICK, refusal, text_of


@pytest.fixture
async def party(server):
    """The moderator is on turn, then member one. Each has two lives."""
    server.lobby = await server.start(mode="party", party_lives=2)
    await server.one.click(server.lobby, label="Join")
    await server.one.click(server.lobby, label="Start")
    return server


async def test_a_lobby_needs_two_and_survives_a_restart(server):
    lobby = await server.start(mode="party")
    assert "at least 2" in refusal(await server.mod.click(lobby, label="Start"))
    assert "already joined" in refusal(await server.mod.click(lobby, label="Join"))
    assert await server.say("apple", server.mod) == ""
    await server.restart()
    await server.one.click(lobby, label="Join")
    await server.two.click(lobby, label="Join")
    await server.one.click(lobby, label="Leave")
    assert f"Players (2): {server.mod.name} and {server.two.name}" in lobby.content
    assert "Join first" in refusal(await server.one.click(lobby, label="Start"))


async def test_only_the_player_on_turn_is_pinged_or_judged(party):
    assert party.posts[-1].mention_user_ids == [party.mod.id]
    assert ":R>" in party.notices[-1]
    assert [await party.say("apple", who, 1) for who in (party.one, party.two, party.mod)] == ["", "", TICK]
    assert party.posts[-1].mention_user_ids == [party.one.id]


async def test_mistakes_and_timeouts_cost_lives_and_the_last_one_standing_wins(party):
    await party.play("apple", party.mod)
    assert await party.say("zoo", party.one) == CROSS
    await party.play("egg", party.mod)
    await party.env.advance_time(21)
    assert (party.lives(), party.endings()) == ([2, 0], [("last_standing", party.mod.id)])
    ending = party.channel.last_message
    assert "moderators" in refusal(await party.two.click(ending, label="Rematch"))
    assert "Players (1)" in text_of(await party.one.click(ending, label="Rematch"))


async def test_no_life_is_lost_to_downtime(party):
    await party.env.advance_time(5)
    await party.bot.background.finish(0)  # a bot that is down has no timer
    party.backend.advance_clock(3600)
    await party.restart()
    assert party.lives() == [2, 2]
    assert party.posts[-1].mention_user_ids == [party.mod.id]
    await party.env.advance_time(21)
    assert party.lives() == [1, 2]


async def test_a_word_that_the_gateway_never_brought_still_beats_the_clock(party):
    missed = party.put("apple", party.mod, heard=False)
    await party.env.advance_time(21)
    assert (party.marks(missed), party.lives()) == (TICK, [2, 2])


async def test_no_life_is_lost_while_the_bot_cannot_say_whose_turn_it_is(party):
    party.bot_may(send_messages=False)
    await party.env.advance_time(300)
    assert party.lives() == [2, 2]


async def test_the_computer_takes_a_seat(server):
    lobby = await server.start(mode="party", opponent="hard")
    await server.mod.click(lobby, label="Start")
    await server.play("cats", server.mod)
    assert len(server.words()) == 2
    assert server.posts[-1].mention_user_ids == [server.mod.id]


async def test_leaving_or_being_barred_hands_over_the_game(party):
    await party.slash("manage bar", member=party.one)
    assert party.endings() == [("last_standing", party.mod.id)]
    assert f"{party.mod.mention} wins" in party.notices[-1]
    assert "over" in refusal(await party.mod.click(party.lobby, label="Leave"))


async def test_a_prompt_that_fails_comes_again_with_a_whole_turn(server):
    lobby = await server.start(mode="party", turn_seconds=120)
    await server.one.click(lobby, label="Join")
    with server.failing("POST", status=503):
        await server.one.click(lobby, label="Start")
        await server.env.advance_time(100)
    await server.env.advance_time(60)
    assert [post.mention_user_ids for post in server.posts] == [[server.mod.id]]
    await server.env.advance_time(60)
    assert server.lives() == [3, 3]


async def test_a_prompt_that_waited_for_a_permission_comes_once(party):
    party.bot_may(send_messages=False)
    await party.play("apple", party.mod)
    await party.env.advance_time(100)
    before = len(party.posts)
    party.bot_may(send_messages=True)
    await party.env.advance_time(12)
    assert [post.mention_user_ids for post in party.posts[before:]] == [[party.one.id]]


async def test_a_moments_disconnection_is_added_to_the_turn_in_silence(party):
    ((deadline,),), before = party.sql("SELECT deadline FROM games"), len(party.posts)
    party.dispatch("shard_disconnect", 0)
    await party.env.advance_time(2)
    party.dispatch("shard_resumed", 0)
    await party.env.advance_time(1)
    assert (party.sql("SELECT deadline FROM games"), len(party.posts)) == (
        [(pytest.approx(deadline + 2, abs=0.01),)],
        before,
    )


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_computers_word_is_owed_too(server, restarts):
    await server.start(mode="versus")
    with server.failing("POST", status=503):
        await server.play("cats", server.mod)
    await (server.restart() if restarts else server.env.advance_time(60))
    await server.restart()
    (post,) = server.notices
    assert server.words()[-1] in post


async def test_a_mistake_is_free_only_until_the_computers_word_has_been_shown(server):
    await server.start(mode="versus")
    with server.failing("POST", status=503):
        await server.play("cats", server.mod)
        await server.say("cats", server.mod, pause=0)
    assert server.sql("SELECT outcome FROM games") == [(None,)]
    await server.env.advance_time(60)
    await server.say("cats", server.mod)
    assert server.sql("SELECT outcome FROM games WHERE length") == [("mistake",)]


async def test_a_result_that_is_sent_again_names_no_one_who_has_been_forgotten(party):
    with party.failing("POST", status=503):
        await party.mod.click(party.lobby, label="Leave")
        await party.one.click((await party.slash("forget-me", party.one)).response, label="Forget me")
    before = len(party.posts)
    await party.env.advance_time(60)
    (result,) = party.notices[before:]
    assert "Game over" in result and party.one.mention not in result
