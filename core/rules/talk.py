"""Telling chat, such as lol or a friend's first name, from an attempt at a move."""

import re
from collections.abc import Container, Iterable

from core.rules.languages import fold

_DRAWN_OUT = re.compile(r"(.)(?=\1)")  # lolll, okkk


def _squeezed(word: str) -> str:
    """A word with each run of one letter cut to a single letter: `yesss` is `yes`."""
    return _DRAWN_OUT.sub("", word)


class Talk:
    """One language's words that are chat and not moves, such as hi and lol, and the first names that we know.

    `seldom_words` are the names that the word list also has, but that people seldom mean as words.
    """

    def __init__(
        self,
        words: Iterable[str],
        first_names: Container[str] = (),
        seldom_words: Container[str] = (),
        particles: Container[str] = (),
    ) -> None:
        self._first_names, self._seldom_words = first_names, seldom_words
        self.particles = particles  # syllables that make a remark of any word that ends in one
        self._words = frozenset(words)
        self._by_letters: dict[str, list[str]] = {}
        for word in self._words:
            self._by_letters.setdefault(_squeezed(word), []).append(word)

    def has(self, word: str, *, drawn_out: bool = True) -> bool:
        """True if a lower-case word is chat. With `drawn_out`, so is one with its letters repeated: hiii, yesss."""
        alike = self._by_letters.get(_squeezed(word), ()) if drawn_out else ()
        return word in self._words or any(len(word) > len(each) for each in alike)

    def is_first_name(self, typed: str, key: str, *, is_listed: bool) -> bool:
        """True if typed text is someone's first name: Michael, emma or Rose.

        If the word list has it (`is_listed`), as it has rose, it is a name only with its capital, unless it is seldom
        meant as a word.
        """
        if fold(key) not in self._first_names:
            return False
        return typed[:1].isupper() or not is_listed or key in self._seldom_words
