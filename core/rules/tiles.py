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
    """True if text is all letters, perhaps with Catalan's middle dot between them: L·L."""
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
    """A game's tiles, board, rack size and bonus.

    `values` and `counts` are keyed by a tile's letters in lower case. Boards and racks are strings of one character a
    tile: a capital, a small letter for a blank, or a stand-in for a tile such as Spanish CH. `read` and `show`
    convert them from and to text.
    """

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
        """The one character that stands for each tile on boards and racks, by its letters: "A" for "a"."""
        spare = iter(_STAND_INS)

        def code(letter: str) -> str:
            capital = self.language.upper(letter)
            return capital if len(capital) == 1 and capital.lower() == letter != capital else next(spare)

        return {letter: code(letter) for letter in self.values}

    @cached_property
    def letters(self) -> dict[str, str]:
        """The lower-case letters that each board character stands for, whether it is a natural tile or a blank."""
        return {char: letter for letter, code in self.codes.items() for char in (code, code.lower())}

    @cached_property
    def points(self) -> dict[str, int]:
        """The points of each board or rack character. A blank's are 0."""
        natural = {code: self.values[letter] for letter, code in self.codes.items()}
        return dict.fromkeys([*self.letters, BLANK], 0) | natural

    @cached_property
    def _own_letters(self) -> str:
        """The letters on this set's tiles, whose accents must be kept when a word is split into tiles."""
        return "".join(self.values)

    @cached_property
    def _tile_pattern(self) -> re.Pattern[str]:
        """A pattern that matches one tile of a word, trying tiles of several letters first."""
        digraphs = sorted((letter for letter in self.values if len(letter) > 1), key=len, reverse=True)
        return re.compile("|".join([*map(re.escape, digraphs), "."]))

    def bag(self) -> Counter[str]:
        """Count the whole set's tiles by rack character, with `?` for the blanks."""
        return +Counter({BLANK: self.blanks} | {self.codes[tile]: n for tile, n in self.counts.items()})

    def split(self, text: str) -> list[str]:
        """Split text into tiles' letters, ignoring case, non-letters and accents that the set lacks.

        In Spanish, `Chao` is ch, a, o. A letter that has no tile is kept.
        """
        return self._tile_pattern.findall(fold(self.language.lower(text), self._own_letters))

    def spell(self, text: str) -> list[str]:
        """Split text into tiles' letters, as `split` does, but raise WordplayError for a letter that has no tile."""
        tiles = self.split(text)
        for tile in tiles:
            if tile not in self.values:
                raise WordplayError(
                    "The {title} set has no tile for {tile}. Check the spelling.",
                    title=self.title,
                    tile=quoted(tile),
                )
        return tiles

    def read(self, text: str, symbols: str = BLANK) -> str:
        """Convert written tiles to a string of one character a tile, keeping their case: a small letter is a blank.

        Brackets separate tiles: in Spanish, `LL` is one and `[L][L]` two. Any of `symbols` is kept as it is. Raises
        WordplayError for anything else that is no tile.
        """
        chars = []
        for run in re.findall(
            r"\[[^\[\]]++\]|[^\W\d_]+(?:·[^\W\d_]+)*|\S", unicodedata.normalize("NFKC", text)
        ):
            if run in set(symbols):
                chars.append(run)
                continue
            typed = run.strip("[]")
            if not is_spelled(typed):
                raise WordplayError("{run} is not a tile. Use letters.", run=quoted(run))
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
        """Convert typed tiles to a sorted rack.

        They may be in any case, with `?`, `_` or `*` for a blank. Raises WordplayError if there are none, or more
        than `limit`, which is the rack's size unless given.
        """
        rack = self.read(re.sub(r"[_*]", BLANK, text.replace(",", " "))).upper()
        limit = limit or self.rack_size
        if not rack:
            raise WordplayError("Type your letters, with ? for a blank tile. Example: retain?")
        if len(rack) > limit:
            raise WordplayError(
                "That's {count} tiles, and the limit is {limit}. Use fewer.", count=len(rack), limit=limit
            )
        return "".join(sorted(rack))

    def show(self, chars: str) -> str:
        """Convert board or rack characters to text for people: capitals, and small letters for blanks."""
        names = ((char, self.letters.get(char, char)) for char in chars)
        return "".join(name if char.islower() else self.language.upper(name) for char, name in names)

    def notate(self, chars: str) -> str:
        """Convert board or rack characters to text that `read` turns back into the same tiles: [CH]AO."""
        names = [self.show(char) for char in chars]
        pairs = zip(names, [*names[1:], "."], strict=False)
        return "".join(
            f"[{name}]" if len(name) > 1 or self.language.lower(name + after) in self.values else name
            for name, after in pairs
        )

    def word(self, chars: str) -> str:
        """The lower-case word that board characters spell, to look up in a dictionary."""
        return "".join(self.letters[char] for char in chars)

    def face_value(self, chars: str) -> int:
        """The points of some board or rack characters, with no premiums."""
        return sum(self.points[char] for char in chars)
