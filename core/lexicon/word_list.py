"""The English dictionary, from word_list.txt or the owner's own list."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import marisa_trie

from core.errors import SetupError
from core.files import DATA
from core.lexicon.lexicon import TIER_INDEX, Lexicon, familiar_english, name_record
from core.lexicon.list_reader import entries, read_list
from core.lexicon.patterns import read_entries
from core.lexicon.tally import Tally
from core.rules.languages import ENGLISH, fold


def _is_no_part_of_a_word(char: str) -> bool:
    """True for a digit, a symbol or a space."""
    return unicodedata.category(char)[0] in "NSZ"


def _keys(text: str, tally: Tally) -> list[str]:
    if re.fullmatch(r"[a-z\n]*", text):  # a clean list, as ours is, loads three times as fast
        return text.split()
    keys = []
    for entry in entries(text, tally):
        if (key := ENGLISH.key(entry)) and not any(map(_is_no_part_of_a_word, entry)):
            keys.append(key)
        else:
            tally.leave_out("not made of letters", entry)
    return keys


@lru_cache(maxsize=2)
def _build(text: str, path: Path) -> tuple[Lexicon, Tally]:
    if not (records := _keys(text, tally := Tally())):
        raise SetupError("The word list {path} has no words in it. It needs one word a line.", path=path)
    listed = set(records)
    for tier, familiar in familiar_english().items():
        records += [TIER_INDEX[tier] + word for word in familiar.split() if word in listed]
    for name in read_entries(DATA / "names.txt"):
        if (key := fold(name.lower())) not in listed:
            records.append(name_record(name, key))
    version = blake2b(text.encode(), digest_size=8).hexdigest()
    return Lexicon(marisa_trie.Trie(records), ENGLISH, path.name, version), tally


def read(path: Path) -> tuple[Lexicon, Tally]:
    """The dictionary, and what was left out of it."""
    return _build(read_list(path, "the word list (WORD_LIST)", ENGLISH.legacy_encoding), path)


def load(path: Path) -> Lexicon:
    """Just the dictionary."""
    return read(path)[0]
