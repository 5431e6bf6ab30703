"""Reading EDICT, the Japanese dictionary of the Electronic Dictionary Research and Development Group."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from core.lexicon.lexicon import OBSCENE_INDEX, RARE_RANK, SEPARATOR, TIER_INDEX, WRITTEN_INDEX
from core.lexicon.tally import KEPT, Tally
from core.rules import kana
from core.rules.languages import Language
from core.rules.vocabulary import Tier

MAX_LINE = 5000  # characters; EDICT's longest has 1,800
MAX_FORMS = 1000  # pairs of a spelling and a reading
_LINE = re.compile(r"(\S++) (?:\[(\S+)\] )?/(.+)/")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)|\{[^{}]*+\}")
_NOUNS = {"n", "n-t", "n-adv"}
_TIME_WORDS = {"n-t", "n-adv", "adv"}
_OBSCENE = {"vulg", "X", "derog", "sens"}
_DISUSED = {"ok", "ik"}  # with these readings, 林檎 could be played again as another word
_MEANING_LIMIT = 60
_COUNTED_LENGTH = 5  # characters
_EVERYDAY_KANA, _EVERYDAY_COUNT = 4, 20  # an everyday word is this short, and part of this many entries
_KANA_DISCOUNT, _SELDOM_SEEN_BOOST, _TIME_WORD_BOOST = 10, 3, 30  # tuned on tests/data/beginner_nouns.txt
_MOST = 9999


def _forms(field: str) -> list[tuple[str, set[str]]]:
    """Split an EDICT entry's spellings or readings at `;`, and return each with the tags in brackets after it.

    The original EDICT has one a line, and EDICT2 may have several.
    """
    return [(form.partition("(")[0], set(re.findall(r"\(([^()]*+)\)", form))) for form in field.split(";")]


def _first_noun(senses: str) -> str:
    """The first gloss of the first sense that is a noun, with its tags."""
    glosses = senses.split("/")
    return next((gloss for gloss in glosses if re.search(r"[(,]n(-t|-adv)?[,)]", gloss)), glosses[0])


def _meaning(senses: str) -> str:
    """An entry's meaning as it is shown: one short gloss, without its tags."""
    return " ".join(_BRACKETS.sub("", _first_noun(senses)).split())[:_MEANING_LIMIT]


def _tags_in(senses: str) -> set[str]:
    """The tags in brackets in an entry's senses, such as `n` for a noun and `P` for a common word."""
    return {tag for group in re.findall(r"\(([\w,-]+)\)", senses) for tag in group.split(",")}


def _tags(senses: str) -> set[str]:
    """The tags of an EDICT entry, such as `n` for a noun, `P` for a common word and `vulg` for a vulgar one.

    A common word keeps a tag of obscenity only if its first sense or its first noun sense has it: 犬 is a dog, though
    it can mean a spy.
    """
    tags = _tags_in(senses)
    if "P" not in tags:
        return tags
    return tags - _OBSCENE | _tags_in(senses.partition("(2)")[0] + _first_noun(senses))


def _entry(line: str) -> re.Match[str] | None:
    """Parse a line of EDICT into groups for its spellings, readings and senses. None if it is no entry."""
    return _LINE.fullmatch(line.rstrip()) if len(line) <= MAX_LINE else None


def _containing(entries: Iterable[re.Match[str]]) -> Counter[str]:
    """Count, for each run of up to five characters, how many of EDICT's headwords contain it.

    This is a guess at how well known a word is: one that builds many others is one that people know.
    """
    counts: Counter[str] = Counter()
    for written in {entry[1].partition(";")[0].partition("(")[0] for entry in entries}:
        ends = range(1, len(written) + 1)
        counts.update(
            {written[max(end - size, 0) : end] for end in ends for size in range(1, _COUNTED_LENGTH + 1)}
        )
    return counts


def records(
    lines: Sequence[str],
    language: Language,
    tally: Tally,
    progress: Callable[[Iterable[str]], Iterable[str]],
) -> Iterator[str]:
    """Yield the strings to store in a Japanese dictionary's trie, for every noun in the `lines` of EDICT.

    Each entry is counted in `tally`, as kept or by why it was dropped. `progress` wraps the lines to show a progress
    bar.
    """
    containing = _containing(filter(None, map(_entry, lines)))
    # EDICT marks リス as common on the wrong entry, fracture. So a word usually written in kana shares the mark.
    loans = {
        kana.to_hiragana(line.partition(" ")[0]) for line in lines if "/(P)/" in line and " [" not in line
    }
    for number, line in enumerate(progress(lines), 1):
        if not (entry := _entry(line)):
            if line.strip():
                tally.leave_out("not an EDICT entry", line, number)
            continue
        tags = _tags(entry[3])
        readings = [language.key(form) for form, own in _forms(entry[2] or entry[1]) if not own & _DISUSED]
        readings = [reading for reading in readings if kana.is_reading(reading)]
        spellings = [written for written, _ in _forms(entry[1])]
        if not tags & _NOUNS:
            tally.leave_out("not a noun", line, number)
        elif tags & _DISUSED or not readings:
            tally.leave_out("no usable reading", line, number)
        elif len(readings) * len(spellings) > MAX_FORMS:
            tally.leave_out("too many spellings", line, number)
        else:
            tally[KEPT] += 1
            meaning = _meaning(entry[3])
            for reading, written in product(readings, spellings):
                own_tags = tags | {"P"} if "uk" in tags and reading in loans else tags
                yield from _word_records(reading, written, meaning, own_tags, language, containing[written])


def _word_records(
    reading: str, written: str, meaning: str, tags: set[str], language: Language, containing: int
) -> Iterator[str]:
    """Yield the strings to store in the dictionary's trie for one spelling and reading of a Japanese noun.

    The first is the word itself. Others let it be found by its kanji, or mark it as obscene or well known. `containing`
    is how many of EDICT's entries contain the spelling, from which we guess how well known it is.
    """
    common, written_key = "P" in tags, language.key(written)
    # The rank guesses how well known a word is, from how many entries contain its spelling.
    if written_key == reading:  # a run of kana turns up inside other words by chance
        containing //= _KANA_DISCOUNT
    if "uk" in tags:  # it is usually written in kana, so its kanji are seldom seen
        containing = containing * _SELDOM_SEEN_BOOST + _EVERYDAY_COUNT
    if tags & _TIME_WORDS:  # everyone knows words such as 今日, today, though few others are built from them
        containing *= _TIME_WORD_BOOST
    rank = f"{'0' if common else RARE_RANK}{_MOST - min(containing, _MOST):04}"
    record = SEPARATOR.join((reading, written, meaning, rank))
    yield record
    if written_key != reading:
        yield f"{WRITTEN_INDEX}{written_key}{SEPARATOR}{record}"
    if tags & _OBSCENE:
        yield OBSCENE_INDEX + reading
    elif common:
        is_everyday = len(reading) <= _EVERYDAY_KANA and containing >= _EVERYDAY_COUNT
        yield TIER_INDEX[Tier.EVERYDAY if is_everyday else Tier.COMMON] + record
