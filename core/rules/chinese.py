"""成语接龙: Chinese idioms link by their last character."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from core.phrases import Phrase
from core.rules.syllables import Syllables

USUAL_LENGTH = 4  # characters, as nineteen idioms in twenty have
_CHARACTER = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
# Pronouns and particles of speech, which the classical language of the idioms hardly uses.
_SPOKEN = re.compile("[你您们們的吗嗎呢吧啊呀啦嘛哦哈这這么麼]|了$")


# OpenCC's conversions: to simplified from three usages of traditional, and the other way for a traditional list.
_CONVERSIONS = ("t2s", "tw2s", "hk2s", "s2t", "s2tw")


@cache
def _converter(name: str) -> Callable[[str], str]:
    """The function that converts Chinese text by one of OpenCC's tables, such as t2s for traditional to simplified."""
    import opencc  # most bots never need its tables

    return opencc.OpenCC(name).convert


def in_other_scripts(key: str) -> Iterator[str]:
    """Yield an idiom converted to simplified characters, and then to traditional ones: 意氣風發 gives 意气风发."""
    return (_converter(name)(key) for name in _CONVERSIONS)


def _is_phrase(key: str) -> bool:
    """True if Chinese text that the dictionary lacks looks like chat, and not like an attempt at an idiom.

    It does unless it is four characters, none of them conversational, as 你 and 吗 are. Chinese has no spaces to tell a
    sentence by.
    """
    return not re.fullmatch(f"{_CHARACTER}{{{USUAL_LENGTH}}}", key) or bool(_SPOKEN.search(key))


CHINESE = Syllables(
    rule=Phrase("Type an idiom that starts with the last character of the one before: 一心一意 → 意气风发."),
    unknown=Phrase("{word} isn't in my dictionary of Chinese idioms."),
    form=re.compile(_CHARACTER + "{2,}"),
    form_name=Phrase("two Chinese characters or more"),
    starts_after=lambda key: (key[-1],),
    is_phrase=_is_phrase,
    is_in_doubt=lambda key: True,  # any four characters may be talk, or an idiom that the list lacks
    runs=(1, 2),  # a long idiom has a comma in the middle
)
