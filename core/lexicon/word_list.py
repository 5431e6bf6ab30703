"""Reading plain word lists, and the English one in particular."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from pathlib import Path

import marisa_trie

from core.errors import SetupError
from core.files import DATA, read_text
from core.lexicon.lexicon import TIER_INDEX, Lexicon, familiar_english, name_record
from core.lexicon.patterns import read_entries
from core.rules.languages import ENGLISH, fold

TITLE_LINES, ORDER_SAMPLE = 5, 20
# A line's first word, after any number, bullet or quote. What follows is a definition, a count or a comment.
_ENTRY = re.compile(
    r"^[^\S\n]*(?:\d+[.):,;\t]?[^\S\n]*?(?<!\d)|[-*•][^\S\n])?[^\S\n]*[\"“'‘]?([^\s,;:|/#=(\[\"”]+)", re.M
)


def _without_title(text: str) -> str:
    """A tournament list has a few lines of prose on top. They give themselves away by being out of its order."""
    top = list(islice(_ENTRY.finditer(text), TITLE_LINES + ORDER_SAMPLE))
    words = [match[1].upper() for match in top]

    def is_in_order(start: int) -> bool:
        return words[start:] in (
            sorted(words[start:]),
            sorted(words[start:], key=lambda word: (len(word), word)),
        )

    for count, match in enumerate(top[: min(TITLE_LINES, len(top) - 3)]):
        line = text[match.start() : top[count + 1].start()]
        is_set_apart = (
            count == 0 and re.search(r"\n\s*\n", line) and "\n\n" not in text[top[1].start() : top[3].end()]
        )
        if len(line.split()) < 2 or (is_in_order(count) and not is_set_apart):
            break
        if is_in_order(count + 1):
            return text[top[count + 1].start() :]
    return text


def entries(text: str) -> Iterator[str]:
    """The word on each line, skipping a title, blank lines and comments (#, // or ;)."""
    return (match[1].rstrip("'’*+$") for match in _ENTRY.finditer(_without_title(text)))


def _keys(text: str) -> list[str]:
    if re.fullmatch(r"[a-z\n]*", text):  # a clean list, as ours is, loads three times as fast
        return text.split()
    words = (entry for entry in entries(text) if entry.isalpha() or not re.search(r"\d", entry))
    return [key for key in map(ENGLISH.key, words) if key]


@lru_cache(maxsize=2)
def _build(text: str, path: Path) -> Lexicon:
    if not (records := _keys(text)):
        raise SetupError("The word list {path} has no words in it. It needs one word a line.", path=path)
    listed = set(records)
    for tier, familiar in familiar_english().items():
        records += [TIER_INDEX[tier] + word for word in familiar.split() if word in listed]
    for name in read_entries(DATA / "names.txt"):
        if (key := fold(name.lower())) not in listed:
            records.append(name_record(name, key))
    version = blake2b(text.encode(), digest_size=8).hexdigest()
    return Lexicon(marisa_trie.Trie(records), ENGLISH, path.name, version)


def load(path: Path) -> Lexicon:
    """The English dictionary, from word_list.txt or the owner's list."""
    return _build(read_text(path, "the word list (WORD_LIST)"), path)
