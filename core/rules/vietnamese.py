"""Nối từ: Vietnamese words of two syllables, of which the second begins the next word."""

import re
import unicodedata
from functools import lru_cache

from core.phrases import Phrase
from core.rules.syllables import GAP, Syllables, half_hidden, in_parts

_TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
_SHAPED_VOWELS = "ăâêôơư"
_VOWELS = "aeiouy" + _SHAPED_VOWELS
# A syllable without its tone: the consonants before its vowels, the vowels, and those after.
_SYLLABLE = re.compile(
    f"(qu|gi|ngh?|[cgknpt]h|tr|[bcdđghklmnprstvx]?)([{_VOWELS}]{{1,3}})(ch|n[gh]|[cmnpt]?)"
)


@lru_cache(maxsize=16_384)
def _in_one_spelling(syllable: str) -> str:
    """A syllable in one standard spelling, so that its variants are the same word.

    Writers differ on where the tone mark sits (hòa, hoà) and on a lone i or y (kĩ, kỹ).
    """
    apart = in_parts(syllable)
    tones, toneless = _TONE.findall(apart), unicodedata.normalize("NFC", _TONE.sub("", apart))
    if len(tones) > 1 or not (parts := _SYLLABLE.fullmatch(toneless)):
        return syllable
    first, vowels, last = parts.groups()
    if vowels in "iy" and first in ("h", "k", "l", "m", "s", "t", "v", "qu") and not last:
        vowels = "y" if first == "qu" else "i"
    if shaped := [at for at, vowel in enumerate(vowels) if vowel in _SHAPED_VOWELS]:
        bearer = shaped[-1]
    else:
        bearer = len(vowels) - 1 if last else (len(vowels) - 1) // 2
    marked = vowels[: bearer + 1] + "".join(tones) + vowels[bearer + 1 :]
    return unicodedata.normalize("NFC", first + marked + last)


def _key(text: str) -> str:
    """The key of lower-case Vietnamese text: its syllables in standard spelling, joined by `_`."""
    # The Icelandic ð looks like đ in capitals, and is often typed for it.
    return GAP.join(map(_in_one_spelling, re.findall(r"[^\W\d_]+", text.replace("ð", "đ"))))


def _clue(key: str) -> str:
    """A hint at a two-syllable word: its first syllable, which the player knows already, and half of its second."""
    first, _, last = key.rpartition(GAP)
    return f"{first} {half_hidden(last)}".strip()


VIETNAMESE = Syllables(
    rule=Phrase(
        "Type a word of two syllables that starts with the last syllable of the word before: học sinh → "
        "sinh viên."
    ),
    unknown=Phrase("{word} isn't in my Vietnamese dictionary of two-syllable words."),
    form=re.compile(f"[^{GAP}]+{GAP}[^{GAP}]+"),
    form_name=Phrase("two syllables"),
    starts_after=lambda key: (key.rpartition(GAP)[2] + GAP,),
    is_phrase=lambda key: GAP not in key,
    is_in_doubt=lambda key: True,  # lists have compounds, and players also use phrases such as ăn cơm
    has_gaps=True,
    clue=_clue,
    runs=(2, 1),
    spaced_key=_key,
)
