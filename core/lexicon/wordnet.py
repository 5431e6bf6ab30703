"""Meanings from an installed copy of Princeton WordNet, read in place (the format is in `man wndb`)."""

import mmap
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

USUAL_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict", "/opt/homebrew/share/wordnet")
_PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
# Regular inflections, as ending:replacement. The irregular ones are in WordNet's .exc files.
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y oes:o",
    "verb": "s: ies:y es: ed:e ed: ied:y ing:e ing:",
    "adj": "er:e est:e er: est: ier:y iest:y",
    "adv": "",
}
_SCANNED = 16_384  # bytes
_OFFENSIVE = re.compile(r"obscen|vulgar|offensive|slur|derogatory|disparaging|sexual|genital")


class Sense(NamedTuple):
    """One meaning of a word, under its base form."""

    lemma: str
    part: str
    gloss: str

    @property
    def is_offensive(self) -> bool:
        """True if WordNet's own wording marks it so."""
        return _OFFENSIVE.search(self.gloss) is not None


def _line_at(data: mmap.mmap, start: int) -> bytes:
    end = data.find(b"\n", start)
    return data[start : end if end >= 0 else len(data)]


def _find(data: mmap.mmap, word: str) -> list[str]:
    """The fields of a word's line in a sorted file, by binary search."""
    wanted, low, high = word.encode() + b" ", 0, len(data)
    while high - low > _SCANNED:
        if not low < (middle := data.find(b"\n", (low + high) // 2) + 1) < high:
            break
        low, high = (middle, high) if data[middle : middle + len(wanted)] <= wanted else (low, middle)
    # `low` is where a line begins, and from here it is quicker to let `find` read on.
    start = (
        low if data[low : low + len(wanted)] == wanted else data.find(b"\n" + wanted, low, high) + 1 or None
    )
    return [] if start is None else _line_at(data, start).decode("latin-1").split()


class WordNet:
    """The index, data and exception files of one copy."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files = {}
        for name in (name for part in _PARTS for name in (f"index.{part}", f"data.{part}", f"{part}.exc")):
            with (folder / name).open("rb") as file:
                self._files[name] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    @classmethod
    def find(cls, folder: Path | None) -> Self | None:
        """The copy in `folder` if that is given, or else in a usual place."""
        for each in [folder] if folder else map(Path, USUAL_FOLDERS):
            try:
                return cls(each)
            except (OSError, ValueError):  # ValueError: an empty file cannot be mapped
                continue
        return None

    def _base_forms(self, word: str, part: str) -> Iterator[str]:
        yield word
        if irregular := _find(self._files[f"{part}.exc"], word)[1:]:
            yield from irregular
        elif not word.endswith("ss"):
            for ending, _, replacement in (rule.partition(":") for rule in _ENDINGS[part].split()):
                base = word.removesuffix(ending) + replacement
                if word.endswith(ending) and len(base) > 1 and _find(self._files[f"index.{part}"], base):
                    yield base  # the first that fits: "hoped" is from hope, not from hop
                    return

    def senses(self, word: str, each: int = 3) -> list[Sense]:
        """Up to `each` meanings for every part of speech and base form, the most used first."""
        word = "_".join(word.lower().split())
        groups = []
        for part, name in _PARTS.items():
            for lemma in dict.fromkeys(self._base_forms(word, part) if word else ()):
                if fields := _find(self._files[f"index.{part}"], lemma):
                    count = int(fields[2])
                    lines = (_line_at(self._files[f"data.{part}"], int(at)) for at in fields[-count:][:each])
                    glosses = (line.decode("latin-1").partition("| ")[2].partition('"')[0] for line in lines)
                    senses = [Sense(lemma.replace("_", " "), name, gloss.strip(" ;:\r")) for gloss in glosses]
                    tagged = int(fields[-count - 1])  # how many of its senses were seen in real text
                    groups.append(((lemma != word, -tagged), senses))
        return [sense for _, senses in sorted(groups, key=lambda group: group[0]) for sense in senses]
