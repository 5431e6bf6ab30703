"""Reading plain word lists, and the English one in particular."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import marisa_trie

from core.errors import SetupError
from core.files import DATA, read_text
from core.lexicon.lexicon import TIER_INDEX, Lexicon, familiar_english, name_record
from core.lexicon.patterns import read_entries
from core.rules.languages import ENGLISH, fold

# A line's first word, after any number, bullet or quote. What follows is a definition, a count or a comment.
_ENTRY = re.compile(
    r"^[^\S\n]*(?:\d+[.):,;\t]?[^\S\n]*?(?<!\d)|[-*•][^\S\n])?[^\S\n]*[\"“'‘]?([^\s,;:|/#=(\[\"”]+)", re.M
)


def entries(text: str) -> Iterator[str]:
    """The word on each line, skipping blank lines and comments (#, // or ;)."""
    return (match[1].rstrip("'’*+$") for match in _ENTRY.finditer(text))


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
