"""A game of Shiritori as values: its state, what can happen to it, and the ruling that results."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from core.rules.options import Rules
from core.rules.tiles import TileSet
from core.rules.words import Vocabulary, Word

COMPUTER = 0  # the player id of the bot's own seat


class Verdict(Enum):
    """What a message turned out to be."""

    ACCEPTED = auto()
    MISTAKE = auto()
    REFUSED = auto()  # it does not count, and costs nothing
    TOO_SLOW = auto()
    CHAT = auto()


class Fault(StrEnum):
    """Why a word did not count."""

    UNKNOWN = "unknown"
    REPEATED = "repeated"
    WRONG_START = "wrong_start"
    LOSING_FINAL = "losing_final"
    TOO_SHORT = "too_short"
    BANNED_LETTER = "banned_letter"
    MISSING_LETTER = "missing_letter"
    SAME_PLAYER = "same_player"
    BLOCKED = "blocked"
    TIMED_OUT = "timed_out"
    STUMPED = "stumped"  # the computer knows no word
    LEFT = "left"


class Outcome(StrEnum):
    """How a game ended."""

    MISTAKE = "mistake"
    EXHAUSTED = "exhausted"  # no word can follow: a win
    STUMPED = "stumped"
    LAST_STANDING = "last_standing"
    STOPPED = "stopped"
    RESET = "reset"
    ABANDONED = "abandoned"
    SET_ASIDE = "set_aside"  # an appeal brought an earlier chain back


class Seat(NamedTuple):
    """A party player, who is out at no lives."""

    player: int | None  # None once they have asked to be forgotten
    lives: int


class Game(NamedTuple):
    """Where a game stands."""

    rules: Rules
    seed: int = 0  # decides which words the computer knows
    length: int = 0
    last_word: str = ""
    last_player: int | None = None  # the last person: the computer's answers do not separate turns
    needed: tuple[str, ...] = ()  # how the next word may begin; empty for any way
    lives: int = 0
    seats: tuple[Seat, ...] = ()
    turn: int | None = None  # an index into seats; None in the lobby and in other modes
    outcome: Outcome | None = None
    winner: int | None = None

    @property
    def on_turn(self) -> int | None:
        """The party player who must answer."""
        return None if self.turn is None else self.seats[self.turn].player


class Attempt(NamedTuple):
    """A lone word from a player, at a time in seconds."""

    player: int
    typed: str
    at: float = 0.0
    forgiven: bool = False  # typed while no referee was there


class Answer(NamedTuple):
    """An accepted word, as the race rule sees it."""

    player: int | None
    needed: tuple[str, ...]  # what it was an answer to
    at: float


class Ruling(NamedTuple):
    """The verdict on one event, with the game before and after it."""

    verdict: Verdict
    before: Game
    game: Game
    player: int | None
    typed: str = ""
    word: Word | None = None
    fault: Fault | None = None
    points: int = 0
    dead_end: tuple[str, ...] = ()  # what would have been needed, had any word been left


class Chain(Protocol):
    """The words played so far."""

    used_up: set[Hashable]  # notes of the letters that have run out, to save proving it again; it may forget

    def position_of(self, text: str) -> int | None:
        """Where the word was last played, counting from 1."""

    def latest(self) -> Iterable[Answer]:
        """The last few moves, newest first."""

    def add(self, ruling: Ruling, at: float) -> None:
        """Keep an accepted word."""


@dataclass
class MemoryChain:
    """A chain for games that are not stored."""

    positions: dict[str, int] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)
    used_up: set[Hashable] = field(default_factory=set)

    def position_of(self, text: str) -> int | None:
        """Where the word was last played."""
        return self.positions.get(text)

    def latest(self) -> Iterable[Answer]:
        """The moves, newest first."""
        return reversed(self.answers)

    def add(self, ruling: Ruling, at: float) -> None:
        """Keep an accepted word."""
        assert ruling.word is not None
        self.positions[ruling.word.text] = ruling.game.length
        self.answers.append(Answer(ruling.player, ruling.before.needed, at))


class Table(NamedTuple):
    """What a ruling consults, besides the game itself."""

    vocabulary: Vocabulary
    chain: Chain
    tileset: TileSet | None
