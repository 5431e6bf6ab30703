"""The numbered formats of an imported dictionary's file, and how each is read. Every format still opens.

1. Words, with no mark. The ranks in a Japanese dictionary do not tell its common words apart.
2. Japanese words are ranked by how well known they are, and a dictionary may be a variant, such as en-club.
3. A word may have a space in it, as Vietnamese words do. Elided forms (l'arbre) and phrases are left out.

A mark is a record of one control character. Format 2 marked only its Japanese files and its variants: its other files
are read just as those of format 1 are.
"""

import marisa_trie

from core.rules.languages import Language, as_variant, language_for, plain_language

LATEST = 3
FIRST_WITH_RANKS = 2
FIRST_WITH_SPACES = 3

_VARIANT_MARK = "\x06"
_FORMAT_MARKS = {2: "\x07", 3: "\x08"}


def marks_for(language: Language) -> list[str]:
    """The marker strings to store beside the words of a newly imported dictionary, which say how to read the file.

    One gives its format number. A second is added for a variant, which is a list that is played by another language's
    rules, as en-club is by English's.
    """
    return [_FORMAT_MARKS[LATEST], _VARIANT_MARK] if language.variant_of else [_FORMAT_MARKS[LATEST]]


def format_of(trie: marisa_trie.Trie) -> int:
    """The format number of an imported dictionary's file, going by the marker stored in it. With none, it is 1."""
    return max((number for number, mark in _FORMAT_MARKS.items() if mark in trie), default=1)


def language_of(code: str, trie: marisa_trie.Trie) -> Language:
    """The `Language` whose rules an imported dictionary was built by, and so must be played by.

    A code such as pt-br takes the rules of pt only if the file is marked as a variant of it. A Vietnamese file from
    before format 3 holds single syllables, so it gets plain rules, by which words link by their last letter.
    """
    language = (_VARIANT_MARK in trie and as_variant(code)) or language_for(code)
    if language.is_spaced and format_of(trie) < FIRST_WITH_SPACES:
        return plain_language(code, language.name)
    return language
