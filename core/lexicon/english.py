"""The English dictionary, from word_list.txt or the owner's own list."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

import marisa_trie

from core.errors import SetupError
from core.files import DATA, read_cache, write_cache
from core.lexicon.lexicon import SEPARATOR, TIER_INDEX, Lexicon, familiar_english, name_record
from core.lexicon.list_reader import entries, read_list
from core.lexicon.patterns import read_entries
from core.lexicon.tally import Tally
from core.rules.languages import ENGLISH, fold
from core.rules.vocabulary import Word


def _is_no_part_of_a_word(char: str) -> bool:
    """True for a digit, a symbol or a space."""
    return unicodedata.category(char)[0] in "NSZ"


def _records(text: str, tally: Tally) -> dict[str, str]:
    """A record for each key."""
    if re.fullmatch(r"[a-z\n]*", text):  # a clean list, as ours is, loads three times as fast
        return {word: word for word in text.split()}
    records = {}
    for entry in entries(text, tally):
        word = Word(key := ENGLISH.key(entry), key, ENGLISH.lower(entry))
        if not key or any(map(_is_no_part_of_a_word, entry)):
            tally.leave_out("not made of letters", entry)
        elif word.is_for_tiles:
            records[key] = key
        else:  # its and it's are one word here, and that is a tile word
            records.setdefault(key, key + SEPARATOR + word.shown)
    return records


@lru_cache(maxsize=2)
def _build(text: str) -> tuple[marisa_trie.Trie, Tally]:
    listed = _records(text, tally := Tally())
    records = list(listed.values())
    for tier, familiar in familiar_english().items():
        records += [TIER_INDEX[tier] + listed[word] for word in familiar.split() if word in listed]
    for name in read_entries(DATA / "names.txt") if listed else ():
        if (key := fold(name.lower())) not in listed:
            records.append(name_record(name, key))
    return marisa_trie.Trie(records), tally


def read(path: Path, cache_folder: Path | None = None) -> tuple[Lexicon, Tally]:
    """The dictionary, and what was left out of it. A list with nothing to report is kept ready for the next start."""
    text = read_list(path, "the word list (WORD_LIST)", ENGLISH.legacy_encoding)
    version = blake2b(text.encode(), digest_size=8).hexdigest()
    # The cache's name changes with any of the code and data that a dictionary is built from.
    sources = [*Path(__file__).parent.glob("*.py"), DATA / "names.txt", DATA / "familiar.txt"]
    recipe = crc32(b"".join(each.read_bytes() for each in sorted(sources)))
    cache = cache_folder and cache_folder / f"{version}-{recipe}.words"
    if cache and (kept := read_cache(cache)):
        return Lexicon(marisa_trie.Trie().frombytes(kept), ENGLISH, path.name, version), Tally()
    trie, tally = _build(text)
    if not trie:
        raise SetupError("The word list {path} has no words in it. It needs one word a line.", path=path)
    if cache and not any(tally.report()):
        write_cache(cache, trie.tobytes(), replacing="*.words")
    return Lexicon(trie, ENGLISH, path.name, version), tally


def load(path: Path) -> Lexicon:
    """Just the dictionary."""
    return read(path)[0]
