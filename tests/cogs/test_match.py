"""/match."""

import re

import discord
import pytest

from core.actor import Actor
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from tests.support.simulated import bold, is_refused, labels, private, refusal, resign, simulated, text_of
from tests.support.table import WORDS, Table


@pytest.fixture
async def table(small_list):
    async with simulated(small_list(WORDS)) as server:
        yield Table(server)


async def test_racks_are_secret_until_the_end(table, caplog):
    server = table.server
    first, second = await table.start_for_two()
    rack = await server.slash("match rack", second)
    assert "D G O Q U V W" in private(rack) and "**93 tiles** left" in text_of(rack)
    await first.submit_modal(
        await first.click((await table.panel(first)).response, label="Exchange"),
        {"tiles": ["4X", "5Y", "6Z"]},
    )
    await server.slash("match play", second, move="dog")
    await server.slash("match show", server.three, member=second)
    assert "secret" in refusal(await server.slash("match export", second))
    sent = str([each.json for each in server.env.http_requests if "/channels/" in each.path]) + caplog.text
    ids = re.findall(r"'custom_id': '([^']*)", str([each.json for each in server.env.http_requests]))
    assert not re.search(r"X,? ?Y,? ?Z|Q,? ?U,? ?V", sent)
    assert all(re.fullmatch(r"[a-z-]+(#[0-9a-f]{6})?[|\d-]*", each) for each in ids)
    await resign(second, server.channel)
    record = server.download((await first.click(table.ping, label="Download")).response).decode()
    assert "ACSTXYZ -XYZ +0 0" in record and f"#note {second.name} left" in record


async def test_a_word_with_an_apostrophe_cannot_be_laid(small_list):
    async with simulated(small_list(WORDS + " t'ac")) as server:
        await Table(server).against_the_bot()
        assert "TAC" in refusal(await server.slash("match play", server.one, move="8G TAC"))


async def test_a_challenge_rule_hides_validity_and_the_bot_challenges(table):
    server = table.server
    await table.against_the_bot(challenge="double")
    good, bad = [await server.ask("match play", server.one, move=word) for word in ("cat", "tac")]
    assert good.splitlines()[2:] == bad.splitlines()[2:]
    await server.slash("match play", server.one, move="8G TAC")
    assert "takes the word back: -10. Not in my dictionary: **TAC**.\nWordplay plays" in table.board.content
    panel = await table.panel(server.one)
    await server.one.click(panel.response, label="More")
    assert labels(panel.response) == ["Back", "Give up"] and "The last play" not in text_of(panel)
    await server.one.click(table.board, label="Challenge")
    assert "one challenges, but the word is real. That costs them a turn." in table.board.content


async def test_a_turn_that_is_lost_to_a_wrong_challenge_is_told(table):
    server = table.server
    first, second, third = await table.start_for_three(challenge="double")
    table.arrange("ACSTXYZ")
    await server.slash("match play", first, move="8G CAT")
    await server.slash("match challenge", third)
    await server.slash("match pass", second)
    assert f"{third.name} misses this turn" in table.ping.content and server.posts[-1].mention_user_ids == [
        first.id
    ]


async def test_the_end_brings_a_result_stats_a_review_and_a_rematch(table):
    server = table.server
    first, second = await table.start_for_two()
    table.arrange("ACT", "Q", bag="")
    await server.slash("match play", first, move="8G CAT")
    ending = table.ping
    assert (
        ending.content
        == f"🏆 {first.name} wins! {first.name} **20** · {second.name} **-10**\n{second.mention}"
    )
    assert "won 1 · drawn 0 · lost 0\nAverage score: 20\nBest word: **CAT** for 10" in await server.ask(
        "match stats", first
    )
    _, winner, loser, *_ = (await server.ask("match stats", server=True)).splitlines()
    assert f"{first.name}: won 1" in winner and f"{second.name}: won 0" in loser
    await first.click(ending, label="Rematch")
    assert server.sql("SELECT invited FROM matches WHERE finish IS NULL") == [(second.id,)]
    assert b"8G CAT" in server.download((await server.slash("match export", first)).response)
    await second.click(ending, label="Rematch")
    assert "bag: 86" in table.board.content


async def test_a_player_reviews_their_own_turns(table):
    server = table.server
    await table.against_the_bot()
    await server.slash("match play", server.one, move="8G CAT")
    await resign(server.one, server.channel)
    review = await server.one.click(table.ping, label="Review my turns")
    assert bold(private(review)) == ["Review", "8G CAT"] and "Next player" not in labels(review.response)
    assert "not in this match" in refusal(await server.two.click(table.ping, label="Review my turns"))


async def test_three_who_press_rematch_share_one_lobby_that_calls_the_others(table):
    server = table.server
    first, second, third = await table.start_for_three()
    await server.slash("manage end-match")
    ending = table.ping
    assert "mod ended" in ending.content
    lobby = await first.click(ending, label="Rematch")
    assert set(server.backend.get_message(server.channel.id, lobby.response.id).mention_user_ids) == {
        second.id,
        third.id,
    }
    assert "already joined" in refusal(await first.click(ending, label="Rematch"))
    await second.click(ending, label="Rematch")
    assert f"{first.name} and {second.name}" in text_of(lobby)
    await third.click(ending, label="Rematch")
    assert labels(lobby.response) == [] and server.sql("SELECT step FROM matches WHERE finish IS NULL") == [
        (1,)
    ]


@pytest.mark.parametrize("how", ["resign", "end", "bar", "forget", "wait"])
async def test_a_lobbys_message_is_kept_true(table, how):
    server, one = table.server, table.server.one
    lobby = await server.slash("match start", one)
    if how == "resign":
        await server.two.click(lobby.response, label="Join")
        await resign(server.two, server.channel)
        assert "two" not in text_of(lobby).partition("Joined")[2]
        await resign(one, server.channel)
    elif how == "forget":
        question = await server.slash("forget-me", one)
        assert "give up" in text_of(question)
        await one.click(question.response, label="Forget me")
    elif how == "wait":
        await server.env.advance_time(86_401)
    else:
        await server.slash("manage end-match" if how == "end" else "manage bar", member=one)
    assert (labels(lobby.response), server.posts, server.sql("SELECT * FROM matches")) == ([], [], [])


async def test_a_lobby_that_changes_while_its_message_is_on_its_way_is_still_one_message(table, monkeypatch):
    server, scrabble = table.server, table.server.bot.games["tiles"]
    fetch = discord.Interaction.original_response

    async def after_another_has_joined(interaction):
        actor = Actor(server.guild.id, server.channel.id, server.two.id, False, server.now)
        scrabble._director.lobby_messages.refresh(await server.bot.db.write(scrabble._lobbies.join, actor, 1))
        return await fetch(interaction)

    monkeypatch.setattr(discord.Interaction, "original_response", after_another_has_joined)
    assert "one and two" in await server.ask("match start", server.one) and server.posts == []


async def test_where_matches_are_kept_out_a_lobby_cannot_start_and_no_rematch_is_offered(table):
    server = table.server
    first, _ = await table.start_for_two()
    lobby = (await server.slash("match start", server.three)).response
    await server.mod.click(lobby, label="Join")
    await server.slash("manage matches", allowed=False)
    assert "turned off" in refusal(await server.three.click(lobby, label="Start"))
    await resign(first, server.channel)
    assert labels(table.ping) == ["Review my turns", "Download"]


async def test_show_and_export_answer_what_was_asked(table):
    server = table.server
    assert "two has no match" in refusal(await server.slash("match show", member=server.two))
    await server.slash("match start", server.one)
    assert "haven't finished a match" in refusal(await server.slash("match export", server.one))


async def test_beside_a_chain_a_match_gets_a_thread_where_a_typed_word_is_pointed_to_play_once(table):
    server, one, home = table.server, table.server.one, table.server.channel
    await server.start()
    await server.slash("match start", one, opponent="easy")
    assert "Your tiles" in private(await server.slash("match rack", one))
    (server.channel,) = home.threads
    for who, text, posts in ((server.two, "cat", 1), (one, "lol", 1), (one, "cat", 2), (one, "8H DOG", 2)):
        await server.say(text, who)
        assert len(server.posts) == posts
    assert "Your tiles" in private(await one.click(table.ping, label="My tiles"))


async def test_without_leave_to_open_a_thread_it_is_played_beside_the_chain_with_a_caution(table):
    server = table.server
    await server.start()
    server.bot_may(create_public_threads=False)
    assert "Create Public Threads" in private(await server.slash("match start", server.one, opponent="easy"))
    assert server.sql("SELECT channel_id FROM matches") == [(server.channel.id,)]


async def test_a_lobby_takes_up_to_four_each_in_one_match_and_matches_share_a_channel(table):
    server = table.server
    lobby = (await server.slash("match start", server.one)).response
    assert "needs two" in refusal(await server.one.click(lobby, label="Start"))
    assert "already in a match here" in refusal(
        await server.slash("match start", server.one, opponent="easy")
    )
    await server.slash("match start", opponent="easy")
    assert "already in a match here" in refusal(await server.mod.click(lobby, label="Join"))
    for who in (server.two, server.three, server.member("four")):
        await who.click(lobby, label="Join")
    assert "bag: 72" in server.notices[-1]
    assert "several matches" in refusal(await server.slash("manage end-match"))
    assert "moderators" in refusal(await server.slash("manage end-match", server.one, member=server.two))
    await server.slash("manage end-match", member=server.two)
    assert table.result() == ("stopped", None)
    await server.slash("manage matches", allowed=False)
    assert "turned off" in refusal(await server.slash("match start", server.one))


async def test_one_reminder_then_a_forfeit_and_downtime_costs_nothing(table):
    server = table.server
    first, second = await table.start_for_two(turn_time="10m")
    await server.env.advance_time(7 * 60)
    await server.bot.background.finish(0)
    server.backend.advance_clock(86_400)
    await server.restart()
    await server.env.advance_time(3 * 60 - 5)
    assert [notice[0] for notice in server.notices[1:]] == ["⏰"]
    await server.env.advance_time(30)
    assert table.result()[1] == second.id and f"{first.name} ran out of time" in server.notices[-1]


async def test_it_works_against_the_bot_in_a_dm_and_forgetting_deletes_that(table):
    server, alone = table.server, table.server.env.create_user("alone")
    assert "Your tiles" in text_of(await alone.slash("match start"))
    assert "bag: 86" in alone.dm_channel.last_message.content
    await alone.click((await alone.slash("forget-me")).response, label="Forget me")
    assert server.sql("SELECT * FROM matches") == []


@pytest.mark.parametrize("how", ["bar", "forget"])
async def test_a_bar_or_forgetting_resigns_a_match(table, how):
    server = table.server
    first, second = await table.start_for_two()
    if how == "bar":
        await server.slash("manage bar", member=first)
        assert "blocked you" in refusal(await server.slash("match start", first))
    else:
        await first.click((await server.slash("forget-me", first)).response, label="Forget me")
        assert server.sql("SELECT * FROM match_seats WHERE user_id = ?", first.id) == []
    assert table.result()[1] == second.id and f"{second.name} wins" in server.notices[-1]


async def test_a_turns_time_begins_when_its_board_arrives(table):
    server = table.server
    with server.failing("POST", status=503):
        await table.start_for_two(turn_time="2m")
        await server.env.advance_time(300)
    await server.env.advance_time(40)
    assert len(server.posts) == 1
    await server.env.advance_time(75)
    assert server.sql("SELECT finish FROM matches") == [(None,)]


async def test_a_match_stores_when_it_began_and_ended_and_each_turn_was_made(table):
    server = table.server
    first, second = await table.start_for_two()
    began = server.now
    await server.env.advance_time(100)
    await server.slash("match pass", first)
    await server.env.advance_time(50)
    await resign(second, server.channel)
    assert server.sql("SELECT began_at, played_at, ended_at FROM matches, match_turns") == [
        (began, began + 100, began + 150)
    ]


@pytest.mark.parametrize("harm", ["edited", "removed"])
async def test_a_match_keeps_its_tile_set(small_list, harm):
    settings = small_list(WORDS)
    (path := settings.data_dir / "tilesets" / "own.toml").parent.mkdir(parents=True)
    path.write_text(
        tiles := "[tiles]\n" + "".join(f"{each} = {{ count = 9, value = 2 }}\n" for each in "ACDEGOST")
    )
    async with simulated(settings) as server:
        await server.slash("match start", server.one, opponent="hard", tileset="own")
        Table(server).arrange("ACEEEET", "DEEEEGO")
        if harm == "edited":
            path.write_text(tiles.replace("value = 2", "value = 7").replace("D =", "B ="))
        else:
            path.unlink()
        await server.restart()
        await server.bot.games["tiles"].search.ask(1, Scope("english"), Solver.anagrams, "A", Filters())
        await server.slash("match play", server.one, move="8G CAT")
        assert "for **12 points**" in server.notices[-1]
        await server.slash("manage end-match")
        assert server.sql("SELECT finish, count(*) FROM matches, match_turns") == [("stopped", 2)]


@pytest.mark.parametrize("command", ["match resign", "manage end-match"])
async def test_an_older_match_whose_set_has_gone_can_still_be_left_or_ended(table, command):
    server = table.server
    await server.slash("match start", opponent="easy")
    server.sql("UPDATE matches SET tileset_id = NULL, terms = json_set(terms, '$.tileset', 'gone')")
    await server.restart()
    await (resign(server.mod, server.channel) if command == "match resign" else server.slash(command))
    assert server.sql("SELECT finish FROM matches") == [("stopped",)]


async def test_a_refused_dm_stops_the_clock_is_not_retried_and_is_told_at_the_next_request(table):
    server, alone = table.server, table.server.env.create_user("alone")
    with server.failing("POST", status=403, code=50007):
        await alone.slash("match start", turn_time="1m")
        await server.env.advance_time(3600)
    posts = [
        each for each in server.env.http_requests if each.method == "POST" and each.path.endswith("/messages")
    ]
    assert len(posts) <= 2  # the command itself may count as the next request
    assert "wouldn't let me message you" in text_of(await alone.slash("match rack"))
    await server.env.advance_time(1)
    assert server.sql("SELECT announced, finish FROM matches") == [(1, None)]
    assert not (await alone.slash("match rack")).followups


async def test_matches_in_a_dm_are_limited_speak_the_members_language_and_are_erased_after_30_days(table):
    server, alone = table.server, table.server.env.create_user("alone")
    for _ in range(6):
        started = await alone.slash("match start", turn_time="1m")
        if not is_refused(started):
            await resign(alone)
    assert (is_refused(started), server.sql("SELECT count(*) FROM matches")) == (True, [(5,)])
    await server.env.advance_time(60)
    await alone.slash("match start", turn_time="1m")
    server.sql("UPDATE matches SET locale = 'de'")  # SimCord's members all speak English
    await server.env.advance_time(70)
    assert "gewinn" in alone.dm_channel.last_message.content
    for days, kept in ((29, 6), (2, 0)):
        server.backend.advance_clock(days * 86_400)
        await server.restart()
        assert server.sql("SELECT count(*) FROM matches") == [(kept,)]


async def test_a_refused_reminder_keeps_the_clock_stopped_across_a_restart(table):
    server, alone = table.server, table.server.env.create_user("alone")
    await alone.slash("match start", turn_time="2m")
    with server.failing("POST", status=403, code=50007):
        await server.env.advance_time(100)
        await server.restart()
        await server.env.advance_time(600)
    assert server.sql("SELECT finish FROM matches") == [(None,)]


async def test_a_board_that_was_refused_comes_when_a_permission_changes_and_tells_every_move(table):
    server = table.server
    first, second = await table.start_for_two()
    with server.failing("POST", status=403, code=50013):
        await server.slash("match play", first, move="8G CAT")
        await server.slash("match pass", second)
        await server.env.advance_time(100)
    server.bot_may(send_messages=True)
    await server.env.advance_time(1)
    assert len(server.posts) == 2 and "8G CAT" in server.notices[-1]


async def test_a_reminder_that_was_held_up_gives_the_deadline_as_it_now_is(table):
    server = table.server
    await table.start_for_two(turn_time="1h")
    with server.failing("POST", status=503):
        await server.env.advance_time(2750)
        server.bot_may(send_messages=False)
        await server.env.advance_time(5000)
    server.bot_may(send_messages=True)
    await server.env.advance_time(1)
    assert int(re.search(r"<t:(\d+)", server.notices[-1])[1]) - server.now == pytest.approx(850, abs=5)


async def test_a_resignation_from_the_side_loses_none_of_the_time_for_which_a_clock_stood_still(table):
    server = table.server
    *_, last = await table.start_for_three(turn_time="12h")
    server.bot_may(send_messages=False)
    await server.env.advance_time(3000)
    await resign(last, server.channel)
    server.bot_may(send_messages=True)
    await server.env.advance_time(1)
    assert int(re.search(r"<t:(\d+)", server.notices[-1])[1]) - server.now == pytest.approx(12 * 3600, abs=5)
