"""Lists of words kept as patterns, in which * stands for any letters."""

import re
from functools import cache
from pathlib import Path

from core.files import DATA


def read_entries(path: Path) -> list[str]:
    """The entries of one of our own lists: separated by spaces, with # for comments."""
    return re.sub(r"#.*", "", path.read_text(encoding="utf-8")).split()


class Patterns:
    """A set of words, tested with `in`."""

    def __init__(self, path: Path) -> None:
        entries = read_entries(path)
        self._whole = frozenset(entry for entry in entries if "*" not in entry)
        self._starts = tuple(entry[:-1] for entry in entries if entry[0] != "*" and entry[-1] == "*")
        inner = [entry[1:].replace("*", ".*") + "$" for entry in entries if entry[0] == "*"]
        self._inner = re.compile("|".join(inner) or "(?!)")

    def __contains__(self, word: str) -> bool:
        return word in self._whole or word.startswith(self._starts) or bool(self._inner.search(word))


@cache
def obscenities(language_code: str) -> tuple[Patterns, ...]:
    """What the bot must not say in a language. An owner's list may hold the slurs that ours leaves out."""
    folder = DATA / "obscene"
    paths = (folder / f"{language_code}.txt", folder / f"{language_code}-slurs.txt")
    return tuple(Patterns(path) for path in paths if path.exists())
