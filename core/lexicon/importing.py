"""Turning a dictionary file into the compact form that games read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import marisa_trie

from core.errors import SetupError, WordplayError
from core.files import read_text, write_whole
from core.lexicon import edict, hunspell, word_list
from core.lexicon.lexicon import SEPARATOR, TIER_INDEX, VARIANT_MARK, familiar_english, name_record
from core.rules.languages import ENGLISH, Language, as_variant, checked_code, is_letter, language_for
from core.rules.typed import MAX_WORD
from core.rules.words import Tier

SUFFIX = ".marisa"
MAX_BYTES = 200_000_000
NAME = "a name or an abbreviation"
# A plain list says nothing of how common a word is, so shortness stands in for it.
TIER_LENGTHS = {Tier.EVERYDAY: 5, Tier.COMMON: 7}
CASE_SAMPLE = 1000

Progress = Callable[[Iterable[str]], Iterable[str]]


def _reason_to_drop(entry: str, key: str, language: Language, case_matters: bool) -> str | None:
    if not entry.isalpha() and not all(is_letter(char) or char in "-'’·" for char in entry):
        return "not made of letters"
    if not language.shortest_word <= len(key) <= MAX_WORD:
        return "too short or too long"
    should_be_small = entry[1:] if language.capital_nouns else entry
    if case_matters and should_be_small != should_be_small.lower():
        return NAME
    return None


def _tiers_in(language: Language) -> Callable[[str], Tier | None]:
    """How to tell how familiar a word is."""
    if language.base is ENGLISH:
        return {word: tier for tier, words in familiar_english().items() for word in words.split()}.get
    return lambda key: next((tier for tier, longest in TIER_LENGTHS.items() if len(key) <= longest), None)


def _plain_records(
    entries: Iterable[str], language: Language, tally: Counter[str], cased: bool
) -> Iterator[str]:
    tier_of = _tiers_in(language)
    for entry in entries:
        key = language.key(entry)
        reason = _reason_to_drop(entry, key, language, cased)
        tally[reason or "kept"] += 1
        if reason == NAME:
            yield name_record(entry, key)
        if reason:
            continue
        shown = language.lower(entry)
        if cased and entry[0].isupper():
            shown = entry[0] + shown[1:]
        record = key if shown == key else key + SEPARATOR + shown
        yield record
        if tier := tier_of(key):
            yield TIER_INDEX[tier] + record


class _Entries:
    """A list's words, read afresh each time: held in memory, they would take ten times the file's size."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._count = sum(1 for _ in self)

    def __iter__(self) -> Iterator[str]:
        return filter(None, word_list.entries(self._text))

    def __len__(self) -> int:
        return self._count

    def have_case(self) -> bool:
        """False for a list in capitals, as Scrabble lists are: there a capital does not mark a name."""
        sample = list(islice(self, 0, None, len(self) // CASE_SAMPLE + 1))
        return 10 * sum(entry.islower() for entry in sample) >= len(sample)


def _records(source: Path, language: Language, tally: Counter[str], progress: Progress) -> Iterator[str]:
    if hunspell.is_pair(source):
        return _plain_records(progress(hunspell.forms(source)), language, tally, cased=True)
    text = read_text(source, "the dictionary", language.legacy_encoding)
    if language.uses_kana:
        return edict.records([line for line in text.split("\n") if line], language, tally, progress)
    entries = _Entries(text)
    return _plain_records(progress(entries), language, tally, entries.have_case())


def import_language(code: str, source: Path, folder: Path, progress: Progress = iter) -> Counter[str]:
    """Import a dictionary, and count its entries as "kept" or by why they were dropped.

    The new file takes the old one's place only once it is whole.
    """
    language = as_variant(checked_code(code)) or language_for(code)
    if code == "en":
        raise WordplayError(
            "English is built in. Import your list as en-club, or set WORD_LIST to replace ours."
        )
    if source.is_file() and source.stat().st_size > MAX_BYTES:
        raise WordplayError(f"{source} is over the limit of {MAX_BYTES // 10**6} MB.")
    tally: Counter[str] = Counter()
    marks = [VARIANT_MARK] if language.variant_of else []
    trie = marisa_trie.Trie(chain(marks, _records(source, language, tally, progress)))
    if not tally["kept"]:
        wanted = "EDICT entries" if language.uses_kana else "one word a line"
        raise WordplayError(f"{source} has no usable {language.name} words. It needs {wanted}.")

    try:
        write_whole(folder / (code + SUFFIX), trie.tobytes())
    except OSError as error:
        raise SetupError(f"Cannot write to {folder}: {error.strerror}. Nothing was changed.") from None
    return tally
