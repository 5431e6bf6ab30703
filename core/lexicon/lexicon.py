"""A dictionary held in a marisa-trie, whether built from WORD_LIST or read from an imported file.

A word's key is the letters by which it links and is looked up: `ete` for été. A record is the key, then whatever
differs from it: `key`, `key␟shown` or `key␟shown␟meaning␟rank`. A control character in front of a record files it in
one of the indexes below.
"""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from operator import attrgetter

import marisa_trie
from cachetools import cachedmethod

from core.files import DATA
from core.lexicon import formats
from core.lexicon.patterns import Patterns, obscenities
from core.lexicon.talk import talk_in
from core.rules.languages import ENGLISH, Language
from core.rules.syllables import GAP
from core.rules.vocabulary import Tier, Word

SEPARATOR = "\x1f"
TIER_INDEX = {Tier.EVERYDAY: "\x01", Tier.COMMON: "\x02"}  # + record
WRITTEN_INDEX = "\x03"  # + written form ␟ record, for kanji
OBSCENE_INDEX = "\x04"  # + key, where the source marks such words
NAME_INDEX = "\x05"  # + record, for names and abbreviations
RARE_RANK = "2"  # ranks sort as text, and those from here on are of uncommon words
FAMILIAR_LIMIT = {Tier.EVERYDAY: 1500, Tier.COMMON: 3000}  # for one prefix, to bound the memory
SAMPLE_SIZE = 12_000  # records


class Lexicon:
    """One language's words, names and obscenities: the `Dictionary` and `Speller` that the rules are given.

    `source` is the name of the English list's file, `version` changes whenever the words do, and `avoided` is the
    owner's own lists of obscene words.
    """

    def __init__(
        self,
        trie: marisa_trie.Trie,
        language: Language,
        source: str,
        version: str = "",
        format_number: int = formats.LATEST,
        avoided: tuple[Patterns, ...] = (),
    ) -> None:
        self.language = language
        self.source = source
        self.version = version
        self.format_number = format_number
        self.talk = talk_in(language.base.code)
        self._trie = trie
        self._avoided = avoided
        self._obscenities = obscenities(language.base.code) + avoided
        self._familiar: dict[object, Sequence[Word]] = {}

    @classmethod
    def empty(cls, language: Language) -> "Lexicon":
        """A stand-in for a dictionary that is not installed. It has no words, but can tell an obscene one."""
        return cls(marisa_trie.Trie(), language, "")

    @cached_property
    def knows_obscenities(self) -> bool:
        """True if we have a list of this language's obscene words, or its dictionary marks them."""
        return bool(self._obscenities) or self._has(OBSCENE_INDEX)

    def avoiding(self, more: tuple[Patterns, ...]) -> "Lexicon":
        """A copy of this dictionary that also counts the words in `more` as obscene."""
        if not more:
            return self
        avoided = self._avoided + more
        return Lexicon(self._trie, self.language, self.source, self.version, self.format_number, avoided)

    def anagrams(self, key: str) -> Iterator[str]:
        """The keys of the other words that have exactly the letters of `key`: `act` for `cat`."""
        waiting = [("", key)]
        while waiting:
            start, rest = waiting.pop()
            if not rest and start != key and start in self:
                yield start
            waiting += [
                (start + each, rest.replace(each, "", 1)) for each in set(rest) if self._has(start + each)
            ]

    def _has(self, prefix: str) -> bool:
        """True if any record in the trie begins with `prefix`."""
        return next(self._trie.iterkeys(prefix), None) is not None

    def _word(self, record: str) -> Word:
        """Turn a string stored in the trie into a `Word`, with any spelling, meaning and rarity that it holds."""
        if SEPARATOR not in record:
            return Word(record, record, record)
        key, shown, *more = record.split(SEPARATOR)
        text = key if self.language is ENGLISH else self.language.text_of(key, shown)
        return Word(text, key, shown, more[0] if more else "", is_rare=len(more) > 1 and more[1] >= RARE_RANK)

    def __contains__(self, key: str) -> bool:
        return key in self._trie or self._has(key + SEPARATOR)

    def lookup(self, typed: str) -> Sequence[Word]:
        """The words that typed text may mean: the one spelled exactly so, or else all that match but for accents.

        In French, `cote` finds just cote, and `ete` finds été. A Japanese word is found by its reading or its kanji,
        the best known first. Empty if there is none.
        """
        key = self.language.key(typed)
        records: list[str] = self._trie.keys(key + SEPARATOR)
        if key in self._trie:
            records.insert(0, key)
        if self.language.uses_kana:
            written = f"{WRITTEN_INDEX}{key}{SEPARATOR}"
            records += [record.removeprefix(written) for record in self._trie.keys(written)]
            records.sort(key=lambda record: record.rpartition(SEPARATOR)[2])
        words = [self._word(record) for record in records]
        if len(words) < 2:
            return words
        if self.language.uses_kana and self.format_number >= formats.FIRST_WITH_RANKS:
            is_katakana = self.language.lower(typed) != key
            return sorted(words, key=lambda word: word.shown != typed) if is_katakana else words
        spelled = self.language.lower(typed)
        return [word for word in words if self.language.lower(word.shown) == spelled] or words

    def starting(self, prefix: str, skipping: Container[str] = ()) -> Iterator[Word]:
        """Yield every word whose `key`, the form that it is looked up by, begins with `prefix`.

        Words that share a start come together. `skipping` is only to save time: a word in it is left out if it is
        stored with no separate spelling or meaning, and is otherwise still yielded.
        """
        records = self._trie.iterkeys(prefix)
        return (self._word(record) for record in records if record not in skipping and record[0] > " ")

    def _names(self, start: str) -> Iterator[Word]:
        """Yield the names and abbreviations, such as Norway, whose stored strings begin with `start`."""
        for record in self._trie.iterkeys(NAME_INDEX + start):
            key, shown = record[1:].split(SEPARATOR)
            yield Word(self.language.text_of(key, shown), key, shown, is_name=True)

    def names(self, typed: str) -> Sequence[Word]:
        """The names and abbreviations that typed text may mean: Norway for `norway`."""
        return list(self._names(self.language.key(typed) + SEPARATOR))

    def names_starting(self, prefix: str) -> Iterator[Word]:
        """Every name or abbreviation whose key begins with `prefix`."""
        return self._names(prefix)

    @cached_property
    def _sample(self) -> list[str]:
        """Up to SAMPLE_SIZE words, evenly spread over the dictionary, as the sorted strings that the trie stores.

        They stay as strings because, unlike `Word`s, those give the garbage collector nothing to walk.
        """
        records = map(self._trie.restore_key, range(0, len(self._trie), len(self._trie) // SAMPLE_SIZE + 1))
        return sorted(record for record in records if record[0] > " ")

    def sample(self, prefix: str = "") -> Sequence[Word]:
        """The words that begin with `prefix`, out of a fixed few thousand spread evenly over the dictionary."""
        first, end = (bisect_left(self._sample, bound) for bound in (prefix, prefix + "\U0010ffff"))
        return [self._word(record) for record in self._sample[first:end]]

    def _tier_records(self, prefix: str, tier: Tier) -> list[str]:
        """The trie's strings, sorted, for the words that begin with `prefix` and are exactly as common as `tier`."""
        return sorted(record[1:] for record in self._trie.iterkeys(TIER_INDEX[tier] + prefix))

    def of_tier(self, tier: Tier) -> Iterator[Word]:
        """Every word that is at least as familiar as `tier`, obscene ones included."""
        return (
            self._word(record) for each in Tier if each <= tier for record in self._tier_records("", each)
        )

    @cachedmethod(attrgetter("_familiar"))
    def familiar(self, prefix: str, tier: Tier) -> Sequence[Word]:
        """Words that begin with `prefix`, are at least as familiar as `tier`, and are not obscene.

        If there are more than FAMILIAR_LIMIT, it gives an even sample of them.
        """
        records = list(chain(*(self._tier_records(prefix, each) for each in Tier if each <= tier)))
        words = map(self._word, records[:: len(records) // FAMILIAR_LIMIT[tier] + 1])
        return [word for word in words if not self.is_obscene(word)]

    def is_familiar(self, word: Word) -> bool:
        """True if a word is marked as an everyday or a common one."""
        starts = (index + word.key for index in TIER_INDEX.values())
        return any(start in self._trie or self._has(start + SEPARATOR) for start in starts)

    def familiar_keys(self, prefix: str) -> Iterator[str]:
        """The key of every everyday or common word that begins with `prefix`."""
        for index in TIER_INDEX.values():
            yield from (record[1:].partition(SEPARATOR)[0] for record in self._trie.iterkeys(index + prefix))

    @property
    def knows_familiarity(self) -> bool:
        """True if this dictionary really knows which of its words are well known, as English and Japanese do.

        Other languages' lists do not say how common a word is, so for them `is_familiar` is only a guess.
        """
        return self.language.base is ENGLISH or self.language.uses_kana

    @cached_property
    def alphabet(self) -> str:
        """The letters that its words' keys are made of, sorted, going by a sample of them."""
        return "".join(sorted({letter for word in self.sample() for letter in word.key}))

    def obscene_stems(self) -> Iterator[str]:
        """Each entry in its lists of obscene words, without the `*` that stands for any letters."""
        return (stem for patterns in self._obscenities for stem in patterns.stems)

    def is_obscene(self, word: Word) -> bool:
        """True for an obscenity or a slur. The word may be one that this dictionary lacks.

        The English list also applies to a word that another language's dictionary lacks. A Japanese word is obscene if
        EDICT marks it so, or if its English meaning has a word from the English list.
        """
        # One obscene syllable is enough, where spaces set them apart.
        parts = (word.key, *word.key.split(GAP)) if GAP in word.key else (word.key,)
        if any(part in patterns for patterns in self._obscenities for part in parts):
            return True
        if OBSCENE_INDEX + word.key in self._trie and not self._is_common_and_unmarked(word):
            return True
        # EDICT marks only what is rude, and not what a word is about: 裸婦 is told by its meaning, "nude woman".
        if word.meaning:
            return any(map(_is_obscene_in_english, re.findall("[a-z]+", word.meaning.lower())))
        # People swear in English whatever they are playing in.
        is_foreign = self.language.base is not ENGLISH and word.key not in self
        return is_foreign and any(map(_is_obscene_in_english, parts))

    def _is_common_and_unmarked(self, word: Word) -> bool:
        """True if a Japanese word, in this very spelling, is stored as well known, and so is not itself obscene.

        Obscene words are marked by their reading, so an innocent word that sounds the same needs this test to clear it.
        """
        start = word.key + SEPARATOR + word.shown + SEPARATOR
        return any(self._has(index + start) for index in TIER_INDEX.values())


def _is_obscene_in_english(key: str) -> bool:
    return any(key in patterns for patterns in obscenities(ENGLISH.code))


@cache
def familiar_english() -> dict[Tier, str]:
    """Map each `Tier`, everyday and common, to its English words, as one string with whitespace between them.

    They come from the smaller lists of SCOWL, which grades English words by how common they are.
    """
    _comment, *paragraphs = (DATA / "familiar.txt").read_text(encoding="utf-8").split("\n\n")
    return dict(zip(Tier, paragraphs, strict=True))


def name_record(name: str, key: str) -> str:
    """The string that stores a name or an abbreviation in a dictionary's trie, apart from the ordinary words.

    `name` is as it is shown (Norway), and `key` as it is looked up (norway).
    """
    return f"{NAME_INDEX}{key}{SEPARATOR}{name}"
