"""/check, /define, and games in other languages."""

from dataclasses import replace

import pytest

from core.lexicon.senses import own_senses
from core.rules.languages import ENGLISH
from tests.support.simulated import CROSS, TICK, private, simulated, text_of


async def test_check_says_why_and_whether_it_could_be_played_without_playing_it(server):
    assert "it's a word. It scores 22 points" in private(await server.slash("check", word="quiz"))
    assert "Did you mean **receive**" in await server.ask("check", word="recieve")
    await server.slash("words allow", word="ezorb")
    await server.start()
    await server.play("apple")
    own = await server.ask("check", word="ezorb")
    assert "moderators allowed it" in own
    assert "You can play it now" in own
    assert "does not start with **E**" in await server.ask("check", word="quiz")
    assert server.words() == ["apple"]


async def test_define_knows_inflections_and_works_from_a_message(server, wordnet):
    assert "**goose** *noun*" in await server.ask("define", word="geese")
    message = await server.one.send(server.channel, "Ran!")
    assert "**run** *verb*" in private(await server.two.context_menu(server.channel, "Define", message))
    assert "wiktionary.org/wiki/zorblax" in await server.ask("define", word="zorblax")


async def test_without_wordnet_define_gives_a_link(settings, tmp_path):
    async with simulated(replace(settings, wordnet_dir=tmp_path)) as server:
        assert "https://en.wiktionary.org/wiki/goose" in await server.ask("define", word="Goose")


async def test_hints_and_the_opponents_words_come_with_meanings(small_list, wordnet):
    async with simulated(small_list("cat tiger rabbit")) as server:
        await server.start(mode="versus", opponent="hard")
        await server.play("cat")
        assert server.notices[0].startswith("I play **tiger**. Start the next word with **R**.\n-# ")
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
    assert server.notices[0].startswith("**林檎** (りんご)。 次は **ご** で始まる単語です。\n-# apple")
    assert "apple" in text_of(await server.slash("define", word="ﾘﾝｺﾞ"))
    assert await server.say("mise") == TICK and await server.say("neko") == ""
    await server.play("せかい いえ えき")
    assert server.notices[-1].startswith("**えき**。") and "駅: railway station" in server.notices[-1]
    assert "最後は **えき**" in await server.ask("shiritori status")
    assert await server.say("きりん") == CROSS
    assert "**きりん** は **ん** で終わるので" in server.notices[-1]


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
        assert "type it: `" in await server.ask("shiritori hint")
        await server.slash("shiritori stop")


@pytest.mark.parametrize("ending", ["mistake", "shiritori stop", "shiritori reset"])
async def test_a_japanese_recap_is_text(server, add_language, ending):
    add_language("ja")
    await server.start(language="ja")
    await server.play("りんご ゴリラ らくだ だちょう うさぎ ぎんこう うし しか かめ めがね ねこ")
    await (server.say("こうえん") if ending == "mistake" else server.slash(ending))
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


@pytest.mark.parametrize("chain", [False, True])
async def test_every_command_gives_one_verdict_by_the_servers_set(server, add_language, chain):
    add_language("fr")
    await server.slash("tileset", name="french")
    if chain:
        await server.start()
    for word, is_valid in (("été", True), ("windy", False)):
        answers = [await server.ask(name, word=word) for name in ("check", "score")]
        assert ["✅" in each for each in (*answers, await server.ask("judge", words=word))] == [is_valid] * 3


async def test_check_in_a_french_chain_says_where_the_tile_games_differ(server, add_language):
    add_language("fr")
    await server.start(language="fr")
    answer = await server.ask("check", word="usine")
    assert answer.startswith("✅") and "the English dictionary, so it doesn't count" in answer
    assert "Tile games" not in await server.ask("check", word="table")


async def test_each_figure_says_what_it_is(server):
    await server.slash("tileset", name="wwf")
    await server.start()
    checked, scored = [await server.ask(name, word="quiz") for name in ("check", "score")]
    assert "23 points in Words With Friends" in checked and "In the word chain it scores 22 points" in checked
    assert "**23 points** in Words With Friends" in scored


async def test_a_valid_word_gets_no_near_spellings(server):
    assert "quit" not in (await server.ask("check", word="quiz")).lower()


@pytest.mark.parametrize(
    ("word", "part", "other"),
    [
        ("me", "pronoun", "**ME** *abbreviation*\n- Maine"),
        ("or", "conjunction", "**OR** *abbreviation*\n- Oregon"),
        ("it", "pronoun", "**IT** *abbreviation*\n- information technology"),
        ("oh", "interjection", "**OH** *abbreviation*\n- Ohio"),
        ("who", "pronoun", "**WHO** *abbreviation*"),
        ("he", "pronoun", "**He** *abbreviation*\n- helium"),
        ("china", "noun", "**China** *name*"),
    ],
)
async def test_define_gives_the_word_first_and_marks_what_is_only_spelled_like_it(
    server, wordnet, word, part, other
):
    answer = await server.ask("define", word=word)
    assert answer.startswith(f"**{word}** *{part}*") and other in answer


@pytest.mark.parametrize(
    ("word", "ending"),
    [
        ("behalf", 'rather than "in behalf of")'),
        ("straw", '("straw" is archaic)'),
        ("job", 'expression "on the job"'),
    ],
)
async def test_a_meaning_is_whole_and_has_no_examples(server, wordnet, word, ending):
    assert f"{ending}\n" in await server.ask("define", word=word)


def test_the_bot_never_explains_its_word_as_a_name(library, wordnet):
    meanings = [
        library.short_meaning(library.english.lookup(word)[0], ENGLISH) for word in ("or", "china", "mo")
    ]
    assert [word for word in ("state", "nation") if word in " ".join(meanings)] == []


def test_every_two_letter_word_has_a_meaning_without_wordnet(library):
    short = {word.key for word in library.english.starting("") if len(word.key) == 2}
    assert len(short) > 100 and short - own_senses().keys() == set()


async def test_punctuation_in_a_word_gets_one_verdict(server):
    assert "✅" in await server.ask("judge", words="e-mail we'll quiz!")
    assert "Connecticut" not in await server.ask("define", word="c?t")


async def test_check_says_when_its_points_leave_out_a_letter(server):
    assert "no tile for Ж" in await server.ask("check", word="catж")
    assert "no tile" not in await server.ask("check", word="Café's")


async def test_check_and_score_agree_that_isnt_is_no_tile_word(small_list):
    async with simulated(small_list("isn't tins tin")) as server:
        assert "only counts in the word chain" in await server.ask("check", word="isnt")
        assert "Anagrams" not in await server.ask("check", word="tins")
        assert "isn't in my dictionary" in await server.ask("score", word="isnt")
        await server.slash("words allow", word="isnt")
        assert "✅" in await server.ask("score", word="isnt")


async def test_define_keeps_what_is_not_for_everyone_out_of_the_channel(server, wordnet):
    spade, mate = [(await server.slash("define", word=word)).response for word in ("spade", "mate")]
    assert "shovel" in spade.content and "slur" not in spade.content and not spade.ephemeral
    assert "officer" in mate.content and "sexual" not in mate.content and not mate.ephemeral
    for word, meaning in (("pommy", "British"), ("shit", "feces"), ("gigolo", "sex")):
        answer = (await server.slash("define", word=word)).response
        assert meaning in answer.content and answer.ephemeral
