"""/check, /define, and games in other languages."""

from dataclasses import replace

import pytest

from tests.support.simulated import CROSS, TICK, refusal, simulated, text_of


async def test_check_says_why_and_whether_it_could_be_played_without_playing_it(server):
    assert "it is in word\\_list.txt. It scores 22 points" in refusal(
        await server.slash("check", word="quiz")
    )
    assert "Did you mean **receive**" in await server.ask("check", word="recieve")
    await server.slash("words allow", word="ezorb")
    await server.start()
    await server.play("apple")
    own = await server.ask("check", word="ezorb")
    assert "moderators have allowed it" in own
    assert "could be played now" in own
    assert "does not start with **E**" in await server.ask("check", word="quiz")
    assert server.words() == ["apple"]


async def test_define_knows_inflections_and_works_from_a_message(server, wordnet):
    assert "**goose** *noun*" in await server.ask("define", word="geese")
    message = await server.one.send(server.channel, "Ran!")
    assert "**run** *verb*" in refusal(await server.two.context_menu(server.channel, "Define", message))
    assert "wiktionary.org/wiki/zorblax" in await server.ask("define", word="zorblax")


async def test_without_wordnet_define_gives_a_link(settings, tmp_path):
    async with simulated(replace(settings, wordnet_dir=tmp_path)) as server:
        assert "https://en.wiktionary.org/wiki/goose" in await server.ask("define", word="Goose")


async def test_hints_and_the_opponents_words_come_with_meanings(small_list, wordnet):
    async with simulated(small_list("cat tiger rabbit")) as server:
        await server.start(mode="versus", opponent="hard")
        await server.play("cat")
        assert server.notices[0].startswith("I play **tiger**. Next: **R**.\n-# ")
        assert "It means: " in await server.ask("shiritori hint")


async def test_a_game_keeps_its_language_and_tile_values_across_a_restart(server, add_language):
    add_language("fr")
    await server.start(language="French")
    await server.play("kiwi idée")
    await server.restart()
    await server.play("été")
    assert server.sql("SELECT word, points FROM moves") == [("kiwi", 22), ("idée", 5), ("été", 3)]


async def test_japanese_shows_readings_and_meanings_and_loses_on_n(server, add_language):
    add_language("ja")
    await server.start(language="ja")
    await server.play("林檎 ゴミ")
    assert server.notices[0].startswith("**林檎** (りんご)。 次は **ご**。\n-# apple")
    assert "apple" in text_of(await server.slash("define", word="ﾘﾝｺﾞ"))
    assert await server.say("mise") == TICK and await server.say("neko") == ""
    await server.play("せかい いえ えき")
    assert server.notices[-1].startswith("**えき**。") and "駅: railway station" in server.notices[-1]
    assert "最後は **えき**" in await server.ask("shiritori status")
    assert await server.say("きりん") == CROSS
    assert "**きりん** は **ん** で終わります" in server.notices[-1]


async def test_an_article_is_let_by_where_the_noun_is_a_valid_move(server, add_language):
    add_language("fr")
    await server.start(language="fr")
    said = ("eau", "une table", "die usine", "une usine", "l'école")
    assert [await server.say(text) for text in said] == [TICK, "", "", TICK, TICK]


@pytest.mark.parametrize(
    ("code", "word"), [("fr", "chat"), ("de", "Haus"), ("es", "gato"), ("pl", "kot"), ("ja", "ねこ")]
)
async def test_every_mode_hint_and_opponent_works_in_every_language(server, add_language, code, word):
    add_language(code)
    await server.slash("locale", name="en")
    for options in (
        {"mode": "endless", "rising": code != "ja", "lives": 3},
        {"mode": "versus", "opponent": "easy"},
        {"mode": "versus", "opponent": "hard", "link": 1 if code == "ja" else 2},
        {"mode": "party", "opponent": "normal"},
    ):
        opening = await server.start(language=code, **options)
        if options["mode"] == "party":
            await server.mod.click(opening, label="Start")
        await server.play(word, server.mod)
        assert len(server.words()) == 1 + ("opponent" in options)
        assert "Try `" in await server.ask("shiritori hint")
        await server.slash("shiritori stop")


@pytest.mark.parametrize("ending", ["mistake", "shiritori stop", "shiritori reset"])
async def test_a_japanese_recap_is_text(server, add_language, ending):
    add_language("ja")
    await server.start(language="ja")
    await server.play("りんご ゴリラ らくだ だちょう うさぎ ぎんこう うし しか かめ めがね ねこ")
    await (server.say("ふね") if ending == "mistake" else server.slash(ending))
    recap = server.channel.last_message
    assert (
        not recap.attachments
        and "りんご → ゴリラ → らくだ" in recap.content
        and "- one: 11語" in recap.content
    )


async def test_what_a_picture_cannot_say_in_japanese_is_in_the_text(server):
    await server.slash("locale", name="ja")
    assert "🟨" in await server.ask("tiles")
    await server.start()
    await server.play("tat tent tot that tilt tint toast toot tort tout")
    assert "tat → tent" in await server.ask("shiritori stop")
