"""Spelling out a Hunspell dictionary: each stem of the .dic, with the prefixes and suffixes that its .aff allows."""

import random
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from core.errors import WordplayError, quoted
from core.files import read_text
from core.lexicon.list_reader import MAX_BYTES
from core.lexicon.tally import Tally

MAX_FORMS = 10_000_000
MAX_FORMS_OF_A_STEM = 200_000
SAMPLED_STEMS, SAMPLED_FORMS = 500, 300_000  # the sample ends at whichever comes first
# A prefix with an apostrophe and a suffix with a hyphen are words of their own: l'arbre, dá-lo. They would be most of
# French or Portuguese, and no use in a game. The other way round, they are true affixes: re-enter, foto's.
_ELISION, _CLITIC = re.compile("['’]"), re.compile("-")


def is_pair(source: Path) -> bool:
    """True if `source` is the .dic or the .aff file of a Hunspell dictionary, and not a plain word list.

    A .dic with no .aff beside it counts only if it opens with a count of its words and has `/` flags.
    """
    if source.suffix.lower() not in (".dic", ".aff") or not source.is_file():
        return False
    if source.suffix.lower() == ".aff" or _half(source, ".aff").exists():
        return True
    with source.open("rb") as file:
        return bool(re.match(rb"(\xef\xbb\xbf)?\d++[ \t]*+[\r\n].*/", file.read(4096), re.S))


def _half(source: Path, suffix: str) -> Path:
    """The path of a Hunspell dictionary's .dic or .aff file, given either of them."""
    return source.with_suffix(suffix.upper() if source.suffix.isupper() else suffix)


def _parse(source: Path) -> tuple[Any, list[Any]]:
    """Read a Hunspell dictionary's affix rules and its stems. Raises WordplayError if a file is missing or bad."""
    from spylls.hunspell import readers  # slow to import, and the bot itself never needs it
    from spylls.hunspell.readers.file_reader import FileReader

    dic, aff = _half(source, ".dic"), _half(source, ".aff")
    for path in (dic, aff):
        if not path.is_file():
            raise WordplayError(f"A Hunspell dictionary is two files, and {path} is missing.")
        if path.stat().st_size > MAX_BYTES:
            raise WordplayError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB.")
    try:
        rules, context = readers.read_aff(FileReader(str(aff)))
        stems = readers.read_dic(FileReader(str(dic), encoding=context.encoding), aff=rules, context=context)
    except (OSError, ValueError, LookupError, TypeError, re.error) as error:
        raise WordplayError(f"Cannot read {dic} and its .aff as a Hunspell dictionary: {error}.") from None
    return rules, stems.words


class _Expansion:
    """Spells out the words that a Hunspell .aff file's prefixes and suffixes make of a stem."""

    def __init__(self, rules: Any) -> None:
        self._rules = rules
        self._never_alone = {rules.ONLYINCOMPOUND, rules.FORBIDDENWORD}
        self._prefixes, self._suffixes = self._usable(rules.PFX, _ELISION), self._usable(rules.SFX, _CLITIC)

    def _usable(self, by_flag: dict[str, list[Any]], joins_a_word: re.Pattern[str]) -> dict[str, list[Any]]:
        """The affixes of each flag, without those that are only for compounds or that join a second word on."""

        def is_usable(affix: Any) -> bool:
            return self._never_alone.isdisjoint(affix.flags) and not joins_a_word.search(affix.add)

        return {flag: list(filter(is_usable, affixes)) for flag, affixes in by_flag.items()}

    def _affixed(self, word: str, flags: Iterable[str], *, in_front: bool) -> Iterator[tuple[str, Any]]:
        """Yield (new word, affix) for each suffix that `flags` name and that fits; with `in_front`, each prefix."""
        for flag in flags:
            for affix in (self._prefixes if in_front else self._suffixes).get(flag, ()):
                if len(affix.strip) > len(word):
                    continue
                if in_front and word.startswith(affix.strip) and affix.cond_regexp.search(word):
                    yield affix.add + word.removeprefix(affix.strip), affix
                elif not in_front and word.endswith(affix.strip) and affix.cond_regexp.search(word):
                    yield word.removesuffix(affix.strip) + affix.add, affix

    def _suffixed(self, stem: Any) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """Each form of a stem with no suffix, one or two, paired with the suffixes that it used."""
        yield stem.stem, ()
        for once, first in self._affixed(stem.stem, stem.flags, in_front=False):
            yield once, (first,)
            for twice, second in self._affixed(once, first.flags, in_front=False):
                yield twice, (first, second)

    def _is_whole(self, stem: Any, affixes: tuple[Any, ...]) -> bool:
        """True if a stem with these affixes is a complete word.

        False if Hunspell's flags say that it needs a further affix, or it has only half of a prefix-suffix pair.
        """
        needy = all(self._rules.NEEDAFFIX in part.flags for part in affixes or (stem,))
        return not needy and sum(self._rules.CIRCUMFIX in affix.flags for affix in affixes) != 1

    def _tries(self, stem: Any) -> Iterator[tuple[str, tuple[Any, ...]]]:
        """Each form of a stem with a prefix and suffixes that may go together, paired with those affixes."""
        for word, suffixes in self._suffixed(stem):
            yield word, suffixes
            if all(suffix.crossproduct for suffix in suffixes):
                flags = set(stem.flags).union(*(suffix.flags for suffix in suffixes))
                for longer, prefix in self._affixed(word, flags, in_front=True):
                    if prefix.crossproduct or not suffixes:
                        yield longer, (prefix, *suffixes)

    def of(self, stem: Any) -> set[str]:
        """Every word that a stem makes and that can stand by itself. Raises WordplayError if they are too many."""
        # French marks what stands only before an apostrophe, such as jusqu, as an error by itself.
        if not self._never_alone.isdisjoint(stem.flags) or "err" in stem.data.get("po", ()):
            return set()
        found = set()
        # What may be neither put in capitals nor suggested is a unit's symbol, and its prefixes make the likes of zmol.
        is_symbol = {self._rules.KEEPCASE, self._rules.NOSUGGEST} <= stem.flags
        for count, (word, affixes) in enumerate(self._tries(stem)):
            if count == MAX_FORMS_OF_A_STEM:
                raise WordplayError(
                    f"The stem {quoted(stem.stem)} has more than the limit of {MAX_FORMS_OF_A_STEM:,} forms."
                )
            if self._is_whole(stem, affixes) and not (is_symbol and word.islower()):
                found.add(word)
        return found


def _estimated_forms(stems: list[Any], expansion: _Expansion) -> float:
    """Estimate how many words a dictionary's stems make in all, by spelling out a fixed sample of them."""
    sampled = found = 0
    for stem in random.Random(0).sample(stems, min(len(stems), SAMPLED_STEMS)):
        sampled, found = sampled + 1, found + len(expansion.of(stem))
        if found > SAMPLED_FORMS:
            break
    return found * len(stems) / max(sampled, 1)


def _check_size(count: float, source: Path) -> None:
    """Raise WordplayError if a dictionary would expand to `count` words, and that is over MAX_FORMS."""
    if count > MAX_FORMS:
        raise WordplayError(f"{source} would expand to more than the limit of {MAX_FORMS:,} words.")


def forms(source: Path, tally: Tally | None = None, *, with_prefixes: bool = True) -> Iterator[str]:
    """Yield every word that a Hunspell dictionary's stems and affixes make, but no compounds.

    A stem that makes none is counted in `tally`. Raises WordplayError if there would be more than MAX_FORMS words.
    """
    rules, stems = _parse(source)
    if not with_prefixes:
        rules.PFX.clear()
    expansion, count = _Expansion(rules), 0
    _check_size(_estimated_forms(stems, expansion), source)
    forbidden = {stem.stem for stem in stems if rules.FORBIDDENWORD in stem.flags}
    for stem in stems:
        words = expansion.of(stem) - forbidden
        if not words and tally is not None:
            tally.leave_out("forbidden, a symbol, or only a part of other words", stem.stem)
        _check_size(count := count + len(words), source)
        yield from words


def nouns(source: Path, flags: Iterable[str], tally: Tally) -> Iterator[str]:
    """Yield the stems of a Hunspell .dic that have one of these numeric flags, which mark its nouns.

    The rest are counted in `tally`. No affix is added, so the .aff need not be there.
    """
    text = read_text(_half(source, ".dic"), "the dictionary", limit=MAX_BYTES)
    for line in unicodedata.normalize("NFC", text).split("\n")[1:]:
        stem, _, its_flags = line.strip().partition("/")
        if not set(re.findall(r"\d+", its_flags)).isdisjoint(flags):
            yield stem
        elif stem:
            tally.leave_out("not a noun", stem)
