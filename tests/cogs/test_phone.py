"""Matches and the puzzle on a phone: their forms, their menus, and the buttons under a refusal."""

import pytest

from tests.cogs.test_daily import DAY
from tests.cogs.test_daily import server as puzzle  # noqa: F401
from tests.support.simulated import (
    enter,
    form_text,
    labels,
    links,
    parts_of,
    pinged,
    private,
    refusal,
    resign,
    simulated,
    text_of,
)
from tests.support.table import WORDS, Table


@pytest.fixture
async def table(small_list):
    async with simulated(small_list(WORDS)) as server:
        yield Table(server)


def boxes(form):
    return {each["value"]: each["label"] for each in form.modal["components"][0]["component"]["options"]}


async def test_tiles_are_exchanged_by_ticking_them(table):
    first, _ = await table.start_for_two()
    table.arrange("AAQSTZ?", "DGOQUVW")
    panel = await table.panel(first)
    form = await first.click(panel.response, label="Exchange")
    assert list(boxes(form).values()) == ["A", "A", "Q", "S", "T", "Z", "? (blank)"]
    ticked = [value for at, value in enumerate(boxes(form)) if at in (1, 2, 6)]
    stale = await first.click(panel.response, label="Exchange")
    await first.submit_modal(form, {"tiles": ticked})
    assert table.server.sql("SELECT rack FROM match_seats WHERE seat = 0") == [("AEEESTZ",)]
    assert "earlier turn" in refusal(await first.submit_modal(stale, {"tiles": ticked}))


async def test_the_exchange_command_opens_the_form_unless_the_bag_is_too_low(table):
    first, _ = await table.start_for_two()
    assert len(boxes(await table.server.slash("match exchange", first))) == 7
    table.arrange("ACSTXYZ", bag="EE")
    assert "fewer than 7" in refusal(await table.server.slash("match exchange", first))


async def test_a_matchs_form_has_the_rack_the_last_play_and_why_a_word_was_refused(table):
    first, second = await table.start_for_two()
    await table.server.slash("match play", first, move="8G CAT")
    panel = await table.panel(second)
    form = await second.click(panel.response, label="Play")
    assert form_text(form) == "Your tiles: **D G O Q U V W**\nLast word on the board: **CAT**, across."
    await second.submit_modal(form, {"text": "gud"})
    await table.server.restart()
    again = await second.click(panel.response, label="Try another")
    assert form_text(again).startswith(form_text(form)) and "⚠️ Not in my dictionary: GUD" in form_text(again)
    await second.submit_modal(again, {"text": "to"})
    last = await second.click(panel.response, label="Try another")
    assert form_text(last) == form_text(form)
    assert len({each.modal["custom_id"] for each in (form, again, last)}) == 3


async def test_the_menu_of_places_is_a_new_one_whenever_its_tick_moves(table):
    first, _ = await table.start_for_two()
    preview = (await table.server.slash("match play", first, move="cat")).response

    def menu():
        (found,) = [each for each in parts_of(preview) if "options" in each]
        return found["custom_id"], [each["value"] for each in found["options"] if each["default"]]

    seen = [menu()]
    for label in ("Next place", "Previous place"):
        await first.click(preview, label=label)
        seen.append(menu())
    assert [ticked for _, ticked in seen] == [["0"], ["1"], ["0"]] and len(dict(seen)) == 3


async def test_the_form_of_setup_has_a_new_id_each_time(server):
    assert len({(await server.slash("setup")).modal["custom_id"] for _ in range(2)}) == 2


@pytest.mark.parametrize(("rule", "has_it"), [("void", False), ("double", True)])
async def test_a_turns_ping_has_challenge_under_a_challenge_rule(table, rule, has_it):
    first, _ = await table.start_for_two(challenge=rule)
    await table.server.slash("match play", first, move="8G CAT")
    assert ("Challenge" in labels(table.ping)) is has_it


@pytest.mark.parametrize("ending", ["resign", "time out", "moderator"])
async def test_a_result_pings_the_players_who_may_be_away(table, ending):
    server = table.server
    first, second = await table.start_for_two(turn_time="1m")
    if ending == "resign":
        await resign(first, server.channel)
    elif ending == "time out":
        await server.env.advance_time(70)
    else:
        await server.ask("manage end-match")
    assert set(pinged(server.posts[-1])) == ({second.id} if ending == "resign" else {first.id, second.id})


async def test_with_two_matches_resign_asks_which_and_no_move_is_guessed(hosted):
    threads = []
    for other in (hosted.two, hosted.three):
        enter(hosted, await hosted.ask("match start", hosted.one, member=other))
        await other.click(hosted.channel.last_message, label="Accept")
        threads.append(hosted.channel.id)
        hosted.channel = hosted.home
    passed = await hosted.slash("match pass", hosted.one)
    assert "2 matches" in refusal(passed) and labels(passed.response) == ["Show games"]
    question = await hosted.slash("match resign", hosted.one)
    assert f"1. <#{threads[0]}> · against two" in private(question)
    assert labels(question.response) == ["Give up 1", "Give up 2", "Cancel"]
    assert hosted.sql("SELECT count(finish) FROM matches") == [(0,)]
    await hosted.one.click(question.response, label="Give up 1")
    assert hosted.sql("SELECT channel_id FROM matches WHERE finish IS NOT NULL") == [(threads[0],)]


async def test_a_refusal_has_a_button_for_the_command_that_it_advises(server):
    refused = await server.slash("board show", server.one)
    assert "/board new" in refusal(refused)
    pressed = await server.one.click(refused.response, label="New board")
    assert "A new **English** board" in text_of(pressed) and "erased" not in refused.response.content
    assert server.sql("SELECT count(*) FROM boards") == [(1,)]


async def test_a_refusal_offers_set_up_only_to_a_moderator(server):
    member, moderator = [await server.slash("shiritori status", who) for who in (server.one, server.mod)]
    assert "/setup" in refusal(member) and "Set up" not in labels(member.response)
    assert (await server.mod.click(moderator.response, label="Set up")).modal


async def test_the_puzzles_form_has_the_rack_the_clue_and_why_a_word_was_refused(puzzle):  # noqa: F811
    one = puzzle.one
    panel = (await puzzle.slash("daily play", one, word="cats")).response
    await one.click(panel, label="Confirm")
    await one.submit_modal(await one.click(panel, label="Play"), {"text": "zas"})
    text = form_text(await one.click(panel, label="Try another"))
    assert all(
        part in text for part in ("**A S T X Z**", "CATS", "down column H", "⚠️ Not in my dictionary: ZAS")
    )


@pytest.mark.parametrize(("wait", "counts"), [(120, True), (3600, False)])
async def test_a_try_that_is_begun_before_midnight_counts_unless_it_is_left_for_long(puzzle, wait, counts):  # noqa: F811
    await puzzle.env.advance_time(DAY - 60)
    panel = (await puzzle.slash("daily puzzle", puzzle.one)).response
    form = await puzzle.one.click(panel, label="Play")
    await puzzle.one.submit_modal(form, {"text": "H7 ZAX"})
    await puzzle.env.advance_time(wait)
    text = text_of(await puzzle.one.click(panel, label="Confirm"))
    assert ("3 stars" in text, "just for fun" in text) == (counts, not counts)
    assert puzzle.sql("SELECT total(stars) FROM stars") == [(3 * counts,)]


async def test_yesterdays_answer_is_secret_while_a_try_begun_before_midnight_could_still_count(puzzle):  # noqa: F811
    await puzzle.env.advance_time(DAY + 14 * 60)
    assert "ZAX" not in await puzzle.ask("daily results", puzzle.one)
    await puzzle.env.advance_time(120)
    assert "ZAX" in await puzzle.ask("daily results", puzzle.one)


async def test_a_line_that_a_refusal_suggests_is_one_press_away(server):
    refused = await server.slash("score", server.one, word="quiz dubble")
    (line,) = labels(refused.response)
    assert line == "/score word:quiz word_bonus:2"
    assert "**44 points**" in text_of(await server.one.click(refused.response, label=line))


async def test_a_line_in_a_members_own_text_gets_no_button(server):
    refused = await server.slash("manage daily", time_zone="`/manage bar member:x`")
    assert "/manage bar" in refusal(refused) and labels(refused.response) == []


async def test_a_refused_word_names_the_tiles_that_are_missing(table):
    first, _ = await table.start_for_two()
    assert "Missing: D O G." in refusal(await table.server.slash("match play", first, move="dogs"))


async def test_your_matches_are_told_apart_by_their_other_players(hosted):
    for other in (hosted.two, hosted.three):
        await hosted.ask("match start", hosted.one, member=other)
    own = links((await hosted.slash("play", hosted.one)).response)
    assert [label.split(" · ")[1] for label in own] == ["two", "three"]
    assert list(links((await hosted.slash("play", hosted.two)).response)) == [
        "🔔 Tile match · one · waiting for you"
    ]


async def test_a_games_thread_gives_no_advice_to_set_it_up_and_takes_no_morning_post(hosted):
    enter(hosted, await hosted.ask("play", game="match"))
    assert "/setup" not in refusal(await hosted.slash("shiritori status")) + await hosted.ask("help")
    assert f"<#{hosted.home.id}>" in await hosted.ask("manage daily", hour=8)


async def test_a_barred_members_play_says_only_that(hosted):
    await hosted.ask("manage bar", member=hosted.one)
    assert refusal(await hosted.slash("play", hosted.one)).startswith("You can't play here")


async def test_setup_is_one_row_of_the_log_for_the_chain(hosted):
    assert hosted.sql("SELECT deed FROM moderator_actions ORDER BY id") == [
        ("set_up",),
        ("scheduled_puzzle",),
    ]
