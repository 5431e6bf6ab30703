"""Imported dictionaries, and how each language links."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from marisa_trie import Trie

from core.errors import WordplayError
from core.files import ROOT
from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.lexicon.wordnet import WordNet
from core.rules import Attempt, Fault, Game, Level, Mode, Rules, judge
from core.rules.languages import LANGUAGES
from core.rules.shiritori import setup
from core.rules.shiritori.state import Context, MemoryChain
from core.rules.vocabulary import Vocabulary, Word


def last_ruling(settings, code, words, **options):
    context = Context(Vocabulary(Library(settings).lexicon(code)), MemoryChain(), None)
    game = Game(Rules(language=code, **options), lives=1)
    for word in words.split():
        assert not game.outcome, word
        game = (ruling := judge(Attempt(1, word), game, context, amid_chat=False)).game
    return ruling


@pytest.mark.parametrize(
    ("code", "words", "fault"),
    [
        ("fr", "café éléphant thé eau", None),
        ("fr", "cafe ELEPHANT", None),
        ("fr", "été été", Fault.REPEATED),
        ("es", "caña año", None),
        ("es", "pan ñandú", Fault.WRONG_START),
        ("de", "Fuß sonne Esel", None),
        ("de", "FUSS Straße", None),
        ("pl", "kość ćma arbuz", None),
        ("pl", "kość cel", Fault.WRONG_START),
        ("pl", "idą auto", None),
        ("id", "makan nasi ikan negara anak-anak kucing", None),
        ("id", "membaca buku", Fault.WRONG_START),
        ("ja", "りんご ごりら", None),
        ("ja", "林檎 ごり リンゴ", Fault.REPEATED),
        ("ja", "ﾘﾝｺﾞ ごり 林檎", Fault.REPEATED),
        ("ja", "コーヒー ひと", None),
        ("ja", "コーヒー いぬ", None),
        ("ja", "でんしゃ しゃかい", None),
        ("ja", "でんしゃ やま", None),
        ("ja", "パーティー いす", None),
        ("ja", "消しゴム むし", None),
        ("ja", "けしゴム", None),
        ("ja", "みかん", Fault.LOSING_FINAL),
        ("ja", "食べる", Fault.UNKNOWN),
        ("ja", "りんご こま", Fault.WRONG_START),
    ],
)
def test_real_dictionaries(settings, add_language, code, words, fault):
    add_language(code)
    ruling = last_ruling(settings, code, words)
    assert ruling.fault is fault
    assert bool(ruling.game.outcome) == bool(fault)


def test_japanese_takes_the_reading_that_fits_and_can_be_lenient(settings, add_language):
    add_language("ja")
    assert last_ruling(settings, "ja", "うし 市場").word.text == "しじょう"
    assert last_ruling(settings, "ja", "かい 市場").word.text == "いちば"
    assert last_ruling(settings, "ja", "りんご こま", lenient_dakuten=True).fault is None


@pytest.mark.parametrize(
    ("code", "encoding", "listed", "played"),
    [
        ("ru", "cp1251", "конь нос часы сок кот", "конь нос сок"),
        ("ru", "utf-16", "конь нос часы сок кот", "ЧАСЫ сок"),
        ("tr", "utf-8", "kapı ırmak kedi ip para", "KAPI IRMAK KEDİ İP"),
        ("ka", "utf-8", "კატა ატამი ია", "კატა ატამი"),
    ],
)
def test_other_alphabets(settings, code, encoding, listed, played):
    Path("list.txt").write_text("\n".join(listed.split()), encoding=encoding)
    import_language(code, Path("list.txt"), settings.languages_dir)
    assert last_ruling(settings, code, played).fault is None


def test_turkish_keeps_its_two_is_apart(settings):
    Path("list.txt").write_text("kapı\nırmak\nip", encoding="utf-8")
    import_language("tr", Path("list.txt"), settings.languages_dir)
    assert last_ruling(settings, "tr", "kapı ip").fault is Fault.WRONG_START


def test_an_import_counts_what_it_drops_and_a_failed_one_keeps_the_old(settings):
    Path("list.txt").write_text("chat\ntable\nParis\nx\nb2b")
    tally = import_language("fr", Path("list.txt"), settings.languages_dir)
    assert (tally["kept"], tally.total()) == (2, 5)
    Path("list.txt").write_text("123\n")
    with pytest.raises(WordplayError, match="no usable French words"):
        import_language("fr", Path("list.txt"), settings.languages_dir)
    with pytest.raises(WordplayError, match="not a language code"):
        import_language("../fr", Path("list.txt"), settings.languages_dir)
    assert "chat" in Library(settings).lexicon("fr")


def test_no_opponent_where_we_cannot_tell_what_is_obscene(settings):
    Path("list.txt").write_text("კატა\nატამი", encoding="utf-8")
    import_language("ka", Path("list.txt"), settings.languages_dir)
    with pytest.raises(WordplayError, match="which ones are rude"):
        setup.checked(Rules(Mode.VERSUS, "ka", Level.EASY), Vocabulary(Library(settings).lexicon("ka")))


@pytest.mark.parametrize(
    ("form", "lemma"),
    [("geese", "goose"), ("ran", "run"), ("hoped", "hope"), ("cities", "city"), ("was", "be")],
)
def test_wordnet_finds_the_base_form(wordnet, form, lemma):
    assert WordNet(wordnet).senses(form)[0].lemma == lemma


@pytest.mark.parametrize("part", ["noun", "verb", "adj", "adv"])
def test_wordnet_finds_entries_all_through_each_index(wordnet, part):
    lemmas = [
        line.split()[0] for line in (wordnet / f"index.{part}").read_text().splitlines() if line[0] != " "
    ]
    copy = WordNet(wordnet)
    for lemma in [*lemmas[::37], lemmas[-1]]:
        assert lemma.replace("_", " ") in [sense.lemma for sense in copy.senses(lemma, 1)]


@pytest.mark.parametrize("name", ["data.noun", "data.adv"])
def test_a_wordnet_file_with_other_line_ends_is_named(wordnet, settings, name):
    folder = shutil.copytree(wordnet, Path("resaved"))
    (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    library = Library(replace(settings, wordnet_dir=folder))
    with pytest.raises(WordplayError, match=f"{name} is damaged"):
        library.senses("well")
    with pytest.raises(WordplayError, match=f"{name} is damaged.* in resaved"):
        library.checked_wordnet()
    assert library.short_meaning(Word("well", "well", "well"), LANGUAGES["en"]) == ""


def test_an_import_keeps_the_names_that_it_drops(settings):
    Path("list.txt").write_text("chat\ntable\nToulouse")
    import_language("fr", Path("list.txt"), settings.languages_dir)
    assert last_ruling(settings, "fr", "chat toulouse").fault is Fault.UNKNOWN  # at a prompt
    assert last_ruling(settings, "fr", "chat toulouse", names=True).word.shown == "Toulouse"


@pytest.mark.parametrize(
    ("version", "code", "words"),
    [
        (1, "fr", "chat table ete"),
        (1, "ja", "林檎 ごみ"),
        (2, "fr", "chat table ete"),
        (2, "ja", "林檎 ごりら"),
        (1, "vi", "học con nhà"),
        (2, "vi", "học con nhà"),
        (2, "ko", "사과 과일 일기"),
    ],
)
def test_a_language_that_a_release_imported_still_plays(settings, version, code, words):
    settings.languages_dir.mkdir(parents=True)
    shutil.copy(
        ROOT / "tests" / "fixtures" / f"format-{version}-{code}.marisa",
        settings.languages_dir / f"{code}.marisa",
    )
    assert last_ruling(settings, code, words).fault is None


@pytest.mark.parametrize(
    ("fixture", "read_as"),
    [("1-fr", 1), ("1-ja", 1), ("1-vi", 1), ("2-fr", 1), ("2-ja", 2), ("2-ko", 1), ("2-vi", 1), ("3-ru", 3)],
)
def test_each_format_opens_with_every_word(settings, fixture, read_as):
    path, code = ROOT / "tests" / "fixtures" / f"format-{fixture}.marisa", fixture[2:]
    settings.languages_dir.mkdir(parents=True)
    shutil.copy(path, settings.languages_dir / f"{code}.marisa")
    lexicon = Library(settings).lexicon(code)
    words = list(lexicon.starting(""))
    assert lexicon.format_number == read_as
    assert len(words) == sum(record[0] > " " for record in Trie().frombytes(path.read_bytes())) > 0
    assert all(word in lexicon.lookup(word.shown) for word in words)


def test_copying_over_a_language_in_use_does_no_harm(settings):
    Path("list.txt").write_text("chat\ntable")
    folder = replace(settings, data_dir=Path("José").absolute())
    import_language("fr", Path("list.txt"), folder.languages_dir)
    library, path = Library(folder), folder.languages_dir / "fr.marisa"
    old, whole = library.lexicon("fr"), path.read_bytes()
    for size in (0, len(whole) // 2, len(whole)):
        path.write_bytes(whole[:size])
        assert "chat" in old
        assert "chat" in library.lexicon("fr")
