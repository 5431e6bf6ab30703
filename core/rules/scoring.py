"""The one scorer: letter premiums, then the word multiplier, then the bonus."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from core.errors import WordplayError, quoted
from core.phrases import Phrase
from core.rules.tiles import BLANK, TileSet

MAX_TILES = 45
MAX_INPUT = 100
WORD_MULTIPLIERS = (1, 2, 3, 4, 6, 8, 9, 12, 18, 27)  # every product that a row of a board offers

_TOO_MANY_BONUSES = Phrase("You gave more letter bonuses for {letter} than the word has. Remove one.")
_TOO_MANY_BLANKS = Phrase("You gave more blanks for {letter} than the word has. Remove one.")
_STRAYS = (
    (
        re.compile(r"\s+(?:[^\W_]{1,2}[:=](?:[dtq]l|[2-4]x?|x[2-4])|[dtq]l)(?!\S)", re.IGNORECASE),
        Phrase("I left out {text}. A double or triple letter goes in letter_bonus."),
    ),
    (
        re.compile(
            r"\s*\d+[x×](?!\S)|(?:\s+x|\s*[×*])\s?\d+(?!\S)|\s+(?:[dt]ws?|double|triple)(?!\S)", re.IGNORECASE
        ),
        Phrase("I left out {text}. A double or triple word goes in word_bonus."),
    ),
    (
        re.compile(r"\s+(?:bingo|\+\d+)(?!\S)", re.IGNORECASE),
        Phrase("I left out {text}. If you played all your tiles, add bingo:true."),
    ),
    (
        re.compile(r"[\d?_*]+"),
        Phrase(
            "I left out {text}. For a blank tile, spell the whole word, then put the blank's letter in blanks."
        ),
    ),
)
_PREMIUMS = {"dl": 2, "double": 2, "tl": 3, "triple": 3, "ql": 4}
_PREMIUM_ITEM = re.compile(
    r"(\d+|[^\W\d_]+)(?:\s*[:=]\s*|\s*-\s*|\s+|(?<=\d)(?=[dtqx×])|(?=[x×*]\d))"
    r"(dl|tl|ql|double|triple|[x×*]\s?[2-4]|[2-4][x×l]?)(?:[\s,;]+|$)",
    re.IGNORECASE,
)


class Tile(NamedTuple):
    """One tile of a scored word. `value` is 0 for a blank, and `multiplier` is its square's letter premium."""

    letter: str
    value: int
    blank: bool = False
    multiplier: int = 1

    @property
    def points(self) -> int:
        """The tile's value times its letter premium."""
        return self.value * self.multiplier


@dataclass(frozen=True)
class Score:
    """A word's score, with what it is made of: each tile, the word multiplier, any bonus, and notes for the reader."""

    tiles: tuple[Tile, ...]
    word_multiplier: int = 1
    bonus: int = 0
    notes: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        """The word, in lower case."""
        return "".join(tile.letter for tile in self.tiles)

    @property
    def subtotal(self) -> int:
        """The points of all the tiles with their letter premiums, before the word multiplier and the bonus."""
        return sum(tile.points for tile in self.tiles)

    @property
    def total(self) -> int:
        """The word's whole score: the subtotal times the word multiplier, plus the bonus."""
        return self.subtotal * self.word_multiplier + self.bonus


@lru_cache(maxsize=64)
def _plain_points(tileset: TileSet) -> Mapping[str, int]:
    """What each tile scores on a plain square, worked out once: every Shiritori move needs it."""
    points = {letter: Tile(letter, value).points for letter, value in tileset.values.items()}
    return defaultdict(lambda: Tile(BLANK, 0, blank=True).points, points)


def word_value(word: str, tileset: TileSet | None) -> int:
    """A word's score with no premiums. A letter that the set lacks scores 0; with no set, each letter scores 1."""
    if tileset is None:
        return len(word) - word.count(" ")
    return sum(map(_plain_points(tileset).__getitem__, tileset.split(word)))


def _targets(token: str, letters: Sequence[str], tileset: TileSet) -> list[int | str]:
    """Read one item of /score's blanks or letter bonuses as the tiles that it names: `3` gives [2], and `z` ["z"].

    A position becomes an index from 0, and letters stay letters. Raises WordplayError if the word, whose tiles are
    `letters`, has no such position or letter.
    """
    if token.isdecimal():
        if not 1 <= int(token) <= len(letters):
            raise WordplayError(
                "There is no position {token} in this word. Use a letter, or a number from 1 to {count}.",
                token=token,
                count=len(letters),
            )
        return [int(token) - 1]
    named = tileset.split(token)
    for letter in named:
        if letter not in letters:
            raise WordplayError(
                "There is no {letter} in {letters}. Pick a letter that's in the word.",
                letter=tileset.language.upper(letter),
                letters="".join(letters),
            )
    return list(named)


def _read_blanks(text: str, letters: Sequence[str], tileset: TileSet) -> list[int | str]:
    """The tiles that text such as `z, 3` names as blanks, each as a letter or an index from 0."""
    if stray := re.search(r"[^\w\s,;&+]|_", text):
        raise WordplayError(
            "I can't use {stray} in blanks. Give the blank tile's letter, such as z, or its position, such as 3.",
            stray=quoted(stray[0]),
        )
    tokens = re.findall(r"\d+|[^\W\d_]+", text)
    return [target for token in tokens for target in _targets(token, letters, tileset)]


def _read_premiums(text: str, letters: Sequence[str], tileset: TileSet) -> list[tuple[int | str, int]]:
    """The letter bonuses in text such as `h:TL 4=2x`, each as a letter or an index from 0, and its multiplier."""
    premiums = []
    rest = text.strip(" ,;")
    while rest:
        item = _PREMIUM_ITEM.match(rest)
        if item is None:
            raise WordplayError(
                "I can't read the letter bonus {rest}. Write h:DL for a double letter on H, or h:TL for a "
                "triple. For a double or triple word, use the word bonus.",
                rest=quoted(rest),
            )
        multiplier = _PREMIUMS.get(item[2].lower()) or int(re.sub(r"\D", "", item[2]))
        premiums += [(target, multiplier) for target in _targets(item[1], letters, tileset)]
        rest = rest[item.end() :]
    return premiums


def _place(
    letters: Sequence[str], blanks: list[int | str], premiums: list[tuple[int | str, int]]
) -> tuple[set[int], dict[int, int], set[str]]:
    """Decide which of a word's tiles are blanks, and which are on letter premiums, so as to score the most.

    `blanks` and `premiums` name each tile by its index or its letter, and a letter that repeats leaves a choice.
    Returns the blanks' indexes, the multipliers by index, and the letters for which there was a choice. Raises
    WordplayError if they ask for more than the word has, or name one position twice.
    """
    blank_at = {target for target in blanks if isinstance(target, int)}
    if len(blank_at) < sum(isinstance(target, int) for target in blanks):
        raise WordplayError("You gave the same position twice in blanks. Give it once.")
    multipliers: dict[int, int] = {}
    open_letters = set()

    def candidates(letter: str, taken: set[int], too_many: Phrase, wanted: int) -> list[int]:
        """The indexes at which the word has this letter and that are not `taken`.

        Raises `too_many` if there is none.
        """
        free = [index for index, each in enumerate(letters) if each == letter and index not in taken]
        if not free:
            raise WordplayError(too_many.template, letter=letter.upper())
        if letters.count(letter) > wanted:
            open_letters.add(letter)
        return free

    for target, multiplier in sorted(premiums, key=lambda item: (isinstance(item[0], str), -item[1])):
        if isinstance(target, str):
            alike = premiums.count((target, multiplier))
            free = candidates(target, set(multipliers), _TOO_MANY_BONUSES, alike)
            target = min(free, key=lambda index: index in blank_at)
        if target in multipliers:
            raise WordplayError(
                "You gave position {target} two letter bonuses. Keep only one.", target=target + 1
            )
        multipliers[target] = multiplier
    for target in blanks:
        if isinstance(target, str):
            free = candidates(target, blank_at, _TOO_MANY_BLANKS, blanks.count(target))
            blank_at.add(min(reversed(free), key=lambda index: multipliers.get(index, 1)))
    return blank_at, multipliers, open_letters


def _notes(tiles: Sequence[Tile], open_letters: set[str], tileset: TileSet, bingo: bool) -> Iterator[Phrase]:
    """Yield the notes to show under a word's score.

    They say that we chose which copy of a repeated letter in `open_letters` got a blank or a premium, that the set has
    too few of some tile, or that the word is long enough for the bingo bonus.
    """
    upper = tileset.language.upper
    for letter in sorted(open_letters):
        alike = [tile for tile in tiles if tile.letter == letter]
        if any(tile.blank for tile in alike) and any(tile.points > tile.value for tile in alike):
            yield Phrase(
                "There's more than one {letter}. I put the letter bonus on one that isn't a blank, "
                "which scores more.",
                letter=upper(letter),
            )
        else:
            yield Phrase(
                "There's more than one {letter}, so I picked the one that gives the best score.",
                letter=upper(letter),
            )
    for letter, used in Counter(tile.letter for tile in tiles if not tile.blank).items():
        if used > (held := tileset.counts[letter]) == 1:
            yield Phrase(
                "The game has only one {letter} tile, so you'd need a blank to play this.",
                letter=upper(letter),
            )
        elif used > held:
            yield Phrase(
                "The game has only {held} {letter} tiles, so you'd need a blank to play this.",
                held=held,
                letter=upper(letter),
            )
    if sum(tile.blank for tile in tiles) > tileset.blanks:
        yield Phrase("That's more blank tiles than the game has ({blanks}).", blanks=tileset.blanks)
    if not bingo and len(tiles) >= tileset.rack_size:
        yield Phrase(
            "Played all {size} tiles? Add bingo:true for the +{bonus} bonus.",
            size=tileset.rack_size,
            bonus=tileset.bonus,
        )


def _without_strays(typed: str) -> tuple[str, list[Phrase]]:
    """Remove from a typed word what was probably meant for another of /score's options, such as `x2`.

    Returns the word, and notes that tell the user what was removed. If no letter would be left, the word is returned as
    typed.
    """
    word, notes = unicodedata.normalize("NFKC", typed), []
    for pattern, note in _STRAYS:
        if strays := [found[0].strip() for found in pattern.finditer(word)]:
            notes.append(Phrase(note.template, text=quoted(" ".join(strays))))
            word = pattern.sub("", word)
    return word if any(map(str.isalpha, word)) else typed, notes


def score_word(
    word: str,
    tileset: TileSet,
    *,
    blanks: str = "",
    letter_bonus: str = "",
    word_bonus: int = 1,
    bingo: bool = False,
) -> Score:
    """Score a word with a tile set, and return the `Score` with its working.

    The word need not be in any list.

    `blanks` and `letter_bonus` name letters or positions from 1, as in `blanks="z"` and `letter_bonus="h:TL 4=2x"`.
    `word_bonus` multiplies the word, and `bingo` adds the set's bonus. Raises WordplayError for what cannot be
    scored.
    """
    if max(len(word), len(blanks), len(letter_bonus)) > MAX_INPUT:
        raise WordplayError("That's too long. Use up to {limit} characters in each option.", limit=MAX_INPUT)
    word, left_out = _without_strays(word)
    letters = tileset.spell(word)
    if not letters:
        raise WordplayError("{word} has no letters to score. Type a word, such as pizza.", word=quoted(word))
    if len(letters) > MAX_TILES:
        raise WordplayError(
            "That's {count} letters, and the limit is {limit}. Try a shorter word.",
            count=len(letters),
            limit=MAX_TILES,
        )
    if word_bonus not in WORD_MULTIPLIERS:
        raise WordplayError(
            "The word bonus must be one of {word_multipliers}.",
            word_multipliers=", ".join(map(str, WORD_MULTIPLIERS)),
        )
    if bingo and len(letters) < tileset.rack_size:
        raise WordplayError(
            "A bingo takes {rack_size} tiles, and this word has only {count}. Leave bingo out.",
            rack_size=tileset.rack_size,
            count=len(letters),
        )
    blank_at, multipliers, open_letters = _place(
        letters,
        _read_blanks(unicodedata.normalize("NFKC", blanks), letters, tileset),
        _read_premiums(unicodedata.normalize("NFKC", letter_bonus), letters, tileset),
    )
    tiles = tuple(
        Tile(letter, 0 if at in blank_at else tileset.values[letter], at in blank_at, multipliers.get(at, 1))
        for at, letter in enumerate(letters)
    )
    notes = (*left_out, *_notes(tiles, open_letters, tileset, bingo))
    return Score(tiles, word_bonus, tileset.bonus if bingo else 0, notes)
