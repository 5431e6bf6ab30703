"""끝말잇기: Korean nouns link by their last syllable."""

import re

from core.phrases import Phrase
from core.rules.syllables import Syllables

# Unicode lists the syllables by initial consonant, then by vowel, then by final consonant.
_INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = 28
_FOR_EACH_INITIAL = len(_VOWELS) * _FINALS
# The initial-sound rule, 두음 법칙: at the start of a word, this consonant before these vowels becomes that one.
_INITIAL_SOUNDS = (("ㄹ", "ㅑㅕㅖㅛㅠㅣ", "ㅇ"), ("ㄹ", "ㅏㅐㅗㅚㅜㅡ", "ㄴ"), ("ㄴ", "ㅕㅛㅠㅣ", "ㅇ"))
_SYLLABLE = "[가-힣]"
_NOUN = re.compile(_SYLLABLE + "{2,}")
# How a verb or an adjective may end, and then how only a sentence does.
_VERB_ENDINGS = tuple("다어아워와여려져쳐파퍼빠뻐고지게서면니자야라래까나데는운은한")
_SPOKEN_ENDINGS = tuple(
    """요 죠 니다 니까 네 냐 잖아 는데 은데 인데 구나 거든 겠다 었다 았다 했다 였다 는다
    이다 이야 해 했어 었어 았어 있어 없어 하자 할게 할래 임 셈 함""".split()
)


def _initial_and_vowel(syllable: str) -> tuple[str, str]:
    """A Hangul syllable's first consonant and its vowel: ㄹ and ㅕ for 력. Both are "" for any other character."""
    if not re.fullmatch(_SYLLABLE, syllable):
        return "", ""
    initial, rest = divmod(ord(syllable) - ord("가"), _FOR_EACH_INITIAL)
    return _INITIALS[initial], _VOWELS[rest // _FINALS]


def _starts_after(key: str) -> tuple[str, ...]:
    """The syllables that may begin the next word after this Korean word: 력 or 역 after 노력.

    One is its last syllable. There is a second if Korean respells that at the start of a word (the initial-sound rule).
    """
    last = key[-1]
    initial, vowel = _initial_and_vowel(last)
    for written, vowels, spoken in _INITIAL_SOUNDS:
        if initial == written and vowel in vowels:
            steps = _INITIALS.index(spoken) - _INITIALS.index(written)
            return last, chr(ord(last) + steps * _FOR_EACH_INITIAL)
    return (last,)


def _is_phrase(key: str) -> bool:
    """True if text that is not in the list reads as chat: it ends as a spoken sentence does, or has no syllable."""
    return key.endswith(_SPOKEN_ENDINGS) or not re.search(_SYLLABLE, key)


def _is_in_doubt(key: str) -> bool:
    """True if Korean text that the dictionary lacks may be chat, and not an attempt at a noun.

    That is so if it ends as a verb or an adjective may, is only one syllable, or has a letter outside any syllable.
    """
    return key.endswith(_VERB_ENDINGS) or not _NOUN.fullmatch(key)


def _clue(key: str) -> str:
    """A hint at a word: its first syllable and then only initial consonants, as in Korean quizzes. 사과 is 사ㄱ."""
    return key[0] + "".join(_initial_and_vowel(each)[0] or "_" for each in key[1:])


KOREAN = Syllables(
    rule=Phrase(
        "Type a noun of two syllables or more that starts with the last syllable of the word before: 사과 → "
        "과자. A first ㄹ or ㄴ may change, as in 노력 → 역사."
    ),
    unknown=Phrase("{word} isn't in my Korean dictionary as a noun of two syllables or more."),
    form=_NOUN,
    form_name=Phrase("two Hangul syllables or more"),
    starts_after=_starts_after,
    is_phrase=_is_phrase,
    is_in_doubt=_is_in_doubt,
    clue=_clue,
)
