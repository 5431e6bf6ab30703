"""What people say in passing."""

import re
from collections.abc import Iterable

_DRAWN_OUT = re.compile(r"(.)\1+")  # lolll, okkk


def _squeezed(word: str) -> str:
    return _DRAWN_OUT.sub(r"\1", word)


class Talk:
    """A set of things that people say, which also holds each of them drawn out: hiii, yesss."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_letters: dict[str, list[str]] = {}
        for word in words:
            self._by_letters.setdefault(_squeezed(word), []).append(word)

    def has(self, word: str, *, drawn_out: bool = True) -> bool:
        """True if a lower-case word is one of them."""
        alike = self._by_letters.get(_squeezed(word), ())
        return word in alike or (drawn_out and any(len(word) > len(each) for each in alike))
