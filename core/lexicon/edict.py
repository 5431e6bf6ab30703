"""Reading EDICT, the Japanese dictionary of the Electronic Dictionary Research and Development Group."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from core.lexicon.lexicon import OBSCENE_INDEX, SEPARATOR, TIER_INDEX, WRITTEN_INDEX
from core.rules import kana
from core.rules.languages import Language
from core.rules.words import Tier

_LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)/\s*")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\{[^}]*\}")
_NOUNS = {"n", "n-t", "n-adv"}
_OBSCENE = {"vulg", "X", "derog", "sens"}
_DISUSED = {"ok", "ik"}  # with these readings, 林檎 could be played again as another word
_MEANING_LIMIT = 60
_EVERYDAY_KANA = 3


def _forms(field: str) -> list[tuple[str, set[str]]]:
    """A field's spellings with their own tags: EDICT has one a line, and EDICT2 several."""
    return [(form.partition("(")[0], set(re.findall(r"\((.*?)\)", form))) for form in field.split(";")]


def _meaning(senses: str) -> str:
    """The first gloss of the first sense that is a noun."""
    glosses = senses.split("/")
    first = next((gloss for gloss in glosses if re.search(r"[(,]n(-t|-adv)?[,)]", gloss)), glosses[0])
    return " ".join(_BRACKETS.sub("", first).split())[:_MEANING_LIMIT]


def records(lines: Iterable[str], language: Language, tally: Counter[str]) -> Iterator[str]:
    """The trie's records for every noun, counting each line in `tally` as kept or by why it was dropped."""
    for line in lines:
        if not (entry := _LINE.fullmatch(line)):
            tally["not an EDICT entry"] += 1
            continue
        tags = {tag for group in re.findall(r"\(([\w,-]+)\)", entry[3]) for tag in group.split(",")}
        readings = [language.key(form) for form, own in _forms(entry[2] or entry[1]) if not own & _DISUSED]
        readings = [reading for reading in readings if kana.is_reading(reading)]
        if not tags & _NOUNS:
            tally["not a noun"] += 1
        elif tags & _DISUSED or not readings:
            tally["no usable reading"] += 1
        else:
            tally["kept"] += 1
            for reading in readings:
                for written, _ in _forms(entry[1]):
                    yield from _word_records(reading, written, _meaning(entry[3]), tags, language)


def _word_records(
    reading: str, written: str, meaning: str, tags: set[str], language: Language
) -> Iterator[str]:
    common = "P" in tags
    # Someone who types kana most likely means a common word, then one that is usually written in kana.
    rank = 2 * (not common) + ("uk" not in tags)
    record = SEPARATOR.join((reading, written, meaning, str(rank)))
    yield record
    if (written_key := language.key(written)) != reading:
        yield f"{WRITTEN_INDEX}{written_key}{SEPARATOR}{record}"
    if tags & _OBSCENE:
        yield OBSCENE_INDEX + reading
    elif common:
        yield TIER_INDEX[Tier.EVERYDAY if len(reading) <= _EVERYDAY_KANA else Tier.COMMON] + record
