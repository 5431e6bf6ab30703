"""Lists of words kept as patterns, in which * stands for any letters."""

import fnmatch
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from core.files import DATA, read_text
from core.rules.languages import Language

MAX_BYTES = 1_000_000  # of an owner's list


def read_entries(path: Path) -> list[str]:
    """The entries of one of our own lists: separated by spaces, with # for comments."""
    return re.sub(r"#.*", "", path.read_text(encoding="utf-8")).split()


def read_sections(path: Path) -> dict[str, list[str]]:
    """The entries of one of our own lists that is divided by [headings], by heading."""
    sections: dict[str, list[str]] = {}
    for entry in read_entries(path):
        if entry.startswith("["):
            section = sections[entry.strip("[]")] = []
        else:
            section.append(entry)
    return sections


class Patterns:
    """A set of words, tested with `in`. An entry that begins with ! makes an exception: `retard* !retardant*`."""

    def __init__(self, entries: Sequence[str]) -> None:
        exceptions = [entry[1:] for entry in entries if entry.startswith("!")]
        self._exceptions = Patterns(exceptions) if exceptions else ()
        entries = [entry for entry in entries if not entry.startswith("!")]
        self.stems = [entry.replace("*", "") for entry in entries]
        self._whole = frozenset(entry for entry in entries if "*" not in entry)
        # The commonest kind, a start and then anything, needs no regular expression.
        starts = {entry for entry in entries if entry.find("*") == len(entry) - 1}
        self._starts = tuple(entry[:-1] for entry in starts)
        # fnmatch's expressions never backtrack over more than one star.
        others = (fnmatch.translate(entry) for entry in entries if "*" in entry and entry not in starts)
        self._others = re.compile("|".join(others) or "(?!)")

    def __contains__(self, word: str) -> bool:
        fits = word in self._whole or word.startswith(self._starts) or bool(self._others.match(word))
        return fits and word not in self._exceptions


@cache
def obscenities(language_code: str) -> tuple[Patterns, ...]:
    """The shipped lists of a language's obscene words and slurs, which the bot never says. Empty if it has none."""
    folder = DATA / "obscene"
    paths = (folder / f"{language_code}.txt", folder / f"{language_code}-slurs.txt")
    return tuple(Patterns(read_entries(path)) for path in paths if path.exists())


def owners_obscenities(folder: Path, language: Language) -> tuple[Patterns, ...]:
    """The owner's own list of obscene words for a language, from `folder`/CODE.txt.

    Empty if there is none. The file holds words or patterns with `*`, in any case and encoding.
    """
    if not (path := folder / f"{language.code}.txt").exists():
        return ()
    text = read_text(path, "the list of obscene words", language.legacy_encoding, limit=MAX_BYTES)
    text = re.sub(r"#.*", "", text)
    entries = ("*".join(map(language.key, entry.split("*"))) for entry in language.split_list(text))
    usable = [entry for entry in entries if entry.strip("*")]
    return (Patterns(usable),) if usable else ()
