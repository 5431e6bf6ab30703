"""Chains in other languages: spellings that are one word, letters that hand on another, and the chain's own voice."""

import re
import shutil
from pathlib import Path

import pytest

from core.files import ROOT
from core.lexicon.importer import import_language
from tests.support import word_lists
from tests.support.simulated import CROSS, TICK, bold, private


@pytest.fixture
def chain_of(server, settings):
    async def start(code, words, **options):
        Path("list.txt").write_text("\n".join(words.split() if isinstance(words, str) else words), "utf-8")
        import_language(code, Path("list.txt"), settings.languages_dir)
        return await server.start(language=code, **options)

    return start


async def test_german_may_be_typed_without_umlauts_but_not_on_tiles(server, chain_of):
    await chain_of("de", "Helm Mütze elf fünf Feuerlöscher Raum Masse Maße essen neu")
    await server.play("Helm Muetze elf fuenf Feuerloescher Raum")
    assert server.words() == ["helm", "mütze", "elf", "fünf", "feuerlöscher", "raum"]
    assert "✅ **Mütze**" in await server.ask("check", word="Muetze")
    assert not server.bot.services.words.vocabulary(None, None, "de").for_tiles().is_valid("muetze")
    assert (await server.say("Muetze"), server.endings()) == (CROSS, [("mistake", None)])
    assert bold(server.notices[-1])[0] == "Mütze"


@pytest.mark.parametrize(("first", "again"), [("елка", "ёлка"), ("ёлка", "елка")])
async def test_russian_yo_makes_no_other_word(server, chain_of, first, again):
    await chain_of("ru", "елка ёлка арбузе ежи ирис")
    await server.play(f"{first} арбузе")
    assert (await server.say(again), server.endings()) == (CROSS, [("mistake", None)])
    await server.ask("words block", word=first)
    assert "blocked" in await server.ask("check", word=again)


@pytest.mark.parametrize(
    ("code", "words"),
    [("he", "גן נר רחם מלך כסף פרץ צב"), ("uk", "сіль ліс сани ніч чай")],
)
async def test_final_letters_that_begin_no_word_hand_on_another(server, chain_of, code, words):
    await chain_of(code, words + (" בד" if code == "he" else " йод"))
    await server.play(words)
    assert server.endings() == []


def test_a_hebrew_hunspell_dictionary_is_imported_without_its_prefixes(settings):
    Path("he.aff").write_text("SET UTF-8\nPFX a N 1\nPFX a 0 ה .\n", encoding="utf-8")
    Path("he.dic").write_text("2\nגן/a\nנר/a\n", encoding="utf-8")
    assert import_language("he", Path("he.dic"), settings.languages_dir) == {"kept": 2}


async def test_a_gap_in_the_vietnamese_list_ends_nothing_and_wins_nothing(server, chain_of):
    await chain_of("vi", ["thức ăn", "ăn uống", "ăn mặc", "mặc kệ", "nước mắt"])
    assert [await server.say(each) for each in ("thức ăn", "ăn cơm", "ăn uống")] == [TICK, CROSS, TICK]
    assert (server.endings(), server.live("needed")) == ([], ("ăn_",))
    assert ([await server.say(each) for each in ("uống nước", "nước mắt")], server.endings()) == (
        [CROSS] * 2,
        [],
    )


async def test_a_german_letter_as_it_was_typed_misleads_no_one_into_a_mistake(server, chain_of):
    await chain_of("de", "Lama Ärger Arm Menü Esel Übung Gas")
    said = {"Lama": TICK, "Aerger": CROSS, "Arm": TICK, "Menue": TICK, "Esel": CROSS, "Uebung": TICK}
    assert ({each: await server.say(each) for each in said}, server.endings()) == (said, [])


async def test_a_chinese_idiom_counts_in_either_script(server, chain_of):
    await chain_of("zh", word_lists.CHINESE)
    await server.play("一心一意 意氣風發")
    assert await server.say("發財致富") == CROSS  # it links, and the list lacks it
    await server.play("發揚光大")
    assert server.words() == ["一心一意", "意气风发", "发扬光大"]
    assert bold(await server.ask("words block", word="長話短說")) == ["长话短说"]


async def test_a_traditional_list_takes_simplified_idioms(server, chain_of):
    await chain_of("zh", "意氣風發 發揚光大 大同小異")
    await server.play("意气风发 发扬光大")


@pytest.mark.parametrize(("locale", "is_glossed"), [("auto", True), ("en", True), ("ja", False)])
async def test_a_japanese_server_gets_no_english_glosses(server, add_language, locale, is_glossed):
    add_language("ja")
    await server.ask("locale", name=locale)
    await server.start(language="ja")
    await server.play("りんご ゴリラ")
    assert len(server.notices) == 2 * is_glossed
    server.sql("UPDATE games SET seed = 1")  # a few words have no meaning that the bot may show
    await server.ask("shiritori skip")
    assert ("-#" in server.notices[-1]) == is_glossed


async def test_a_korean_chains_figures_and_threads_are_in_korean_and_count_syllables(server, chain_of):
    await server.ask("shiritori settings", members_start=True)
    await chain_of("ko", "사과 과일 일기 기사", min_length=2)
    await server.play("사과")
    for command, options in (("leaderboard", {"by": "points"}), ("stats", {})):
        answer = await server.ask(f"shiritori {command}", server.one, **options)
        assert re.findall("[A-Za-z]+", answer) == ["one"]
    assert "(2 syllables)" in private(await server.slash("shiritori hint"))
    assert "at least 2 syllables" in private(
        await server.slash("shiritori settings", language="ko", min_length=2)
    )
    await server.ask("play", server.one, game="party")
    assert re.findall("[A-Za-z]+", server.channel.threads[0].name) == ["one"]


async def test_an_old_vietnamese_import_is_described_as_it_is_played(server, settings):
    settings.languages_dir.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-2-vi.marisa", settings.languages_dir / "vi.marisa")
    await server.ask("locale", name="en")
    for text in ((await server.start(language="vi")).content, await server.ask("shiritori status")):
        assert "last letter" in text and "syllable" not in text
