"""Telling a move from the talk around it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from core.rules.languages import is_letter

MAX_MESSAGE = 200  # characters; anything longer is not one word
MAX_WORD = 64

MAX_ASIDES = 3  # laughs and shorthand after a word

_DRAWN_OUT = re.compile(r"(.)\1+")  # lolll, okkk
_LAUGHTER = re.compile(r"(?:[bm][uw]?a|a)?(?:h+[ae]+){2,}h*|(?:j[ae]){2,}j?|l(?:o+l)+|hm+|w+")
_NOT_WORDS = re.compile(r"<[@#/t:]|@|://|^www\.")  # mentions, timestamps and links
_EMOJI = re.compile(r"<a?:\w+:\d+>|:\w{2,}:|[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeffℹ™Ⓜ]")
_COMMAND = re.compile(r"[!?./$%&+=;,^\\-]+[^\W_]")  # !rank, for another bot
_JOINERS = "'’-・"
_FACES = re.compile(r"(?<!\S)(?:[:;=]'?-?[DPpOo3]|<3)(?!\S)")  # :D, which would read as the word D


def _squeezed(word: str) -> str:
    return _DRAWN_OUT.sub(r"\1", word)


class Phrases:
    """A set of things that people say, which also holds each of them drawn out: hiii, yesss."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_letters: dict[str, list[str]] = {}
        for word in words:
            self._by_letters.setdefault(_squeezed(word), []).append(word)

    def has(self, word: str, *, drawn_out: bool = True) -> bool:
        """True if a lower-case word is one of them."""
        alike = self._by_letters.get(_squeezed(word), ())
        return word in alike or (drawn_out and any(len(word) > len(each) for each in alike))


def _words_of(message: str) -> list[str]:
    """A message's words, without formatting, punctuation and emoji; none if it holds what no move does."""
    if message.isascii() and message.isalpha():
        return [message]
    if len(message) > MAX_MESSAGE:
        return []
    text = _FACES.sub("", _EMOJI.sub("", message)).strip()
    if _NOT_WORDS.search(text) or _COMMAND.match(text):
        return []
    text = unicodedata.normalize("NFKC", text)
    if any(char.isnumeric() and not char.isalpha() for char in text):
        return []
    runs = "".join(char if is_letter(char) or char in _JOINERS else " " for char in text).split()
    return [run.strip(_JOINERS) for run in runs if any(map(str.isalpha, run))]


def lone_word(message: str) -> str | None:
    """The one word in a message; None if it is anything else."""
    words = _words_of(message)
    return words[0] if len(words) == 1 and len(words[0]) <= MAX_WORD else None


class Spoken(NamedTuple):
    """The word that a message may be playing."""

    word: str
    has_aside: bool  # laughter or shorthand came after it


def spoken_word(message: str, shorthand: Phrases) -> Spoken | None:
    """A message's one word, or its first if only laughter and shorthand follow: rabbit lol."""
    first, *rest = _words_of(message) or [""]
    if not 0 < len(first) <= MAX_WORD or len(rest) > MAX_ASIDES:
        return None
    if all(shorthand.has(word) or _LAUGHTER.fullmatch(word) for word in map(str.lower, rest)):
        return Spoken(first, has_aside=bool(rest))
    return None


def is_talk(typed: str, key: str, talk: Phrases, *, is_listed: bool) -> bool:
    """True for a word that counts only if it is a valid move: thanks, lol, k, haha, don't.

    A word of the list is never taken for another drawn out: `beet` is not `bet`.
    """
    return (
        talk.has(key, drawn_out=not is_listed)
        or (len(key) == 1 and key.isascii())
        or any(joiner in typed for joiner in _JOINERS)
        or _LAUGHTER.fullmatch(key) is not None
    )
