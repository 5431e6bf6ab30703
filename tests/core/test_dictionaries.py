"""Hunspell, tournament lists, an owner's obscene words, and Japanese for learners."""

import shutil

import pytest

from core.errors import WordplayError
from core.files import ROOT
from core.lexicon import hunspell
from core.lexicon.importer import import_language
from core.lexicon.library import Library
from core.lexicon.list_reader import entries
from core.lexicon.patterns import Patterns, read_entries
from core.rules import Vocabulary, kana
from core.rules.vocabulary import Tier
from core.scrabble.search import dawg
from core.settings import Settings
from tests.support import outside

AFF = """SET ISO8859-1
FORBIDDENWORD !
ONLYINCOMPOUND c
NEEDAFFIX n
PFX R Y 1
PFX R 0 re .
SFX S Y 2
SFX S 0 s [aeo]
SFX S z ces z
SFX D Y 1
SFX D o ito/S o
"""
DIC = "5\naño/SD\nluz/SR\naños/!\ninter/c\ngafa/nS\n"


@pytest.fixture
def pair(tmp_path):
    (tmp_path / "es.aff").write_bytes(AFF.encode("latin-1"))
    (tmp_path / "es.dic").write_bytes(DIC.encode("latin-1"))
    return tmp_path / "es.dic"


def test_hunspell_affixes_encoding_and_exclusions(pair):
    assert set(hunspell.forms(pair)) == set("año añito añitos luz luces reluz reluces gafas".split())


def test_elided_forms_clitics_and_unit_symbols_are_not_spelled_out(pair):
    affixes = "PFX L Y 2\nPFX L 0 l' .\nPFX L 0 z .\nSFX P Y 2\nSFX P 0 -lo .\nSFX P 0 s .\n"
    pair.with_suffix(".aff").write_text("KEEPCASE k\nNOSUGGEST n\n" + affixes)
    pair.write_text("4\nami/LP\nmol/Lkn\napril/k\nrendez-vous\n")
    assert set(hunspell.forms(pair)) == {"ami", "amis", "zami", "zamis", "april", "rendez-vous"}


def test_a_true_affix_may_have_an_apostrophe_or_a_hyphen(pair):
    pair.with_suffix(".aff").write_text("PFX R N 1\nPFX R 0 re- .\nSFX S N 1\nSFX S 0 's .\n")
    pair.write_text("2\nenter/R\nfoto/S\n")
    assert set(hunspell.forms(pair)) == {"enter", "re-enter", "foto", "foto's"}


def test_a_part_of_a_word_is_not_made_whole_by_losing_its_mark(tmp_path):
    (tmp_path / "list").write_text("arbre\naujourd'\ninfra-\n-isme\n'chat'\n")
    tally = import_language("fr", tmp_path / "list", tmp_path / "languages")
    words = Library(Settings(data_dir=tmp_path)).lexicon("fr").starting("")
    assert (sorted(word.text for word in words), tally["only a part of a word"]) == (["arbre", "chat"], 3)


def test_a_missing_half_and_too_many_forms_are_refused(pair, monkeypatch, tmp_path):
    monkeypatch.setattr(hunspell, "MAX_FORMS", 5)
    with pytest.raises(WordplayError, match="more than the limit of 5"):
        import_language("es", pair, tmp_path)
    pair.with_suffix(".aff").unlink()
    with pytest.raises(WordplayError, match=r"es\.aff is missing"):
        import_language("es", pair, tmp_path)


def test_a_stem_with_millions_of_forms_is_refused(pair):
    kinds = (("PFX", "P", ""), ("SFX", "A", "/B"), ("SFX", "B", ""))
    rules = (
        f"{kind} {flag} Y 400\n"
        + "".join(f"{kind} {flag} 0 {flag}{number}{more} .\n" for number in range(400))
        for kind, flag, more in kinds
    )
    pair.with_suffix(".aff").write_text("".join(rules))
    pair.write_text("1\nstem/PA\n")
    with pytest.raises(WordplayError, match="'stem' has more than the limit"):
        next(hunspell.forms(pair))


def test_stems_that_give_no_word_are_reported(pair, tmp_path):
    assert "other words ('años', 'inter')" in "".join(import_language("es", pair, tmp_path).report())


@pytest.mark.parametrize(
    ("package", "name", "known", "unknown"),
    [
        ("hunspell-es", "es_ES", "casas años tengo", "tengos"),
        ("hunspell-de-de", "de_DE", "Häuser gegangen Straße", "arbeits"),
        ("hunspell-fr", "fr_FR", "arbre aime kilomètres", "l'arbre j'aime l'zonai zmol jusqu"),
    ],
)
def test_libreoffices_dictionaries(package, name, known, unknown):
    forms = set(hunspell.forms(outside.debian(package, f"/usr/share/hunspell/{name}.dic")))
    assert forms >= set(known.split()) and forms.isdisjoint(unknown.split())


@pytest.mark.parametrize(
    "title",
    [
        "",
        "Collins Scrabble Words (2019). Words only.\n\n",
        "OUR CLUB LIST\nSECOND EDITION\n",
        "A CLUB LIST\n\n",
    ],
)
def test_a_title_is_no_word(title):
    assert (
        list(entries(title + "AA lava [n -S]\nAB a muscle\nAD\tnotice\nAE one\nAG\n"))
        == "AA AB AD AE AG".split()
    )


def test_an_owners_obscene_words_let_the_bot_speak(tmp_path):
    settings = Settings(data_dir=tmp_path)
    (tmp_path / "list").write_text("kissa\npaska\npaskat\n")
    import_language("fi", tmp_path / "list", settings.languages_dir)
    assert not Library(settings).lexicon("fi").knows_obscenities
    (tmp_path / "obscene").mkdir()
    (tmp_path / "obscene" / "fi.txt").write_text("# ours\r\nPASKA*\r\n", encoding="utf-16")
    finnish = Library(settings).lexicon("fi")
    assert [word.text for word in finnish.starting("") if not finnish.is_obscene(word)] == ["kissa"]


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("sm*g", "smg smog smiling"),
        ("sm*g*", "smg smog smiling smogs"),
        ("*mog", "smog asmog"),
        ("smo*", "smog smogs"),
        ("*m*o*s", "smogs"),
    ],
)
def test_a_star_is_any_letters_wherever_it_stands(pattern, matches):
    words = "smg smog smiling smogs asmog sag".split()
    assert [word for word in words if word in Patterns([pattern])] == matches.split()


def test_a_small_vowel_may_be_dropped():
    assert set(kana.endings("そふぁ", lenient=False)) == {"ふぁ", "あ", "ふ"}


def test_a_beginners_japanese_noun_is_shown_with_its_own_meaning(imported):
    japanese = Library(Settings(data_dir=imported("ja").parent)).lexicon("ja")
    places = []
    for reading, written in (
        entry.split("=") for entry in read_entries(ROOT / "tests/data/beginner_nouns.txt")
    ):
        found = japanese.lookup(reading)
        meanings = list(dict.fromkeys(word.meaning for word in found))
        places.append(meanings.index(next(word.meaning for word in found if word.shown == written)))
    assert sum(place < 3 for place in places) >= 0.95 * len(places)
    assert places.count(0) >= 0.8 * len(places)
    assert japanese.lookup("りす")[0].meaning == "squirrel" and japanese.format_number == 3


def test_a_suffixed_code_from_the_last_release_stays_a_language_of_its_own(tmp_path):
    settings = Settings(data_dir=tmp_path)
    settings.languages_dir.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format-1-fr.marisa", settings.languages_dir / "fr-ca.marisa")
    shutil.copy(ROOT / "tests/fixtures/format-1-ja.marisa", settings.languages_dir / "ja.marisa")
    library = Library(settings)
    assert library.variants() == [] and library.language("fr-ca").code == "fr-ca"
    assert library.lexicon("ja").format_number == 1


@pytest.mark.parametrize("code", ["en", "en-gb", "fr"])
def test_a_word_with_an_apostrophe_or_a_hyphen_links_but_is_no_tile_word(tmp_path, code):
    (listed := tmp_path / "list").write_text("isn't\nit’s\nits\ntin\ntin-tin\n", encoding="utf-8")
    settings = Settings(data_dir=tmp_path, word_list=listed)
    if code != "en":
        import_language(code, listed, settings.languages_dir)
    library = Library(settings)
    vocabulary = Vocabulary(lexicon := library.lexicon(code))
    words = ["isnt", "its", "tin", "tintin"]
    assert all(map(vocabulary.is_valid, words))
    assert list(filter(vocabulary.for_tiles().is_valid, words)) == ["its", "tin"]
    assert code == "en" or not any("'" in word.shown for word in lexicon.familiar("", Tier.COMMON))
    graph = dawg.build_for(lexicon, library.tileset_of(lexicon.language))
    assert [word for word in words if (end := graph.walk(word.upper())) and end.lengths & 1] == ["its", "tin"]
