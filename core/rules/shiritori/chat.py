"""Telling a move from the talk around it."""

import re
from typing import NamedTuple

from core.rules import kana
from core.rules.languages import ARTICLES, Language
from core.rules.talk import Talk
from core.rules.typed import JOINERS, MAX_WORD, words_of

MAX_ASIDES = 3  # laughs and shorthand after a word

_LAUGHTER = re.compile(r"(?:[bm][uw]?a|a)?(?:h+[ae]+){2,}h*|(?:j[ae]){2,}j?|l(?:o+l)+|hm+|w+")


class Spoken(NamedTuple):
    """The word that a message may be playing."""

    word: str
    has_aside: bool  # laughter or shorthand came after it
    article: str = ""  # before it, in some language or other


def spoken_word(message: str, shorthand: Talk) -> Spoken | None:
    """A message's one word, or its first if only laughter and shorthand follow: rabbit lol."""
    first, *rest = words_of(message) or [""]
    if not 0 < len(first) <= MAX_WORD or len(rest) > MAX_ASIDES:
        return None
    if all(shorthand.has(word) or _LAUGHTER.fullmatch(word) for word in map(str.lower, rest)):
        return Spoken(first, has_aside=bool(rest))
    if len(rest) == 1 and first.lower() in ARTICLES and len(rest[0]) <= MAX_WORD:
        return Spoken(rest[0], has_aside=False, article=first.lower())
    return None


def as_a_learner_means(typed: str, language: Language) -> str:
    """Another way to read a word, if there is one: neko as ねこ, and l'usine as usine."""
    if language.uses_kana:
        return kana.from_romaji(typed)
    head, apostrophe, rest = typed.replace("’", "'").partition("'")
    return rest if head.lower() + apostrophe in language.articles else ""


def is_talk(typed: str, key: str, talk: Talk, *, is_listed: bool) -> bool:
    """True for a word that counts only if it is a valid move: thanks, lol, k, haha, don't.

    A word of the list is never taken for another drawn out: `beet` is not `bet`.
    """
    return (
        talk.has(key, drawn_out=not is_listed)
        or (len(key) == 1 and key.isascii())
        or any(joiner in typed for joiner in JOINERS)
        or _LAUGHTER.fullmatch(key) is not None
    )
