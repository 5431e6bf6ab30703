"""The chains that link by a whole syllable."""

import unicodedata
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.errors import WordplayError
from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.lexicon.suggest import near_spellings
from core.lexicon.talk import shorthand
from core.rules import (
    Attempt,
    Context,
    Fault,
    Game,
    Level,
    MemoryChain,
    Mode,
    Rules,
    Verdict,
    Vocabulary,
    judge,
)
from core.rules.languages import LANGUAGES
from core.rules.shiritori import judging, setup
from core.rules.shiritori.chat import spoken_word
from core.rules.shiritori.state import Leniency
from core.rules.vocabulary import Tier
from tests.support import word_lists

NO_SECOND_TRY_YET = SimpleNamespace(has_had_second_try=lambda *_: False)


def last_ruling(lexicon, said, **rules):
    """One player types these messages, which commas separate. All but the last must count."""
    context = Context(Vocabulary(lexicon), MemoryChain(), leniency=Leniency(lexicon, NO_SECOND_TRY_YET))
    game = Game(Rules(language=lexicon.language.code, **rules))
    *earlier, last = (spoken_word(each, shorthand(), lexicon.language).word for each in said.split(", "))
    for typed in earlier:
        ruling = judge(Attempt(1, typed), game, context)
        assert ruling.verdict is Verdict.ACCEPTED, typed
        game = ruling.game
    return judge(Attempt(1, last), game, context)


@pytest.fixture
def korean(settings, add_language):
    add_language("ko")
    return Library(settings).lexicon("ko")


@pytest.mark.parametrize(
    ("said", "verdict", "fault"),
    [
        ("사과, 과일, 일기", Verdict.ACCEPTED, None),
        ("노력, 역사", Verdict.ACCEPTED, None),
        ("차례, 예절", Verdict.ACCEPTED, None),
        ("근로, 노래", Verdict.ACCEPTED, None),
        ("근로, 로봇", Verdict.ACCEPTED, None),
        ("소녀, 여자", Verdict.ACCEPTED, None),
        ("사과, " + unicodedata.normalize("NFD", "과일"), Verdict.ACCEPTED, None),
        ("사과, 과일ㅋㅋ", Verdict.ACCEPTED, None),
        ("사과, 과일ㅋㅠ", Verdict.ACCEPTED, None),
        ("사과, 과일 ㅎㅎㅜㅜ", Verdict.ACCEPTED, None),
        ("사과, ㅋㅋㅠㅠ", Verdict.CHAT, Fault.UNKNOWN),
        ("사과, 한방", Verdict.CHAT, Fault.WRONG_START),
        ("사과, 과이ㄹ", Verdict.SECOND_TRY, Fault.UNKNOWN),
        ("차례, 례절", Verdict.SECOND_TRY, Fault.UNKNOWN),
        ("자동차, 차가워", Verdict.REFUSED, Fault.UNKNOWN),
        ("기러기, " + unicodedata.normalize("NFD", "기러기"), Verdict.MISTAKE, Fault.REPEATED),
        ("사과, 가방", Verdict.MISTAKE, Fault.WRONG_START),
        ("지역, 력도", Verdict.CHAT, Fault.UNKNOWN),
        ("산기슭", Verdict.REFUSED, Fault.DEAD_END),
        ("국가, 가르치다", Verdict.REFUSED, Fault.UNKNOWN),
        ("국가, 가늘다", Verdict.REFUSED, Fault.UNKNOWN),
        ("등산, 산", Verdict.REFUSED, Fault.UNKNOWN),
        ("사과, 과읾", Verdict.SECOND_TRY, Fault.UNKNOWN),
        ("사과, 과뷁뷁", Verdict.MISTAKE, Fault.UNKNOWN),
        ("사과, 대박", Verdict.CHAT, Fault.WRONG_START),
        ("사과, 과연요", Verdict.CHAT, Fault.UNKNOWN),
        ("사과, 좋다", Verdict.CHAT, Fault.UNKNOWN),
    ],
)
def test_korean(korean, said, verdict, fault):
    ruling = last_ruling(korean, said)
    assert (ruling.verdict, ruling.fault) == (verdict, fault)


@pytest.mark.parametrize(
    "starts", "력역 량양 료요 류유 리이 라나 래내 뢰뇌 루누 름늠 녀여 뇨요 니이 나 러 a".split()
)
def test_the_initial_sound_rule(starts):
    assert LANGUAGES["ko"].endings("가" + starts[0]) == tuple(starts)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_korean_dictionary_needs_no_aff_and_gives_only_its_nouns(settings, newline):
    dic = "5\n사과/25\n과일/10\n산/10\n가다/44\n빨리\n"
    Path("ko.dic").write_text(unicodedata.normalize("NFD", dic), encoding="utf-8", newline=newline)
    tally = import_language("ko", Path("ko.dic"), settings.languages_dir)
    assert tally == {"kept": 2, "not a noun": 2, "not two Hangul syllables or more": 1}
    assert sorted(word.shown for word in Library(settings).lexicon("ko").starting("")) == ["과일", "사과"]


def test_korean_suggests_by_its_letters_and_has_no_link_of_two(korean):
    assert [word.text for word in near_spellings("자전겨", korean, Vocabulary(korean))] == ["자전거"]
    with pytest.raises(WordplayError, match="In Korean, words start with the last syllable"):
        setup.checked(Rules(language="ko", link=2), Vocabulary(korean))


def from_a_list(settings, code, text, encoding="utf-8"):
    Path("list.txt").write_text(text, encoding=encoding)
    tally = import_language(code, Path("list.txt"), settings.languages_dir)
    return Library(settings).lexicon(code), tally


@pytest.fixture
def vietnamese(settings):
    return from_a_list(settings, "vi", "\n".join(word_lists.VIETNAMESE))[0]


@pytest.mark.parametrize(
    ("said", "verdict", "fault"),
    [
        ("học sinh, sinh viên, viên chức", Verdict.ACCEPTED, None),
        ("Học Sinh, " + unicodedata.normalize("NFD", "SINH VIÊN"), Verdict.ACCEPTED, None),
        ("điều hoà, hòa bình", Verdict.ACCEPTED, None),
        ("chung thuỷ, thủy thủ", Verdict.ACCEPTED, None),
        ("quản lí, lý do", Verdict.ACCEPTED, None),
        ("hòa bình, bình hoà, hoà bình", Verdict.MISTAKE, Fault.REPEATED),
        ("cái bàn, bán hàng", Verdict.MISTAKE, Fault.WRONG_START),
        ("lý do, doanh nhân", Verdict.MISTAKE, Fault.WRONG_START),
        ("học sinh, ăn chưa", Verdict.CHAT, Fault.UNKNOWN),
        ("học sinh, mèo xanh", Verdict.CHAT, Fault.UNKNOWN),
        ("học sinh, sinh gì", Verdict.CHAT, Fault.UNKNOWN),
        ("học sinh, sinh j", Verdict.CHAT, Fault.UNKNOWN),
        ("học sinh, nhưng mà", Verdict.CHAT, Fault.WRONG_START),
        ("học sinh, sinh viên :v", Verdict.ACCEPTED, None),
        ("sinh viên, vien chuc", Verdict.SECOND_TRY, Fault.UNKNOWN),
        ("học sinh, sinh", Verdict.CHAT, Fault.UNKNOWN),
        ("học sinh, cảm ơn", Verdict.CHAT, Fault.WRONG_START),
        ("học sinh, sinh vien", Verdict.SECOND_TRY, Fault.UNKNOWN),
        ("học sinh, sinh mèo", Verdict.REFUSED, Fault.UNKNOWN),
        ("viên chức", Verdict.REFUSED, Fault.DEAD_END),
    ],
)
def test_vietnamese(vietnamese, said, verdict, fault):
    ruling = last_ruling(vietnamese, said)
    assert (ruling.verdict, ruling.fault) == (verdict, fault)


@pytest.mark.parametrize(
    "same", ["hòa hoà", "thủy thuỷ", "khỏe khoẻ", "hoàn hòan", "quý qúy quí", "kĩ kỹ", "đi Ði"]
)
def test_one_vietnamese_syllable_in_its_several_spellings(same):
    assert {LANGUAGES["vi"].key(each) for each in same.split()} == {same.split()[0]}


def test_vietnamese_syllables_that_differ_keep_their_spelling():
    syllables = "bàn bán tay tai thúy thúi của giá gì giếng người rượu ngoài khuỷu huýt ý ít ô tô".split()
    assert [LANGUAGES["vi"].key(each) for each in syllables] == syllables


def test_a_vietnamese_word_counts_its_letters_and_falls_back_a_whole_syllable(vietnamese):
    assert last_ruling(vietnamese, "học sinh").points == 7
    assert last_ruling(vietnamese, "học sinh", min_length=8).fault is Fault.TOO_SHORT
    assert last_ruling(vietnamese, "học sinh, sinh viên, viên chức", mode=Mode.ENDLESS).game.needed == (
        "viên_",
    )


def test_at_a_prompt_a_vietnamese_dead_end_still_wins(vietnamese):
    context, game = Context(Vocabulary(vietnamese), MemoryChain()), Game(Rules(language="vi"))
    for typed in ("sinh viên", "viên chức"):
        game = judge(Attempt(1, typed), game, context, amid_chat=False).game
    assert (game.outcome, game.winner) == ("exhausted", 1)


@pytest.mark.parametrize(
    ("message", "word"),
    [
        ("Học  sinh!", "Học sinh"),
        ("công ty", "công ty"),
        ("học sinh haha", "học sinh"),
        ("em là học sinh", None),
    ],
)
def test_a_vietnamese_move_is_two_runs_of_letters(message, word):
    spoken = spoken_word(message, shorthand(), LANGUAGES["vi"])
    assert (spoken and spoken.word) == word


@pytest.mark.parametrize(
    "text",
    [
        "học sinh\nsinh viên\nviên chức\nhọc\nhợp tác xã",
        "1. học sinh\tdanh từ\n2. sinh viên\tdanh từ\n3. viên chức\tdanh từ",
        "học_sinh\nsinh_viên\nviên_chức",
        "học sinh, sinh viên, viên chức",
        unicodedata.normalize("NFD", "học sinh\nsinh viên\nviên chức"),
    ],
)
def test_a_vietnamese_list_keeps_each_word_whole(settings, text):
    lexicon, _ = from_a_list(settings, "vi", text)
    assert sorted(word.shown for word in lexicon.starting("")) == ["học sinh", "sinh viên", "viên chức"]


def test_one_obscene_vietnamese_syllable_is_enough(settings):
    lexicon, _ = from_a_list(settings, "vi", "dâm đãng\nlàm tình\nlàm việc\ntình bạn")
    assert sorted(word.text for word in lexicon.familiar("", Tier.COMMON)) == ["làm việc", "tình bạn"]


@pytest.fixture
def chinese(settings):
    return from_a_list(settings, "zh", "\n".join(word_lists.CHINESE), "gb18030")[0]


@pytest.mark.parametrize(
    ("said", "verdict", "fault"),
    [
        ("一心一意, 意气风发, 发扬光大", Verdict.ACCEPTED, None),
        ("始终如一, 一不做，二不休, 休戚与共", Verdict.ACCEPTED, None),
        ("始终如一, 一不做二不休", Verdict.ACCEPTED, None),
        ("一心一意, 意气风发哈哈哈", Verdict.ACCEPTED, None),
        ("一心一意, 发扬光大", Verdict.MISTAKE, Fault.WRONG_START),
        ("一心一意, 意气疯发", Verdict.SECOND_TRY, Fault.UNKNOWN),
        ("一心一意, 意氣風發", Verdict.ACCEPTED, None),
        ("意气风发, 发扬光大, 大家加油", Verdict.REFUSED, Fault.UNKNOWN),
        ("一心一意, 意思是说可以随便接", Verdict.CHAT, Fault.UNKNOWN),
        ("一心一意, 意外了吧", Verdict.CHAT, Fault.UNKNOWN),
        ("一心一意, 不可思议", Verdict.CHAT, Fault.WRONG_START),
        ("大同小异", Verdict.REFUSED, Fault.DEAD_END),
    ],
)
def test_chinese(chinese, said, verdict, fault):
    ruling = last_ruling(chinese, said)
    assert (ruling.verdict, ruling.fault) == (verdict, fault)


@pytest.mark.parametrize("level", Level)
def test_the_bot_plays_a_dead_end_only_when_it_knows_nothing_else(settings, level):
    lexicon, _ = from_a_list(settings, "ko", "과일\n과녁\n과즙\n일기\n기슭")
    context = Context(Vocabulary(lexicon), MemoryChain())
    games = [Game(Rules(language="ko"), seed, length=1) for seed in range(40)]

    def choices(start):
        chosen = (
            judging.link_of(game.rules).computer_word(level, game._replace(needed=(start,)), context)
            for game in games
        )
        return Counter(word.text for word in chosen if word)

    assert choices("과").most_common(1)[0][0] == "과일" and choices("기").keys() == {"기슭"}
    assert level is not Level.HARD or choices("과").keys() == {"과일"}


def test_in_a_strict_game_a_made_up_idiom_is_a_mistake(chinese):
    assert last_ruling(chinese, "一心一意, 意猫狗鱼", strict=True).verdict is Verdict.MISTAKE


def test_a_chinese_list_of_ordinary_words_still_imports(settings):
    assert (
        last_ruling(from_a_list(settings, "zh", "事情\n情况\n况且")[0], "事情, 情况").verdict
        is Verdict.ACCEPTED
    )


def test_a_twist_takes_a_syllable_and_refuses_a_letter_within_one(korean, vietnamese):
    for lexicon, twist in ((korean, {"banned_letter": "ㅇ"}), (vietnamese, {"required_letter": "y"})):
        with pytest.raises(WordplayError, match="can't be a letter"):
            setup.checked(Rules(language=lexicon.language.code, **twist), Vocabulary(lexicon))
    assert setup.checked(Rules(language="ko", banned_letter="사"), Vocabulary(korean)).banned_letter == "사"
    rules = setup.checked(Rules(language="vi", first_letter="Học"), Vocabulary(vietnamese))
    assert setup.checked(rules, Vocabulary(vietnamese)).first_letter == "học_"
