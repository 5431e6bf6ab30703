"""Who may change a board, and who is meant by a name."""

import pytest

from tests.support.simulated import private, refusal, text_of

OVER_OTHERS = [
    ("board end", {"tiles": "QZ"}),
    ("board end", {"tiles": "QZ", "scoring": "double"}),
    ("board end", {"tiles": "QZ", "scoring": "stuck", "player": "one"}),
    ("board adjust", {"points": -50, "player": "one"}),
    ("board adjust", {"points": 50}),
    ("board withdraw", {}),
    ("board pass", {"player": "one"}),
    ("board play", {"move": "8D WINDYS", "player": "one"}),
]


def turns(server):
    return server.sql("SELECT player, action FROM board_turns ORDER BY number")


async def assert_has_no_say(server, who):
    before = turns(server)
    for command, options in OVER_OTHERS:
        refusal(await server.slash(command, who, **options))
    assert turns(server) == before


@pytest.fixture
async def table(server):
    await server.slash("board new")
    await server.slash("board play", server.one, move="8D windy")
    await server.slash("board play", server.two, move="E7 HIT")
    return server


async def test_a_bystander_changes_nothing_and_cannot_pass_their_way_in(table):
    refusal(await table.slash("board pass", table.three))
    await assert_has_no_say(table, table.three)


async def test_a_pass_in_an_open_seat_gives_no_say(server):
    await server.slash("board new")
    await server.slash("board play", server.one, move="8D windy")
    assert not (await server.slash("board pass", server.three)).ephemeral
    await assert_has_no_say(server, server.three)


async def test_a_latecomer_has_a_say_only_once_a_player_enters_a_turn_for_them(table):
    await table.slash("board play", table.three, move="H8 YES")
    await table.slash("board play", table.one, move="G8 DO")
    await assert_has_no_say(table, table.three)
    assert not (await table.slash("board pass", table.three)).ephemeral
    await assert_has_no_say(table, table.three)
    await table.slash("board pass", table.one, player="three")
    assert not (await table.slash("board adjust", table.three, points=5)).ephemeral


async def test_a_nickname_like_a_players_gives_no_say(server):
    await server.slash("board new")
    await server.slash("board play", move="8D windy", player="Ann")
    await server.slash("board play", move="E7 HIT", player="Bob")
    await server.slash("board play", ann := server.member("Ann"), move="H8 YES")
    assert "first two players" in refusal(await server.slash("board adjust", ann, points=-50, player="Bob"))


@pytest.mark.parametrize("intrudes", [False, True])
async def test_the_second_player_has_a_say_after_an_exchange_or_a_bystanders_pass(server, intrudes):
    await server.slash("board new")
    await server.slash("board play", server.one, move="8D windy")
    if intrudes:
        await server.slash("board pass", server.three, player="Zed")
        await server.slash("board play", server.two, move="E7 HIT")
    else:
        await server.slash("board exchange", server.two, count=3)
    await server.slash("board play", server.one, move="H8 YXQ")
    await assert_has_no_say(server, server.three)
    assert not (await server.slash("board withdraw", server.two)).ephemeral


async def test_a_bonus_finds_its_player_by_a_part_of_their_name(server):
    await server.slash("board new")
    for name in ("Ann Lee", "Bob Lee"):
        await server.slash("board pass", player=name)
    await server.slash("board adjust", points=5, player="bob")
    assert "one of these players" in refusal(await server.slash("board adjust", points=5, player="lee"))
    assert "Whose turn" in private(await server.slash("board pass", player="player Ann Lee"))
    assert turns(server)[2:] == [("Bob Lee", "challenge")]


@pytest.mark.parametrize("command", ["board undo", "board withdraw"])
async def test_a_player_takes_a_latecomers_play_off_and_they_stay_a_bystander(table, command):
    await table.slash("board play", table.three, move="H8 YES")
    assert not (await table.slash(command, table.two)).ephemeral
    await table.slash("board play", table.one, move="G8 DO")
    await assert_has_no_say(table, table.three)


async def test_undo_shows_what_it_removed(table):
    assert "two plays **E7 HIT** for **6 points**" in await table.ask("board undo", table.two)
    await table.slash("board pass", table.two)
    await table.slash("board end", table.one, tiles="Q")
    removed = await table.ask("board undo", table.one)
    assert "one finishes first" in removed and "two is left with Q" in removed


@pytest.mark.parametrize(
    ("command", "options"),
    [("board end", {"tiles": "Q", "opponent": "oen"}), ("board adjust", {"points": 5, "player": "Zed"})],
)
async def test_a_bonus_or_a_last_rack_seats_no_one(table, command, options):
    assert "one of these players: one, two." in refusal(await table.slash(command, **options))
    assert len(turns(table)) == 2


@pytest.mark.parametrize(
    ("command", "options"), [("play", {"move": "H8 YeS"}), ("pass", {}), ("exchange", {"count": 3})]
)
async def test_a_slip_in_a_name_is_asked_about_and_the_answer_counts_once(table, command, options):
    asked = await table.slash(f"board {command}", player="tow", **options)
    again = await table.slash(f"board {command}", player="tow", **options)
    assert "Whose turn" in private(asked) and len(turns(table)) == 2
    await table.restart()
    assert text_of(await table.mod.click(asked.response, label="two")).startswith("two ")
    assert "changed the board" in refusal(await table.mod.click(again.response, label="two"))
    assert turns(table)[2:] == [(table.two.mention, command)]


async def test_a_name_that_is_really_new_can_be_seated(table):
    await table.slash("board pass", player="Grandpa")
    asked = await table.slash("board pass", player="Grand|pa")
    await table.mod.click(asked.response, label="New player: Grand|pa")
    assert [player for player, _ in turns(table)[2:]] == ["Grandpa", "Grand|pa"]


@pytest.mark.parametrize("names", [("Player One", "Player Two", "Player Three"), ("P1", "P2", "P3")])
async def test_the_first_round_seats_names_that_are_only_alike_and_a_later_one_asks(server, names):
    await server.slash("board new")
    for name in (*names, names[0], "Zed"):
        await server.slash("board pass", player=name)
    assert [player for player, _ in turns(server)] == [*names, names[0]]


@pytest.mark.parametrize(("command", "option"), [("board play", "player"), ("board end", "opponent")])
async def test_a_name_completes_from_the_sheet_despite_a_slip(table, command, option):
    offered = await table.mod.autocomplete(table.channel, command, option, "tow")
    assert [each["name"] for each in offered] == ["two", "one"]
