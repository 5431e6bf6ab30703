"""/score, /rack, /tiles and /board."""

import io
import multiprocessing
from pathlib import Path

import pytest
from PIL import Image

from core.lexicon.importer import import_language
from core.scrabble.search.worker import Worker
from tests.support.simulated import private, refusal, text_of

GAME = b"#player1 ann Ann\n#player2 bo Bo\n>ann: DINWYAT 8D WINDY +32 32\n>bo: AEIRTST E7 H.T +13 13\n"


async def test_score_shows_the_working_and_a_described_picture(server):
    result = await server.slash("score", word="pizza", blanks="z")
    assert not result.ephemeral
    assert "**15 points**" in text_of(result)
    assert "P 3 + I 1 + Z 10 + Z 0 (blank) + A 1" in text_of(result)
    assert "blank Z 0" in result.response.attachments[0].description
    assert Image.open(io.BytesIO(server.download(result.response))).format == "PNG"
    assert "Subtotal 22 × 2 for the word bonus = **44**" in private(
        await server.slash("score", word="python", letter_bonus="h:TL", word_bonus=2, private=True)
    )


async def test_score_works_in_a_dm_and_as_a_user_install(server):
    assert "**14 points**" in text_of(await server.env.create_user("alone").slash("score", word="python"))
    payload = server.bot.tree.get_command("score").to_dict(server.bot.tree)
    assert (payload["integration_types"], payload["contexts"]) == ([0, 1], [0, 1, 2])


async def test_bad_input_is_refused_privately_and_stays_text(server):
    text = refusal(await server.slash("score", word="cat", letter_bonus="**@everyone** <@1>"))
    assert "can't read the letter bonus" in text
    assert not any(live in text for live in ("**", "@everyone", "<@1>"))


async def test_a_server_can_choose_its_tile_set(server):
    assert "moderators" in refusal(await server.slash("tileset", server.one, name="wwf"))
    await server.slash("tileset", name="spanish")
    assert "CH 5 + U 1 + RR 8 + O 1" in await server.ask("score", word="churro")
    assert "**14 points**" in await server.ask("score", word="python", tileset="english")
    assert "no tile set" in refusal(await server.slash("score", word="cat", tileset="klingon"))
    choices = await server.one.autocomplete(server.channel, "score", "tileset", "fri", word="cat")
    assert [each["value"] for each in choices] == ["wwf"]


async def test_tiles_charts_counts_beside_frequencies(server):
    described = (await server.slash("tiles")).response.attachments[0].description
    assert all(each in described for each in ("E (1) × 12 12.7%", "T (1) × 6 9.1%", "Z (10) × 1 0.07%"))


async def test_rack_lists_best_first_with_blanks_bingos_filters_and_pages(searching):
    result = await searching.slash("rack", letters="retain?")
    assert "`NAsTIER` **56** ⭐ uses all tiles" in text_of(result)
    assert "well balanced" in text_of(result)
    filtered = await searching.ask("rack", letters="retain?", pattern="r*", length=6, contains="n")
    assert "2 matching words" in filtered
    assert "limit is 15" in refusal(await searching.slash("rack", letters="a" * 16))
    long = await searching.slash("rack", letters="retainswdyhjog?")
    assert "SHIT" not in text_of(long).upper()
    await searching.mod.click(long.response, label="Next")
    assert "Page 2 of 2" in text_of(long)


async def test_a_costly_command_has_a_cooldown_for_each_user(server):
    for _ in range(10):
        await server.slash("tiles")
    assert "Try again in" in refusal(await server.slash("tiles"))
    assert not (await server.slash("tiles", server.one)).ephemeral


async def test_a_table_keeps_score_across_a_restart(server):
    assert "/board new" in refusal(await server.slash("board play", move="8D windy"))
    await server.slash("board new", server.one)
    assert "**32 points**" in await server.ask("board play", server.one, move="8D windy")
    assert "must touch" in refusal(await server.slash("board play", server.two, move="1A CAT"))
    phony = await server.ask("board play", server.two, move="9E ZX")
    assert "- IZ: I 1 + Z 10 = 11" in phony
    assert "Not in my dictionary" in phony
    await server.slash("board withdraw", server.one)
    await server.restart()
    await server.slash("board play", server.one, move="E7 H.T")
    await server.slash("board exchange", server.two, count=3)
    await server.slash("board adjust", server.two, points=5)
    ending = await server.ask("board end", server.one, tiles="QI")
    assert ending.endswith("one **49** · two **-6**")
    shown = await server.slash("board show", server.three)
    assert "E7 HIT is highlighted" in shown.response.attachments[0].description


async def test_only_its_owner_or_a_moderator_wipes_a_board(server):
    await server.slash("board new", server.one)
    await server.slash("board play", server.one, move="8G JOG")
    assert "Another member started" in refusal(await server.slash("board new", server.two))
    assert "Another member started" in refusal(
        await server.slash("board import", server.two, file=("a.gcg", GAME))
    )
    assert "can't undo that turn" in refusal(await server.slash("board undo", server.two))
    assert "0 turns" in await server.ask("board undo", server.one)
    await server.slash("board play", server.one, move="8G JOG")
    asked, again = [await server.slash("board new") for _ in range(2)]
    assert "8G JOG" in await server.ask("board show")
    assert "A new" in text_of(await server.mod.click(asked.response, label="Erase it"))
    await server.slash("board play", move="8G CAT")
    assert "changed the board" in refusal(await server.mod.click(again.response, label="Erase it"))


async def test_best_is_private_and_draws_the_play_picked(searching):
    await searching.slash("board new")
    result = await searching.slash("board best", rack="windyq")
    assert "1. `8D WINDY` · 32 points · keeps Q" in private(result)
    await searching.mod.select(result.response, ["1"])
    assert "8H WINDY is highlighted" in result.response.attachments[0].description
    assert "Exchange" in await searching.ask("board best", rack="qvvuu?s", by="equity")
    await searching.slash("board play", move="8G JOG")
    assert "has changed" in refusal(await searching.mod.select(result.response, ["2"]))


async def test_unseen_gives_the_exact_chance(server):
    await server.slash("board new")
    await server.slash("board play", move="8G JOG")
    text = private(await server.slash("board unseen", letters="s", draws=1))
    assert "**97 tiles** left" in text
    assert "J×" not in text
    assert "exactly 4/97" in text


async def test_import_reports_faults_reviews_and_exports(searching):
    result = await searching.slash(
        "board import", file=("game.gcg", GAME.replace(b"AEIRTST", b"AEHRTST")), review=True
    )
    assert "line 4: HIT is recorded as 13, but comes to 6" in text_of(result)
    assert "Best possible move: 1 of 1 turn." in text_of(result)
    exported = searching.download((await searching.slash("board export")).response)
    assert b">bo: AEHRSTT E7 H.T +6 6" in exported


@pytest.mark.parametrize(
    ("content", "reason"),
    [(GAME + b">ann: A 99Z A +1 33\n", "Line 5"), (b"#" * 200_000, "128 KB or less")],
    ids=["bad", "big"],
)
async def test_a_bad_import_names_its_fault_and_leaves_the_board(server, content, reason):
    await server.slash("board new")
    await server.slash("board play", move="8G JOG")
    assert reason in refusal(await server.slash("board import", file=("game.gcg", content)))
    assert "8G JOG" in await server.ask("board show")


async def test_a_search_process_that_dies_is_replaced(searching):
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()
    assert "`JOG` **11**" in await searching.ask("rack", letters="jog")


async def test_a_rack_with_two_letter_tiles(searching):
    assert "no Spanish dictionary" in refusal(
        await searching.slash("rack", letters="churro", tileset="spanish")
    )
    Path("es.txt").write_text("churro\ncuro\nochenta")
    import_language("es", Path("es.txt"), searching.settings.languages_dir)
    assert "1 word**" in await searching.ask("rack", letters="churro", tileset="spanish")


@pytest.fixture
async def level(server):
    """One and two have 32 each, and two played last."""
    await server.slash("board new")
    await server.slash("board play", server.one, move="8D windy")
    await server.slash("board play", server.two, move="E7 HIT")
    await server.slash("board adjust", server.two, points=26)
    return server


async def test_an_ending_is_one_step_counts_once_and_favours_whoever_played_last(level):
    await level.slash("board end", level.one, tiles="Q")
    await level.slash("board undo", level.one)
    assert (await level.ask("board end", level.one, tiles="Z")).endswith("one **22** · two **42**")
    for who, scoring in (
        (level.one, "transfer"),
        (level.two, "transfer"),
        (level.two, "double"),
        (level.two, "stuck"),
    ):
        assert "already scored" in refusal(await level.slash("board end", who, tiles="X", scoring=scoring))


async def test_one_q_cannot_be_on_both_stuck_racks(level):
    await level.slash("board end", level.one, tiles="Q", scoring="stuck")
    assert "the game has 1 left" in refusal(
        await level.slash("board end", level.two, tiles="Q", scoring="stuck")
    )


async def test_players_may_withdraw_and_adjust_and_strangers_neither(level):
    await level.slash("board play", level.two, move="8D WINDYS")
    for command, options in (("withdraw", {}), ("adjust", {"points": -500, "player": "one"})):
        assert "Only this game's first two players" in refusal(
            await level.slash(f"board {command}", level.three, **options)
        )
        assert not (await level.slash(f"board {command}", level.one, **options)).ephemeral


async def test_a_member_stays_one_player_by_name_and_through_export_and_import(level):
    assert (await level.ask("board pass", player="ONE")).endswith("\none **32** · two **32**")
    offered = await level.mod.autocomplete(level.channel, "board pass", "player", "")
    assert [each["name"] for each in offered] == ["one", "two"]
    exported = level.download((await level.slash("board export")).response)
    asked = await level.slash("board import", file=("game.gcg", exported))
    await level.mod.click(asked.response, label="Erase it")
    assert (await level.ask("board pass", level.two)).endswith("\none **32** · two **32**")
    assert level.sql("SELECT DISTINCT player FROM board_turns") == [("one",), ("two",)]


async def test_a_review_replaces_nothing(searching):
    await searching.slash("board new")
    await searching.slash("board play", move="8G JOG")
    assert "left as it was" in await searching.ask(
        "board import", searching.one, file=("game.gcg", GAME), review=True
    )
    assert "8G JOG" in await searching.ask("board show")


async def test_a_players_name_stays_text(level):
    assert (await level.ask("board pass", player="1. \u202eevil")).startswith("1\\. evil passes")
    assert "is empty" in refusal(await level.slash("board pass", player="\u200b\u200d"))


async def test_a_page_costs_no_new_search(searching, monkeypatch):
    first = await searching.slash("rack", letters="retainswdyhjog?")
    monkeypatch.setattr(Worker, "run", None)
    await searching.mod.click(first.response, label="Next")
    assert "Page 2 of 2" in text_of(first)


async def test_an_import_uses_full_names_and_says_what_it_could_not_honour(server):
    game = b"#lexicon FRA24\n#player1 al Alice Roy\n#player2 bo Bo\n>al: AIKWI 8G KIWI +44 44\n"
    answer = await server.ask("board import", file=("game.gcg", game))
    assert "Every recorded score is right" in answer and "'FRA24'" in answer and "Alice Roy **44**" in answer
