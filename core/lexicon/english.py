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
    """Map each word of an English list, as bare lower-case letters, to the string that stores it in the trie.

    That string is the same letters, followed by the spelling for a word such as isn't. Lines that give no word are
    counted in `tally`.
    """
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
    """Build the English dictionary's trie from a word list's text. Returns it, and a count of the lines left out.

    Besides the words, it records which of them are well known, and the names that come with Wordplay, such as Norway.
    """
    listed = _records(text, tally := Tally())
    records = list(listed.values())
    for tier, familiar in familiar_english().items():
        records += [TIER_INDEX[tier] + listed[word] for word in familiar.split() if word in listed]
    for name in read_entries(DATA / "names.txt") if listed else ():
        if (key := fold(name.lower())) not in listed:
            records.append(name_record(name, key))
    return marisa_trie.Trie(records), tally


def read(path: Path, cache_folder: Path | None = None) -> tuple[Lexicon, Tally]:
    """Read an English word list, and return its dictionary and a tally of the lines that were left out.

    If there is nothing to report, the built dictionary is saved in `cache_folder` for the next start. Raises
    SetupError if the file cannot be read or has no words.
    """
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
    """Read an English word list as a dictionary, with no cache and no report of the lines that were left out."""
    return read(path)[0]
