"""Telling a move from the chat around it: finding a message's one word, and recognising small talk and names."""

import re
from typing import NamedTuple

from core.rules import kana
from core.rules.languages import ARTICLES, ENGLISH, Language
from core.rules.shiritori.state import Attempt
from core.rules.syllables import GAP
from core.rules.talk import Talk
from core.rules.typed import APOSTROPHES, MAX_WORD, words_of
from core.rules.vocabulary import Dictionary

MAX_ASIDES = 3  # laughs and shorthand after a word

_CHINESE_LAUGHTER = "[哈呵嘿嘻]{2,}"
# \u110f is ㅋ, once it is normalised.
_LAUGHTER = re.compile(
    rf"(?:[bm][uw]?a|a)?(?:h+[ae]+){{2,}}h*|(?:j[ae]){{2,}}j?|l(?:o+l)+|hm+|w+|(?:wk)+w?|\u110f|{_CHINESE_LAUGHTER}"
)
_QUESTION = re.compile("[?？¿؟‽⁇⁈⁉❓❔]")
_CORRECTION = re.compile(r"\*+[^*]+|[^*]+\*+")  # *tomorrow or tomorrow*, but not the italic *egg*


class Spoken(NamedTuple):
    """The one word that a message may be playing, with any sign that it was only said in passing."""

    word: str
    in_passing: bool  # it is a question or a correction, or laughter or shorthand came after it
    article: str = ""  # before it, in some language or other


def _are_asides(words: list[str], shorthand: Talk) -> bool:
    """True if `words` are at most three laughs or bits of shorthand, such as `haha` and `lol`, or there are none."""
    return len(words) <= MAX_ASIDES and all(
        shorthand.has(word) or _LAUGHTER.fullmatch(word) for word in map(str.lower, words)
    )


def spoken_word(message: str, shorthand: Talk, language: Language = ENGLISH) -> Spoken | None:
    """Return the word that a message may be playing, or None if the message is a sentence or has no word.

    Laughter and `shorthand` may follow the word (`rabbit lol`), or an article come before it (`une usine`).
    """
    runs = words_of(message)
    for count in language.runs:
        word, rest = " ".join(runs[:count]), runs[count:]
        if 0 < len(word) <= MAX_WORD and _are_asides(rest, shorthand):
            is_marked = _QUESTION.search(message) or _CORRECTION.fullmatch(message.strip())
            return Spoken(word, in_passing=bool(rest or is_marked))
    if len(runs) == 2 and runs[0].lower() in ARTICLES and len(runs[1]) <= MAX_WORD:
        return Spoken(runs[1], in_passing=False, article=runs[0].lower())
    return None


def as_a_learner_means(typed: str, language: Language) -> str:
    """Return another way to read a typed word: neko as ねこ, l'usine as usine, and 一心一意哈哈 as 一心一意.

    Where there is none, the result is empty or is `typed` itself.
    """
    if language.uses_kana:
        return kana.from_romaji(typed)
    if language.syllables:
        return re.sub(_CHINESE_LAUGHTER + "$", "", typed)
    head, apostrophe, rest = typed.replace("’", "'").partition("'")
    return rest if head.lower() + apostrophe in language.articles else ""


def is_talk(typed: str, dictionary: Dictionary, *, is_listed: bool) -> bool:
    """True for a word that is usually chat, and so is ignored unless it is a valid move: thanks, lol, k, don't.

    So is a phrase, such as かわいいね. `is_listed` says that the dictionary has `typed`. If it does not, chat with
    repeated letters counts too (`hiii`); if it does, `beet` is not taken for `bet`.
    """
    key = dictionary.language.key(typed)
    if dictionary.language.uses_kana and not is_listed and kana.ends_like_a_phrase(typed):
        return True
    if (syllables := dictionary.language.syllables) and not is_listed and syllables.is_phrase(key):
        return True
    return (
        dictionary.talk.has(key, drawn_out=not is_listed)
        or key.rpartition(GAP)[2] in dictionary.talk.particles
        or (len(key) == 1 and key.isascii())
        or not APOSTROPHES.isdisjoint(typed)
        or (" " in typed and not syllables)
        or _LAUGHTER.fullmatch(key) is not None
    )


def is_first_name(typed: str, dictionary: Dictionary, *, is_listed: bool) -> bool:
    """True if `typed` is in our list of first names. One that `is_listed` as a word too needs its capital: Rose."""
    return dictionary.talk.is_first_name(typed, dictionary.language.key(typed), is_listed=is_listed)


def may_be_chat(attempt: Attempt, dictionary: Dictionary) -> bool:
    """True for a valid word that would have been ignored as chat, had it not been valid: `sorry`, `Sally`, `soup?`."""
    return (
        attempt.in_passing
        or is_talk(attempt.typed, dictionary, is_listed=True)
        or is_first_name(attempt.typed, dictionary, is_listed=True)
    )
