"""Korean, Vietnamese and Chinese chains in a channel."""

import re
import shutil
from pathlib import Path

import pytest

from core.files import ROOT
from core.lexicon.importer import import_language
from tests.support import word_lists
from tests.support.simulated import CROSS, PENCIL, TICK, bold, private, refusal


@pytest.fixture
def add_list(settings):
    def add(code, words):
        Path("list.txt").write_text("\n".join(words), encoding="utf-8")
        import_language(code, Path("list.txt"), settings.languages_dir)

    return add


@pytest.fixture
async def vietnamese(server, add_list):
    add_list("vi", word_lists.VIETNAMESE)
    server.opening = (await server.start(language="vi")).content
    return server


async def test_a_korean_chain_is_in_korean_from_its_opening_to_its_ending(server, add_language):
    add_language("ko")
    assert "두음 법칙" in (await server.start(language="ko")).content
    assert await server.say("산기슭") == CROSS and "한방 단어" in server.notices[-1]
    await server.play("노력 역사ㅋㅋ 사과")
    assert [await server.say(each) for each in ("ㅋㅋㅋ", "과읾", "과하다")] == ["", PENCIL, CROSS]
    assert re.search("`과 [ㄱ-ㅎ]`", private(await server.slash("shiritori hint", server.one)))
    assert await server.say("가방") == CROSS and server.endings() == [("mistake", None)]
    assert not any(word.isascii() and word.isalpha() for notice in server.notices for word in notice.split())


async def test_a_vietnamese_chain_takes_two_syllables_and_leaves_talk_alone(vietnamese):
    server = vietnamese
    assert "hai tiếng" in server.opening
    said = {
        "Học sinh": TICK,
        "hay quá": "",
        "sinh": "",
        "khó quá đi": "",
        "sinh vien": PENCIL,
        "sinh viên": TICK,
    }
    assert {each: await server.say(each) for each in said} == said
    assert "SINH" in bold(server.notices[-1]) and "_" not in server.notices[-1]
    assert "`v i ê n   " in private(await server.slash("shiritori hint", server.one))
    assert await server.say("sinh nhật") == CROSS and "VIÊN" in bold(server.notices[-1])


async def test_a_vietnamese_link_is_shown_as_the_last_word_spells_it(vietnamese):
    await vietnamese.say("quản lý")
    assert bold(await vietnamese.ask("shiritori status"))[1:3] == ["quản lý", "LÝ"]


async def test_vietnamese_words_typed_while_the_bot_was_away_are_read_whole(vietnamese):
    vietnamese.put("học sinh", heard=False)
    await vietnamese.restart()
    assert await vietnamese.say("sinh nhật") == TICK
    assert vietnamese.words() == ["học sinh", "sinh nhật"]


async def test_commands_take_a_vietnamese_word_whole(vietnamese):
    server = vietnamese
    checked = await server.ask("check", word="học sinh")
    assert "✅ **học sinh**: it's a word" in checked and "Tile games" not in checked
    assert "it's a word" in await server.ask("check", word="học sinh!")
    assert "/check word:tin language:en" in refusal(
        await server.slash("check", word="tin can", language="en")
    )
    assert bold(await server.ask("words allow", word="sinh tố, tố cáo")) == ["sinh tố, tố cáo"]
    assert "Put commas" in refusal(await server.slash("words allow", word="sinh lực lực sĩ"))
    await server.ask("words block", word="hòa bình")
    assert "blocked" in await server.ask("check", word="hoà bình")
    assert [await server.say(each) for each in ("học sinh", "sinh tố")] == [TICK, TICK]


async def test_a_chinese_chain_with_the_bot_and_a_skip(server, add_list):
    add_list("zh", word_lists.CHINESE)
    await server.start(language="zh")
    assert bold(await server.ask("words block", word="一不做，二不休")) == ["一不做二不休"]
    assert "Tile games" not in await server.ask("words allow", word="心想事成，万事如意")
    assert "two Chinese characters" in refusal(await server.slash("words allow", word="心"))
    await server.play("始终如一 一心一意")
    await server.slash("shiritori skip", server.two)
    assert server.words()[-1][0] == "意"
    assert "needs an alphabet" in refusal(
        await server.slash("shiritori settings", mode="bomb", language="zh")
    )
    await server.slash("shiritori stop")
    await server.start(language="zh", mode="versus", opponent="hard")
    await server.play("始终如一")
    assert server.words()[1][0] == "一"


async def test_a_released_vietnamese_import_plays_as_it_did_until_it_is_replaced(server, settings, add_list):
    settings.languages_dir.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-2-vi.marisa", settings.languages_dir / "vi.marisa")
    await server.start(language="vi", link=2)
    assert [await server.say(each) for each in ("học", "con mèo", "con lol")] == [TICK, "", TICK]
    await server.slash("shiritori stop")
    await server.start(language="vi")
    add_list("vi", word_lists.VIETNAMESE)
    assert await server.say("học sinh") == TICK


async def test_two_korean_words_are_two_even_if_together_they_make_a_third(server, add_list):
    add_list("ko", ["사과", "나무", "사과나무"])
    assert bold(await server.ask("words block", word="사과 나무", language="ko")) == ["사과, 나무"]
