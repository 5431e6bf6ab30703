"""Turning a dictionary file into the compact form that games read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import marisa_trie

from core.errors import SetupError, WordplayError
from core.files import write_whole
from core.lexicon import edict, formats, hunspell
from core.lexicon.lexicon import SEPARATOR, TIER_INDEX, familiar_english, name_record
from core.lexicon.list_reader import entries, read_list, spaced_entries
from core.lexicon.tally import KEPT, Tally
from core.rules.languages import ENGLISH, Language, checked_code, is_letter, played_as
from core.rules.typed import MAX_WORD
from core.rules.vocabulary import Tier

SUFFIX = ".marisa"
NAME = "a name or an abbreviation"
# A plain list says nothing of how common a word is, so shortness stands in for it.
TIER_LENGTHS = {Tier.EVERYDAY: 5, Tier.COMMON: 7}

Progress = Callable[[Iterable[str]], Iterable[str]]


def _is_letters_and_joiners(entry: str, language: Language) -> bool:
    """True if an entry has only letters and what may join them in this language: hyphens, apostrophes or spaces."""
    joiners = "-'’·" + (" ，" if max(language.runs) > 1 else "")
    return all(is_letter(char) or char in joiners for char in entry)


def _reason_to_drop(entry: str, key: str, language: Language, case_matters: bool) -> str | None:
    """Why a dictionary's entry cannot be a word of the game, or None if it can.

    With `case_matters`, a capital letter marks it as a name.
    """
    if not entry.isalpha() and not _is_letters_and_joiners(entry, language):
        return "not made of letters"
    if entry.startswith("-") or entry.endswith(("-", "'", "’")):
        return "only a part of a word"
    if language.syllables and not language.syllables.form.fullmatch(key):
        return f"not {language.syllables.form_name}"
    if not language.shortest_word <= len(key) <= MAX_WORD:
        return "too short or too long"
    should_be_small = entry[1:] if language.capital_nouns else entry
    if case_matters and should_be_small != should_be_small.lower():
        return NAME
    return None


def _tiers_in(language: Language) -> Callable[[str], Tier | None]:
    """Return a function that says how well known a word of this language is, as a `Tier`, or None if it is rare.

    It takes the word's look-up form, from `Language.key`. English goes by our list of well-known words. Where words
    link by syllables, all count as everyday. Any other language guesses by length, the shorter the better known.
    """
    if language.base is ENGLISH:
        return {word: tier for tier, words in familiar_english().items() for word in words.split()}.get
    if language.syllables:  # there, length says nothing
        return lambda key: Tier.EVERYDAY
    return lambda key: next((tier for tier, longest in TIER_LENGTHS.items() if len(key) <= longest), None)


def _plain_records(words: Iterable[str], language: Language, tally: Tally, cased: bool) -> Iterator[str]:
    """Yield the strings to store in a dictionary's trie for these words, with extra ones that mark the well known.

    Each word is counted in `tally`, as kept or by why it was dropped. With `cased`, a word whose capitals show it to be
    a name is stored apart, as a name.
    """
    tier_of = _tiers_in(language)
    for entry in words:
        key = language.key(entry)
        reason = _reason_to_drop(entry, key, language, cased)
        if reason == NAME:
            yield name_record(entry, key)
        if reason:
            tally.leave_out(reason, entry)
            continue
        tally[KEPT] += 1
        shown = language.lower(entry)
        if cased and entry[0].isupper():
            shown = entry[0] + shown[1:]
        record = key if shown == key else key + SEPARATOR + shown
        yield record
        if (tier := tier_of(key)) and "'" not in shown:  # the bot would otherwise play cat's
            yield TIER_INDEX[tier] + record


class _Entries:
    """The words of a plain list, parsed afresh each time they are iterated.

    Held in memory, they would take ten times the file's size.
    """

    def __init__(self, text: str, tally: Tally, have_spaces: bool) -> None:
        self._read, self._tally = partial(spaced_entries if have_spaces else entries, text), tally
        by_case = Counter(map(str.islower, self._read()))
        self._count = by_case.total()
        # In a list in capitals, as Scrabble lists are, a capital does not mark a name.
        self.have_case = 10 * by_case[True] >= self._count

    def __iter__(self) -> Iterator[str]:
        return self._read(self._tally)

    def __len__(self) -> int:
        return self._count


def _records(source: Path, language: Language, tally: Tally, progress: Progress) -> Iterator[str]:
    """Read a dictionary file, and return the strings to store in its trie. Its entries are counted in `tally`.

    The file may be a Hunspell .dic or .aff, the Japanese EDICT, or a plain list. `progress` wraps the entries to show a
    progress bar.
    """
    if hunspell.is_pair(source):
        if language.noun_flags:
            words = hunspell.nouns(source, language.noun_flags, tally)
        else:
            words = hunspell.forms(source, tally, with_prefixes=not language.prefixes_are_words)
        return _plain_records(progress(words), language, tally, cased=True)
    text = read_list(source, "the dictionary", language.legacy_encoding)
    if language.uses_kana:
        return edict.records(text.split("\n"), language, tally, progress)
    listed = _Entries(text, tally, language.is_spaced)
    return _plain_records(progress(listed), language, tally, listed.have_case)


def importable(code: str) -> Language:
    """Return the `Language` whose rules to import a dictionary by, given a code such as fr or en-club.

    Raises WordplayError for `en`, which is built in, and for text that is not shaped like a language code.
    """
    if code == ENGLISH.code:
        raise WordplayError(
            "English is built in. Import your list as en-club, or set WORD_LIST to replace ours."
        )
    return played_as(checked_code(code))


def import_language(code: str, source: Path, folder: Path, progress: Progress = iter) -> Tally:
    """Import the dictionary file `source` into `folder`, and return a tally of what was kept and left out.

    `progress` wraps the entries as they are read, to show a progress bar. An earlier import is replaced only once the
    new one is whole. Raises WordplayError if the file has no usable word.
    """
    language, tally = importable(code), Tally()
    trie = marisa_trie.Trie(chain(formats.marks_for(language), _records(source, language, tally, progress)))
    if not tally[KEPT]:
        wanted = "EDICT entries" if language.uses_kana else "one word a line"
        if language.syllables:
            wanted += f", each of {language.syllables.form_name}"
        problem = f"{source} has no usable {language.name} words. It needs {wanted}."
        raise WordplayError("\n".join([problem, *tally.report()]))

    try:
        write_whole(folder / (code + SUFFIX), trie.tobytes())
    except OSError as error:
        raise SetupError(f"Cannot write to {folder}: {error.strerror}. Nothing was changed.") from None
    return tally
