"""The rules of a language whose words link by a whole syllable. Korean, Vietnamese and Chinese each fill them in."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from core.phrases import Phrase

# It stands for the space in a key, học_sinh, and ends a link, so that sinh_ is not answered by a longer syllable.
GAP = "_"


def letter_count(key: str) -> int:
    """The length of a word's key, not counting the `_` that stands for a space."""
    return len(key) - key.count(GAP)


def half_hidden(word: str) -> str:
    """A hint at a word: its first half, and a `_` for each letter of the rest. `apple` is `app__`."""
    shown = (len(word) + 1) // 2
    return word[:shown] + "_" * (len(word) - shown)


class Syllables(NamedTuple):
    """The rules of a language in which a word must begin with the last syllable of the one before, as in Korean.

    Its functions take a word's look-up form, from `Language.key`, except `spaced_key`, which makes that form.
    """

    rule: Phrase  # the one that a newcomer needs
    unknown: Phrase  # why a {word} that the dictionary lacks does not count
    form: re.Pattern[str]  # of every key, so that an import can leave the rest out
    form_name: Phrase  # the same for people: it follows "words of"
    starts_after: Callable[[str], tuple[str, ...]]
    is_phrase: Callable[[str], bool]  # for what the dictionary lacks: it reads as talk
    # Also for what it lacks: it may be talk, a gap in the list or a kind of word that never counts.
    is_in_doubt: Callable[[str], bool] = lambda key: False
    has_gaps: bool = False  # its lists lack everyday words, so leaving the next player none is no win
    clue: Callable[[str], str] = half_hidden
    runs: tuple[int, ...] = (1,)  # how many runs of letters a move may be typed in, the likeliest first
    # Where spaces part the syllables, this gives the key of lower-case text.
    spaced_key: Callable[[str], str] | None = None


def in_parts(key: str) -> str:
    """Split text into the keystrokes that make it: each Hangul syllable into letters, each accent from its vowel."""
    return unicodedata.normalize("NFD", key)
