"""The fragments that a word bomb asks for."""

from contextlib import suppress
from contextvars import copy_context
from itertools import chain

import pytest

from core.lexicon.patterns import obscenities
from core.rules.languages import LANGUAGES
from core.rules.pieces import MoreToCount, must_be_brief
from core.rules.shiritori.fragments import KEPT, fragments_of
from core.rules.vocabulary import Shape, Word
from core.rules.word_set import WordSet


@pytest.fixture(scope="module")
def english(library):
    return fragments_of(library.english)


def test_english_has_the_known_numbers_of_fragments(english):
    counts = english.counts.values()
    assert [sum(count >= least for count in counts) for least in (500, 100, 30)] == [190, 852, 1952]


def test_the_alphabet_leaves_out_the_rarest_letters(english):
    assert set("abcdefghijklmnopqrstuvwxyz") - set(english.alphabet) == set("jqxz")


@pytest.mark.parametrize("luck", [0, 0.3, 0.9999])
def test_each_word_with_a_fragment_is_found_once_from_any_place(library, english, luck):
    expected = sorted(key for key in library.english.familiar_keys("") if "ana" in key)
    assert sorted(english.keys_with("ana", luck)) == expected and "banana" in expected


def test_no_fragment_spells_or_invites_an_obscene_word(library, english):
    offered = set(chain(*english.bands))
    assert {"ing", "er", "ght", "con", "pro"} <= offered
    assert offered.isdisjoint("ass tit cum pee nig igg uck shi coc dic unt rap xu vag".split())
    assert not any(library.english.is_obscene(Word(each, each, each)) for each in offered)


def test_without_a_list_of_obscene_words_fragments_have_two_letters():
    fragments = fragments_of(WordSet(f"{first}ing" for first in "bdfgkprstwz"))
    assert sorted(chain(*fragments.bands)) == ["in", "ng"]


@pytest.mark.parametrize("code", [code for code, each in LANGUAGES.items() if not each.uses_kana])
def test_each_language_without_kana_lists_its_obscene_words_as_keys(code):
    stems = [stem for patterns in obscenities(code) for stem in patterns.stems]
    assert stems and [LANGUAGES[code].key(stem) for stem in stems] == stems


def test_words_that_a_twist_rules_out_are_not_counted(library):
    fragments = fragments_of(library.english, Shape(banned="e", required="z"))
    expected = {
        key for key in library.english.familiar_keys("") if "z" in key and "e" not in key and "in" in key
    }
    assert (set(fragments.keys_with("in")), fragments.counts["in"]) == (expected, len(expected))
    assert "z" in fragments.alphabet and "e" not in fragments.alphabet


def test_more_counts_than_are_kept_can_take_turns_and_all_finish():
    def one_piece(shape):
        must_be_brief.set(True)
        with suppress(MoreToCount):
            return fragments_of(words, shape)

    words = WordSet(f"{first}ing" for first in "bdfgkprstwz")
    waiting = [Shape(min_length=number) for number in range(KEPT + 5)]
    for _ in range(5):
        waiting = [shape for shape in waiting if not copy_context().run(one_piece, shape)]
    assert waiting == []
