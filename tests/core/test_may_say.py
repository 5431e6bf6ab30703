"""The one test of whether the bot may show a word."""

import pytest

from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.rules.languages import ENGLISH
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Game
from core.rules.vocabulary import HIDDEN, Vocabulary
from core.shiritori import telling


@pytest.fixture
def english(library):
    return Vocabulary(
        library.english, blocked=frozenset(["table", "blorp"]), blocked_elsewhere=frozenset(["vélo"])
    )


@pytest.fixture
def lexicon_of(settings, add_language):
    def get(code):
        add_language(code)
        return Library(settings).lexicon(code)

    return get


@pytest.mark.parametrize(
    "text",
    [
        "shit",
        "SHÏT",
        "ｓｈｉｔ",
        "oh-shit",
        "s h i t",
        "sh\u200bit",
        "wetbacks",
        "Table",
        "a táble leg",
        "BLORP!",
        "velo",
        *"sandnigga stupidcunt killallkikes dickface fuuuck faggg blorps".split(),
        *["n i g g e r", "nig ger", "you cu nt", "you*cu*nt", "very bl orp"],
    ],
)
def test_no_case_accent_or_phrase_makes_a_word_sayable(english, text):
    assert not english.may_say(text) and english.masked(text) == HIDDEN


@pytest.mark.parametrize("text", ["", "42", "tables", "stable", "class", "Scunthorpe", "ice cream", "zzxq"])
def test_other_words_are_said(english, text):
    assert english.may_say(text)


def test_a_listed_word_is_judged_as_its_text_is(english):
    words = [english.lookup(each)[0] for each in ("chair", "table", "shit")]
    assert list(map(english.may_say, words)) == [True, False, False]


def test_another_language_has_its_own_words_and_english_swearing_too(lexicon_of):
    french = Vocabulary(lexicon_of("fr"), blocked_elsewhere=frozenset(["blorp"]))
    assert not any(map(french.may_say, ["Merde", "l'enculé", "fucking", "blorp"]))
    assert french.may_say("retard") and Vocabulary(lexicon_of("es")).may_say("cono")


def test_japanese_goes_by_the_main_sense_and_by_what_it_means(lexicon_of):
    japanese = Vocabulary(lexicon := lexicon_of("ja"), blocked=frozenset(["りんご"]), clean=True)
    assert not any(
        map(japanese.may_say, ["裸婦", "らふが", "ファック", "売春婦", "林檎", "あかいリンゴです"])
    )
    assert "裸婦" not in [word.shown for word in lexicon.familiar("ら", 2)]
    assert all(
        japanese.may_say(each) and japanese.is_valid(each) for each in ["いぬ", "豚", "ピザ", "生死", "かめ"]
    )


def test_a_syllable_that_is_obscene_by_itself_is_not_named_as_the_link(settings, tmp_path):
    (tmp_path / "vi.txt").write_text("con đĩ\nđi học\nhọc sinh", encoding="utf-8")
    import_language("vi", tmp_path / "vi.txt", settings.languages_dir)
    vietnamese = Vocabulary(Library(settings).lexicon("vi"), blocked=frozenset(["học sinh"]))
    assert vietnamese.may_say("đi học") and not vietnamese.may_say("một học sinh giỏi")
    game = Game(Rules(language="vi"), last_word="con đĩ", needed=("đĩ_", "đi_"))
    assert telling._game(game, vietnamese) == game._replace(last_word=HIDDEN, needed=(HIDDEN, "đi_"))


@pytest.mark.parametrize(
    ("word", "unwanted"),
    [
        ("spade", "Black"),
        ("taco", "Mexican"),
        ("fairy", "homosexual"),
        ("frog", "French"),
        ("guinea", "Italian"),
    ],
)
def test_a_slurs_sense_is_given_only_when_it_is_asked_for(library, wordnet, word, unwanted):
    assert [each for each in library.senses(word) if unwanted in each.gloss] == []
    assert any(unwanted in each.gloss for each in library.senses(word, with_slurs=True))
    assert unwanted not in library.short_meaning(library.english.lookup(word)[0], ENGLISH)


@pytest.mark.parametrize("spellings", ["colour color", "colours colors", "grey gray", "realise realize"])
def test_both_spellings_of_a_word_have_the_same_meanings(library, wordnet, spellings):
    british, american = (
        [each.gloss for each in library.senses(word) if each.is_of_a_word] for word in spellings.split()
    )
    assert british == american != []


@pytest.mark.parametrize(
    ("code", "innocent", "obscene"),
    [
        (
            "en",
            "niggle snigger retardant lynchpin negroni mishit crappie gay bisexual",
            "retard shitty sexual",
        ),
        ("fr", "partout baisser chianti bordelais sextant", "partouze baiser chiant bordel"),
        ("de", "Marsch Einmarsch harsch Sextett Rechtsexperte Barsch", "Arsch Arschloch Gruppensex"),
        ("es", "sexto follaje sexenio sexteto", "sexo follar"),
    ],
)
def test_clean_words_takes_no_innocent_word_for_one_that_it_looks_like(
    library, lexicon_of, code, innocent, obscene
):
    clean = Vocabulary(library.english if code == "en" else lexicon_of(code), clean=True)
    assert [each for each in innocent.split() if clean.is_blocked(each) or not clean.may_say(each)] == []
    assert [each for each in obscene.split() if not clean.is_blocked(each)] == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((each, HIDDEN) for each in ("Kike", "Cum", "Dick Head", "Ni gger", "Bl orp")),
        *((each, each) for each in ("Nancy", "Dick Van Dyke", "Chris Hitchens", "Yamashita")),
    ],
)
def test_a_players_name_is_no_way_round(english, name, shown):
    assert english.masked_name(name) == shown
