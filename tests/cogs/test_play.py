"""/play, and the threads that it opens."""

import re

import pytest

from cogs.lobby.threads import SWEEP_SECONDS
from core.servers.threads import MOST_AT_ONCE, MOST_IN_A_DAY
from tests.support.simulated import TICK, enter, labels, private, refusal, text_of


def is_archived(server):
    return server.backend.get_channel(server.channel.id).thread_metadata.archived


async def test_a_party_is_played_in_a_thread_while_the_chain_goes_on(hosted):
    menu = (await hosted.slash("play", hosted.one)).response
    assert labels(menu) == [
        "Party",
        "Word bomb",
        "Versus the bot",
        "Tile match",
        "Tiles against the bot",
        "Daily puzzle",
    ]
    enter(hosted, text_of(await hosted.one.click(menu, label="Party")))
    lobby = hosted.channel.last_message
    for label in ("Join", "Start"):
        await hosted.two.click(lobby, label=label)
    await hosted.play("apple")
    assert (hosted.words(), hosted.lives()) == (["apple"], [3, 3])
    hosted.channel = hosted.home
    assert (await hosted.say("tiger", pause=1), hosted.words()) == (TICK, ["goat", "tiger"])


async def test_a_thread_is_archived_after_its_game_and_again_after_a_rematch(hosted):
    enter(hosted, await hosted.ask("play", game="versus"))
    for restarts in (False, True):
        await hosted.play("apple", hosted.mod)
        await hosted.env.advance_time(5 * SWEEP_SECONDS)
        assert not is_archived(hosted)
        await hosted.say("apple", hosted.mod)
        if restarts:
            await hosted.restart()
        await hosted.env.advance_time(2 * SWEEP_SECONDS + 1)
        assert is_archived(hosted)
        hosted.backend.get_channel(
            hosted.channel.id
        ).thread_metadata.archived = False  # as any message does in Discord
        await hosted.mod.click(hosted.channel.last_message, label="Rematch")


async def test_a_lobby_that_is_left_frees_its_thread_though_discord_fails_at_first(hosted):
    enter(hosted, await hosted.ask("play", hosted.one, game="match"))
    await hosted.one.click(hosted.channel.last_message, label="Leave")
    with hosted.failing("PATCH", "/channels/*", status=503):
        await hosted.env.advance_time(3 * SWEEP_SECONDS)
    await hosted.env.advance_time(SWEEP_SECONDS + 1)
    assert is_archived(hosted)


async def test_your_games_are_links_with_those_that_wait_for_you_first(hosted):
    links = [
        re.search(r"<#\d+>", await hosted.ask("play", hosted.one, game=game))[0]
        for game in ("party", "match", "versus")
    ]
    assert re.findall(r"<#\d+>", await hosted.ask("play", hosted.one)) == [links[2], links[0], links[1]]
    assert (
        re.findall(r"<#\d+>", await hosted.ask("play", hosted.two)) == links[:2]
    )  # the lobbies that are open


async def test_a_member_opens_only_so_many_threads(hosted):
    for _ in range(MOST_AT_ONCE):
        answer = await hosted.ask("play", hosted.one, game="versus")
    for _ in range(MOST_IN_A_DAY - MOST_AT_ONCE):
        assert "still going" in refusal(await hosted.slash("play", hosted.one, game="match"))
        enter(hosted, answer)
        await hosted.ask("shiritori stop", hosted.one)
        hosted.channel = hosted.home
        answer = await hosted.ask("play", hosted.one, game="versus")
    hosted.sql("UPDATE channels SET game_id = NULL WHERE id != ?", hosted.home.id)
    assert "in a day" in refusal(await hosted.slash("play", hosted.one, game="party"))
    assert len(hosted.home.threads) == MOST_IN_A_DAY


async def test_a_game_asked_for_in_a_busy_thread_opens_beside_it(hosted):
    enter(hosted, await hosted.ask("play", hosted.one, game="party"))
    enter(hosted, await hosted.ask("play", hosted.two, game="versus"))
    assert len(hosted.home.threads) == 2 and hosted.live("mode, host") == ("versus", hosted.two.id)


@pytest.mark.parametrize("lacking", ["Create Public Threads", "Send Messages in Threads"])
async def test_a_missing_permission_is_named(hosted, lacking):
    hosted.bot_may(**{lacking.lower().replace(" ", "_"): False})
    assert lacking in refusal(await hosted.slash("play", hosted.one, game="party"))
    assert hosted.home.threads == []


async def test_what_a_member_may_not_start_is_left_out_and_opens_no_thread(server):
    await server.start()
    await server.ask("manage matches", allowed=False)
    menu = (await server.slash("play", server.one)).response
    assert labels(menu) == ["Daily puzzle"] and "/setup" in menu.content
    for game in ("party", "versus", "match"):
        refusal(await server.slash("play", server.one, game=game))
    assert server.channel.threads == []


async def test_a_free_channel_needs_no_thread(server):
    private(await server.slash("play", game="match"))
    private(await server.slash("play", game="party"))
    assert [labels(each)[:3] for each in server.posts] == [["Join", "Leave", "Start"]] * 2
    assert server.channel.threads == []


async def test_forget_me_takes_a_members_id_off_their_threads(hosted):
    await hosted.ask("play", hosted.one, game="versus")
    await hosted.one.click((await hosted.slash("forget-me", hosted.one)).response, label="Forget me")
    assert hosted.sql("SELECT user_id FROM game_threads") == [(None,)]


async def test_a_games_thread_goes_by_its_channels_settings_as_they_now_are(hosted):
    enter(hosted, await hosted.ask("play", hosted.one, game="match"))
    private(await hosted.slash("play", hosted.two, game="party"))
    await hosted.mod.slash(hosted.home, "manage matches", allowed=False)
    await hosted.mod.slash(hosted.home, "shiritori settings", members_start=False)
    assert labels((await hosted.slash("play", hosted.three)).response) == ["Join", "Daily puzzle"]
    for game in ("match", "party"):
        refusal(await hosted.slash("play", hosted.three, game=game))


@pytest.mark.parametrize("game", ["party", "match"])
async def test_asking_twice_leads_to_the_one_lobby(hosted, game):
    links = {re.search(r"<#\d+>", await hosted.ask("play", hosted.one, game=game))[0] for _ in range(2)}
    assert len(links) == len(hosted.home.threads) == 1
