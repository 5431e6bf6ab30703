"""The modes of Shiritori, and the `Traits` in which they differ. Other rules ask a trait, and never name a mode."""

from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple, assert_never

FIRST_FUSE = 15  # seconds


class Mode(StrEnum):
    """The ways to play. `traits_of` says how they differ."""

    CLASSIC = "classic"
    ENDLESS = "endless"
    PARTY = "party"
    VERSUS = "versus"
    BOMB = "bomb"


class LinkKind(Enum):
    """Whether a mode's next word must start as the last one ended (`CHAIN`), or contain given letters (`BOMB`).

    It picks the mode's `Link` class, and the class that writes its messages.
    """

    CHAIN = auto()  # it begins as the word before it ended
    BOMB = auto()  # it holds the letters of a prompt


class Traits(NamedTuple):
    """The ways in which one mode's rules differ from another's, such as its lives and whether it has turns."""

    link_kind: LinkKind = LinkKind.CHAIN
    lives: int = 0  # shared, unless the rules give a number; with none, a mistake cannot end the game
    falls_back: bool = False  # a letter with no words left gives way to an earlier one, and is no win
    is_party: bool = False  # players take seats and turns, against a clock
    may_be_solo: bool = False  # one player may begin the party alone, for a personal best
    computer_answers: bool = False  # after every word
    words_may_return: bool = False
    members_may_start: bool = False  # where the channel allows that
    may_skip: bool = False  # the computer will get the chain past a hard letter
    gets_established: bool = False  # once the chain has a few words, only one that links can be a mistake
    turn_seconds: int = 0  # for a game that is given none; 0 leaves it to the default of the rules

    @property
    def has_opponent(self) -> bool:
        """True if the computer can be a player in this mode: in a party's seat, or answering every word."""
        return self.is_party or self.computer_answers


@cache
def traits_of(mode: Mode) -> Traits:
    """Return the `Traits` that make a mode differ from the others."""
    match mode:
        case Mode.CLASSIC:
            return Traits(lives=1, may_skip=True, gets_established=True)
        case Mode.ENDLESS:
            return Traits(falls_back=True, words_may_return=True, may_skip=True, gets_established=True)
        case Mode.PARTY:
            return Traits(falls_back=True, is_party=True, members_may_start=True)
        case Mode.VERSUS:
            return Traits(lives=1, computer_answers=True, members_may_start=True)
        case Mode.BOMB:
            return Traits(
                LinkKind.BOMB,
                turn_seconds=FIRST_FUSE,
                is_party=True,
                may_be_solo=True,
                members_may_start=True,
            )
        case _:
            assert_never(mode)
