"""What a rack makes by itself, and how good a rack it is."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from core.errors import WordplayError
from core.rules.languages import fold
from core.rules.scrabble.board import Board
from core.rules.tiles import BLANK, TileSet
from core.scrabble.search import leaves
from core.scrabble.search.dawg import Node
from core.scrabble.search.rack import Spending, subsets, without

MAX_TILES = 15
MAX_FILTER = 15
STEPS = 20_000  # prefixes in one batch


class Batch(NamedTuple):
    """One part of a long search's results. Pass `rest` to the same search to go on; it is empty after the last part."""

    found: list[Any]
    rest: Any


class Filters(NamedTuple):
    """What a found word must be like: a pattern, a length and tiles to contain. `read_filters` makes one from text."""

    pattern: str = ""
    length: int = 0
    contains: str = ""


class Anagram(NamedTuple):
    """A word with its blanks in small letters. A bingo's score includes the bonus."""

    word: str
    score: int
    is_bingo: bool


class Balance(StrEnum):
    """How a rack's vowels and consonants compare."""

    VOWEL_HEAVY = "vowel-heavy"
    CONSONANT_HEAVY = "consonant-heavy"
    BALANCED = "well balanced"


class RackAdvice(NamedTuple):
    """A rack's balance, and the tiles most worth keeping."""

    vowels: int
    consonants: int
    balance: Balance
    repeats: str
    keep: str
    keep_value: float | None  # in points, where we have learned values


def read_rack(text: str, tileset: TileSet) -> str:
    """Read typed tiles as a rack for anagrams, of up to 15 tiles. Raises if it has more blanks than the set does."""
    rack = tileset.read_rack(text, MAX_TILES)
    Board.empty(tileset).check_supply(BLANK * rack.count(BLANK))
    return rack


def read_filters(pattern: str, length: int, contains: str, tileset: TileSet) -> Filters:
    """Read a search's typed options as `Filters`. In a pattern, `?`, `.` or `_` is any one tile, and `*` any run."""
    wildcards = re.sub(r"\*+", "*", re.sub(r"[?_]", ".", tileset.read(pattern, "?._*").upper()))
    needed = tileset.read(contains.replace(",", " "), "").upper()
    if max(len(wildcards), len(needed)) > MAX_FILTER:
        raise WordplayError("That is too long. Use {limit} characters or fewer.", limit=MAX_FILTER)
    return Filters(wildcards, length, needed)


def has_wildcard(pattern: str) -> bool:
    """True if a pattern from `read_filters` has a `.` or a `*`, so that more than one word could fit it."""
    return "." in pattern or "*" in pattern


def _passes(word: str, filters: Filters) -> bool:
    """True if a word, in capitals, has the filters' length, fits their pattern and contains their tiles."""
    # fnmatch never backtracks over more than one star.
    fits = not filters.pattern or fnmatchcase(word, filters.pattern.replace(".", "?"))
    return filters.length in (0, len(word)) and fits and not without(filters.contains, word)


def anagrams(rack: str, root: Node, tileset: TileSet, filters: Filters, prefixes: Sequence[str]) -> Batch:
    """Search for a short while for the words that a rack makes, among those that begin with one of `prefixes`.

    `root` is the dictionary's word graph. Returns the words found that pass `filters`, and as `rest` the prefixes still
    to be searched: call again with those until there are none. A blank is used only where it must be.
    """
    spending, found = Spending(tileset), []
    waiting = [(root.walk(each.upper()) or Node(), without(rack, each), each) for each in prefixes]
    for _ in range(STEPS):
        if not waiting:
            break
        node, left, word = waiting.pop()
        if node.lengths & 1 and (not any(filters) or _passes(word.upper(), filters)):
            is_bingo = len(word) >= tileset.rack_size
            found.append(Anagram(word, tileset.face_value(word) + tileset.bonus * is_bingo, is_bingo))
        options, within_reach = spending[left], (1 << len(left)) - 1
        for letter, child in node.edges.items():
            if letter in options and child.lengths & within_reach:
                waiting.append(
                    (child, options[letter], word + (letter if letter in left else letter.lower()))
                )
    return Batch(found, [word for _, _, word in waiting])


def best_first(found: Anagram) -> tuple[int, int, str]:
    """The sort key for anagrams: the highest score first, then the longest, then by the alphabet."""
    return -found.score, -len(found.word), found.word.upper()


def advise(rack: str, tileset: TileSet) -> RackAdvice:
    """Rate a rack's balance of vowels and consonants, and choose the tiles most worth keeping.

    About two vowels in five is the mix that makes the most words.
    """
    letters = rack.replace(BLANK, "")
    vowels = sum(fold(tileset.letters[tile]).upper() in leaves.VOWELS for tile in letters)
    surplus, slack = vowels - 0.42 * len(letters), 1 + rack.count(BLANK) / 2
    balance = Balance.BALANCED
    if abs(surplus) > slack:
        balance = Balance.VOWEL_HEAVY if surplus > 0 else Balance.CONSONANT_HEAVY
    repeats = "".join(tile for tile, count in Counter(letters).items() if count > 1)
    if leaves.has_values(tileset):
        keep = max(
            (leave for leave in subsets(rack)[:-1] if len(leave) < tileset.rack_size), key=leaves.learned()
        )
        return RackAdvice(vowels, len(letters) - vowels, balance, repeats, keep, leaves.learned()(keep))
    # With no learned values: blanks, and one each of the cheap tiles, which are the ones that combine.
    cheap = [tile for tile in dict.fromkeys(letters) if tileset.points[tile] == 1]
    keep = (BLANK * rack.count(BLANK) + "".join(cheap))[: min(len(rack) - 1, 4)]
    return RackAdvice(vowels, len(letters) - vowels, balance, repeats, keep, None)
