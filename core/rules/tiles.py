"""A tile set: values, counts, board layout, rack size and bonus.

Boards and racks are strings of one character a tile: a capital for a natural tile, a small letter for a
blank playing that letter, `?` for a blank on a rack. A tile that no single cased character can name
(Spanish CH) has a stand-in character; `read` and `show` translate.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from core.errors import WordplayError, quoted
from core.rules.languages import Language, fold

BLANK = "?"
_STAND_INS = [chr(code) for code in range(0x2C00, 0x2C2F)]  # Glagolitic: cased, and in no tile set


def is_spelled(text: str) -> bool:
    """True for letters, which may have Catalan's middle dot between them: L·L."""
    return all(map(str.isalpha, text.split("·")))


class Premium(Enum):
    """A square's multipliers, as (letter, word)."""

    NONE = (1, 1)
    DL = (2, 1)
    TL = (3, 1)
    QL = (4, 1)
    DW = (1, 2)
    TW = (1, 3)
    QW = (1, 4)

    def __init__(self, letter: int, word: int) -> None:
        self.letter = letter
        self.word = word

    @classmethod
    def for_letter(cls, multiplier: int) -> "Premium":
        """The square that multiplies a letter by this much."""
        return next(each for each in cls if each.value == (multiplier, 1))


@dataclass(frozen=True, eq=False)
class TileSet:
    """The equipment of one game. Its mappings are keyed by a tile's letters in lower case."""

    name: str
    title: str
    language: Language
    values: Mapping[str, int]
    counts: Mapping[str, int]
    blanks: int
    layout: tuple[tuple[Premium, ...], ...]
    rack_size: int
    bonus: int
    frequencies: Mapping[str, float] = field(default_factory=dict)  # per cent of ordinary text

    @cached_property
    def codes(self) -> dict[str, str]:
        """Each tile's character."""
        spare = iter(_STAND_INS)

        def code(letter: str) -> str:
            capital = self.language.upper(letter)
            return capital if len(capital) == 1 and capital.lower() == letter != capital else next(spare)

        return {letter: code(letter) for letter in self.values}

    @cached_property
    def letters(self) -> dict[str, str]:
        """The letters that a character stands for, natural or blank."""
        return {char: letter for letter, code in self.codes.items() for char in (code, code.lower())}

    @cached_property
    def points(self) -> dict[str, int]:
        """What a character is worth."""
        natural = {code: self.values[letter] for letter, code in self.codes.items()}
        return dict.fromkeys([*self.letters, BLANK], 0) | natural

    @cached_property
    def _own_letters(self) -> str:
        return "".join(self.values)

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        digraphs = sorted((letter for letter in self.values if len(letter) > 1), key=len, reverse=True)
        return re.compile("|".join([*map(re.escape, digraphs), "."]))

    def bag(self) -> Counter[str]:
        """Every tile in the box."""
        return +Counter({BLANK: self.blanks} | {self.codes[tile]: n for tile, n in self.counts.items()})

    def split(self, text: str) -> list[str]:
        """Text as tiles, ignoring case, accents and non-letters. Some may be missing from this set."""
        return self._tile_pattern.findall(fold(self.language.lower(text), self._own_letters))

    def spell(self, text: str) -> list[str]:
        """Like `split`, but a letter with no tile is an error."""
        tiles = self.split(text)
        for tile in tiles:
            if tile not in self.values:
                raise WordplayError(
                    "The {title} set has no tile for {tile}.", title=self.title, tile=quoted(tile)
                )
        return tiles

    def read(self, text: str, symbols: str = BLANK) -> str:
        """Notation as characters, keeping its case. `[L][L]` is two tiles, and `symbols` pass through."""
        chars = []
        for run in re.findall(
            r"\[[^\[\]]++\]|[^\W\d_]+(?:·[^\W\d_]+)*|\S", unicodedata.normalize("NFKC", text)
        ):
            if run in set(symbols):
                chars.append(run)
                continue
            typed = run.strip("[]")
            if not is_spelled(typed):
                raise WordplayError("{run} is not a tile.", run=quoted(run))
            # One letter may fold to several (ß to ss), so case is noted for each of those.
            small = [
                char.islower() for char in typed for _ in fold(self.language.lower(char), self._own_letters)
            ]
            at = 0
            for tile in self.spell(typed):
                chars.append(self.codes[tile].lower() if any(small[at : at + 1]) else self.codes[tile])
                at += len(tile)
        return "".join(chars)

    def read_rack(self, text: str, limit: int | None = None) -> str:
        """Tiles as people type them, in any case, with `?`, `_` or `*` for a blank."""
        rack = self.read(re.sub(r"[_*]", BLANK, text.replace(",", " "))).upper()
        limit = limit or self.rack_size
        if not rack:
            raise WordplayError("Give some tiles, with ? for a blank: retain?")
        if len(rack) > limit:
            raise WordplayError("That is {count} tiles; the limit is {limit}.", count=len(rack), limit=limit)
        return "".join(sorted(rack))

    def show(self, chars: str) -> str:
        """Characters as people read them."""
        names = ((char, self.letters.get(char, char)) for char in chars)
        return "".join(name if char.islower() else self.language.upper(name) for char, name in names)

    def notate(self, chars: str) -> str:
        """Like `show`, with brackets wherever `read` needs them to give the same tiles back."""
        names = [self.show(char) for char in chars]
        pairs = zip(names, [*names[1:], "."], strict=False)
        return "".join(
            f"[{name}]" if len(name) > 1 or self.language.lower(name + after) in self.values else name
            for name, after in pairs
        )

    def word(self, chars: str) -> str:
        """The dictionary word that characters spell."""
        return "".join(self.letters[char] for char in chars)

    def face_value(self, chars: str) -> int:
        """What tiles are worth with no premiums."""
        return sum(self.points[char] for char in chars)
