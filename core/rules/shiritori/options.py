"""`Rules`: a game's mode, its language, and its twists, which are the optional rules that a channel can set."""

from dataclasses import dataclass
from functools import cached_property

from core.rules.players import Level
from core.rules.shiritori.modes import Mode, Traits, traits_of
from core.rules.vocabulary import Shape

RISE_EVERY = 10  # words between one minimum length and the next
RISE_LIMIT = 10  # letters, past which it stops rising
RANDOM_LETTER = "random"


@dataclass(frozen=True)
class Rules:
    """Everything that can differ between two games. The defaults are the classic game."""

    mode: Mode = Mode.CLASSIC
    language: str = "en"
    opponent: Level | None = None  # versus: its level; party and bomb: it takes a seat
    lives: int = 0  # shared by everyone; 0 leaves it to the mode
    take_turns: bool = False
    min_length: int = 0
    rising: bool = False
    link: int = 1
    banned_letter: str = ""
    required_letter: str = ""
    first_letter: str = ""
    reuse_after: int = 0  # moves until a word may come back; 0 is never
    lenient_dakuten: bool = False
    party_lives: int = 3
    turn_seconds: int = 20
    names: bool = False  # names and abbreviations count as words
    strict: bool = False  # the three rules hold to the letter at any length, with no second tries or skips

    def shape(self, length: int) -> Shape:
        """Return the minimum length and the banned and required letters for the word after a chain of `length` words.

        With `rising`, the minimum starts at `min_length`, or 3, and grows by a letter every ten words, up to ten.
        """
        shortest = self.min_length
        if self.rising:
            shortest = max(shortest, min((shortest or 3) + length // RISE_EVERY, RISE_LIMIT))
        return Shape(shortest, self.banned_letter, self.required_letter)

    @cached_property
    def traits(self) -> Traits:
        """The `Traits` of this game's mode, such as whether it is a party."""
        return traits_of(self.mode)

    @property
    def narrows_words(self) -> bool:
        """True if a twist limits which words can open a game: a length, or a banned, required or first letter."""
        return any(self.shape(0)) or bool(self.first_letter)

    @property
    def may_skip(self) -> bool:
        """True if players may have the computer play past a hard letter: in classic and endless, unless strict."""
        return self.traits.may_skip and not self.strict

    @property
    def starting_lives(self) -> int:
        """The lives that all players share at the start: `lives`, or else the mode's.

        With 0, an endless game's mistakes are free, and a party's cost each player's own lives.
        """
        return self.lives or self.traits.lives
