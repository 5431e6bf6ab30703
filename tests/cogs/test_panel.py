"""A match's private panel, and its one public board."""

import pytest

from cogs.common.buttons import button, view_of
from core.rules.vocabulary import Tier
from core.scrabble.search.anagrams import Filters
from core.scrabble.search.solver import Scope, Solver
from tests.support.simulated import bold, labels, private, refusal, resign, simulated, text_of
from tests.support.table import WORDS, Table


@pytest.fixture
async def table(small_list):
    async with simulated(small_list(WORDS)) as server:
        yield Table(server)


def drawn(panel):
    return panel.response.attachments[0].description


def sent(server):
    """How many public messages the bot has posted, deleted since or not."""
    return sum(each.method == "POST" and each.path.endswith("/messages") for each in server.env.http_requests)


async def press(who, panel, *labels):
    for label in labels:
        result = await who.click(panel.response, label=label)
    return result


async def type_word(who, panel, word, label="Play"):
    return await who.submit_modal(await press(who, panel, label), {"text": word})


async def test_a_whole_turn_is_one_message_and_the_bots_answer_appears_in_it(table):
    server, one = table.server, table.server.one
    await table.against_the_bot()
    panel = await table.panel(one)
    assert labels(panel.response) == ["Play", "Shuffle", "Exchange", "Pass", "More"] and private(panel)
    assert "You 0, Wordplay 0, Bag 10. Your tiles: A, C, J, T, X, Y, Z." in drawn(panel)
    await press(one, panel, "Shuffle")
    assert "A, C, J, T, X, Y, Z" not in drawn(panel)
    for word, cause in (("ca?", "type the letter"), ("tac", "Not in my dictionary: TAC")):
        assert cause in refusal(await type_word(one, panel, word, labels(panel.response)[0]))
    form = await press(one, panel, "Try another")
    assert form.modal["components"][1]["component"]["value"] == "tac"
    await one.submit_modal(form, {"text": "Cat"})
    assert bold(text_of(panel)) == ["8F CAT", "10 points"]
    await press(one, panel, "Next place")
    await one.select(panel.response, ["2"])
    assert "8H CAT is highlighted" in drawn(panel)
    await press(one, panel, "Confirm")
    assert "E E E J X Y Z" in bold(text_of(panel)) and "Wordplay plays" in text_of(panel)
    assert "one plays **8H CAT** for **10 points**.\nWordplay plays" in table.board.content
    await press(one, panel, "More", "Give up", "Yes, give up")
    assert (sent(server), labels(panel.response)[0]) == (2, "Rematch")


async def test_between_people_one_board_and_one_ping_from_which_a_word_takes_three_taps(table):
    server = table.server
    first, second = await table.start_for_two()
    assert server.posts[-1].mention_user_ids == [first.id]
    waiting = await table.panel(second)
    assert labels(waiting.response) == ["Refresh", "Shuffle", "More"]
    await server.slash("match play", first, move="8G CAT")
    assert labels(waiting.response)[0] == "Play"
    assert server.posts[-1].mention_user_ids == [second.id] and "\n" not in table.ping.content
    preview = await second.submit_modal(await second.click(table.ping, label="Type a word"), {"text": "to"})
    await press(second, preview, "Confirm")
    board, ping = server.posts
    assert "I8 TO" in board.content and ping.mention_user_ids == [first.id]


async def test_a_board_that_is_deleted_or_asked_for_is_replaced(table):
    server = table.server
    first, second = await table.start_for_two()
    server.backend.delete_message(server.channel.id, table.board.id)
    await server.slash("match play", first, move="8G CAT")
    assert [post.mention_user_ids for post in server.posts] == [[second.id]]
    shown = await server.slash("match show", second)
    await server.restart()
    await server.slash("match pass", second)
    assert "passes" in text_of(shown) and [bool(post.attachments) for post in server.posts] == [False]


async def test_an_edit_that_fails_is_made_later_and_the_clock_waits_for_it(table):
    server = table.server
    first, second = await table.start_for_two(turn_time="2m")
    with server.failing("PATCH", "/channels/*/messages/*", status=503):
        await server.slash("match pass", first)
        await server.env.advance_time(300)
    await server.env.advance_time(60)
    assert table.result() == (None, None) and server.posts[-1].mention_user_ids == [second.id]


async def test_pass_asks_first_and_stale_or_other_peoples_buttons_change_nothing(table):
    server = table.server
    first, second = await table.start_for_two()
    old, new = [await server.slash("match play", first, move=word) for word in ("cat", "act")]
    assert "another word since" in refusal(await press(first, old, "Confirm"))
    assert "not in this match" in refusal(await table.panel(server.three))
    question, stale = await table.panel(first), await table.panel(first)
    await press(first, stale, "Pass")
    await press(first, question, "Pass", "Back", "Pass")
    assert server.sql("SELECT * FROM match_turns") == []
    await press(first, question, "Yes, pass")
    await server.slash("match pass", second)
    for panel, label in ((stale, "Yes, pass"), (new, "Confirm")):
        assert "earlier turn" in refusal(await press(first, panel, label))
    assert server.sql("SELECT action FROM match_turns") == [("pass",)] * 2


async def test_more_has_the_moves_the_meanings_and_the_unseen_tiles(table):
    server = table.server
    first, second = await table.start_for_two()
    await server.slash("match play", first, move="8H AT")
    panel = await table.panel(second)
    await press(second, panel, "More")
    assert {"8H AT", "AT", "91 tiles"} <= set(bold(text_of(panel))) and labels(panel.response) == [
        "Back",
        "Give up",
    ]


async def test_a_hint_comes_in_three_steps_and_counts_once_in_the_result(table):
    server, one = table.server, table.server.one
    await table.against_the_bot()
    panel = await table.panel(one)
    await press(one, panel, "More", "Hint: where?")
    assert "across" in text_of(panel) and "3 letters" not in text_of(panel)
    await server.restart()
    await press(one, panel, "Hint: how long?")
    assert "3 letters" in text_of(panel) and not {"CAT", "ACT"} & set(bold(text_of(panel)))
    await press(one, panel, "Hint: the word", "Confirm")
    await resign(one, server.channel)
    assert "Hints taken: one ×1." in table.ping.content


@pytest.mark.parametrize(
    ("consenting", "answer", "has_hints"),
    [
        ("one", "Accept without hints", False),
        ("one", "Accept with hints", True),
        ("two", "Accept", False),
        ("one two", "Accept", True),
        ("one two one", "Accept", False),
    ],
)
async def test_between_people_hints_need_everyones_consent_which_a_rematch_renews(
    table, consenting, answer, has_hints
):
    server = table.server
    invitation = (await server.slash("match start", server.one, member=server.two)).response
    refusal(await server.three.click(invitation, label="Allow hints"))
    for name in consenting.split():
        await getattr(server, name).click(invitation, label="Allow hints")
    await server.two.click(invitation, label=answer)
    offered = []
    for who in (server.one, server.two):
        await press(who, panel := await table.panel(who), "More")
        offered += labels(panel.response)
    assert offered.count("Hint: where?") == has_hints
    await resign(server.one, server.channel)
    result = table.ping
    for who in (server.one, server.two):
        await who.click(result, label="Rematch")
    assert server.sql("SELECT allows_hints FROM matches WHERE step") == [(has_hints,)] * 2


async def test_a_hint_outlasts_another_players_resignation(table):
    server = table.server
    first, _, third = await table.start_for_three()
    server.sql("UPDATE matches SET allows_hints = 1")
    table.arrange("ACJTXYZ")
    await server.bot.games["tiles"].search.ask(
        1, Scope("english", tier=Tier.COMMON), Solver.anagrams, "A", Filters()
    )
    await press(first, panel := await table.panel(first), "More", "Hint: where?")
    await resign(third, server.channel)
    await press(first, panel, "Hint: how long?")
    assert server.sql("SELECT sum(hints) FROM match_seats") == [(1,)]


async def test_a_slow_game_against_the_bot_is_still_three_messages(table):
    server = table.server
    await table.against_the_bot(turn_time="2m")
    for _ in range(2):
        await server.env.advance_time(100)
        await server.slash("match pass", server.one)
    await resign(server.one, server.channel)
    assert (sent(server), len(server.posts)) == (3, 2)


async def test_a_match_with_no_board_message_gets_one_at_the_next_move(table):
    server = table.server
    first, second = await table.start_for_two()
    server.sql("UPDATE matches SET board_id = NULL")
    ids = {"Play": ("match-play", 1), "Pass": ("match-pass", 1, 1)}
    with server.env._bot_scope():
        view = view_of(*(button(label, *route) for label, route in ids.items()))
        old = await server.bot.get_channel(server.channel.id).send("a turn", view=view)
    assert (await first.click(old, label="Play")).modal
    assert "not your turn" in refusal(await second.click(old, label="Pass"))
    await first.click(old, label="Pass")
    assert server.posts[-1].attachments and server.posts[-1].mention_user_ids == [second.id]
