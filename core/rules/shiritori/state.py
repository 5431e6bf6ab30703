"""A game of Shiritori as values: its state, what can happen to it, and the ruling that results."""

from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from core.rules.shiritori.options import Rules
from core.rules.tiles import TileSet
from core.rules.vocabulary import Speller, Vocabulary, Word

ESTABLISHED_FROM = 5  # words; the bot's own statement of the rules spells this number out


class Verdict(Enum):
    """What a player's message was ruled to be: a word that counts, a mistake, or something that costs nothing."""

    ACCEPTED = auto()
    MISTAKE = auto()
    REFUSED = auto()  # it does not count, and costs nothing
    TOO_SLOW = auto()
    CHAT = auto()
    SECOND_TRY = auto()  # a misspelling, which costs nothing


class Fault(StrEnum):
    """Why a word did not count, or why a player gave none."""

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
    NAME = "name"
    LACKS_PROMPT = "lacks_prompt"
    IS_PROMPT = "is_prompt"
    DEAD_END = "dead_end"  # an opening word that nothing can follow


class Outcome(StrEnum):
    """How a game ended."""

    MISTAKE = "mistake"
    EXHAUSTED = "exhausted"  # no word can follow: a win
    STUMPED = "stumped"
    LAST_STANDING = "last_standing"
    SOLO_OVER = "solo_over"  # the only player is out
    STOPPED = "stopped"
    RESET = "reset"
    ABANDONED = "abandoned"
    SET_ASIDE = "set_aside"  # a moderator brought an earlier chain back


class GameKind(Enum):
    """Whose game it is, which decides what follows its end and which records it counts for."""

    CHANNEL = auto()  # the channel's standing game: it has no clock, and another opens when it ends
    MEMBER = auto()  # one game that a member started: a party, a word bomb, or their own versus game
    SOLO = auto()  # a word bomb that one member of a server has begun alone
    DM = auto()  # a word bomb in a direct message, which counts in no server's rankings

    @property
    def is_played_alone(self) -> bool:
        """True for the kinds in which one player has no rival, and plays for a personal best."""
        return self in (GameKind.SOLO, GameKind.DM)

    @property
    def before_start(self) -> "GameKind":
        """The kind that this game has as a lobby: the same, but `MEMBER` for `SOLO`, since others may still join."""
        return GameKind.MEMBER if self is GameKind.SOLO else self


class Reason(Enum):
    """Why a word typed in a channel got its verdict, such as being a typo or too slow.

    Each is for a row of `costs.TABLE`, except the last two, which say why a mistake was not allowed to end the chain.
    """

    VALID = auto()
    CHAT = auto()
    LOST_RACE = auto()
    FALSE_LINK = auto()
    FALSE_TURN = auto()
    TYPO = auto()
    STRAY = auto()
    NEVER_COUNTS = auto()
    UNREFEREED = auto()
    NEWCOMER = auto()
    GAP_IN_THE_LIST = auto()
    WRONG_LETTER = auto()
    UNLISTED = auto()
    WARNING = auto()
    BROKEN_RULE = auto()
    # The troll guard's: the mistake stands, and so does the chain.
    TOO_FEW_WORDS = auto()
    ONE_ENDING_A_DAY = auto()


class Seat(NamedTuple):
    """One player's place in a party or a word bomb, with their lives. With no lives left, they are out."""

    player: int | None  # None once they have asked to be forgotten
    lives: int
    has_left: bool = False
    letters_to_use: str = ""  # in a word bomb, before they win back a life
    has_answered: bool = False  # in a word bomb
    longest_word: str = ""  # in a word bomb that has ended


class Prompt(NamedTuple):
    """The letters that a word bomb's next word must hold, with what has happened since they were asked for."""

    letters: str
    earlier: tuple[str, ...] = ()  # the letters of the last few prompts, which do not come again yet
    has_blown_up: bool = False  # on the player before
    faults: tuple[Fault, ...] = ()  # the kinds of wrong word that this turn has had
    number: int = 0  # how many prompts came before it


class Game(NamedTuple):
    """The whole state of one game, apart from its words, which are in a `Chain`. Each ruling gives a new `Game`."""

    rules: Rules
    seed: int = 0  # decides which words the computer knows
    length: int = 0
    last_word: str = ""
    last_player: int | None = None  # the last person: the computer's answers do not separate turns
    needed: tuple[str, ...] = ()  # how the next word may begin; empty for any way
    lives: int = 0  # shared; outside a party, 0 in a game that is not over means all that the rules give
    seats: tuple[Seat, ...] = ()
    turn: int | None = None  # an index into seats; None in the lobby and in other modes
    outcome: Outcome | None = None
    winner: int | None = None
    challenger: int | None = None  # in a member's own versus game, the only one who is judged
    # While the latest words are a skip, or talk that happened to fit, the starts that they answered; "" stands for any.
    links_before_talk: tuple[str, ...] = ()
    prompt: Prompt | None = None  # in a word bomb that has begun
    kind: GameKind = GameKind.CHANNEL

    @property
    def is_party(self) -> bool:
        """True for a party or a word bomb, whose players take seats and play in turn against a clock."""
        return self.rules.traits.is_party

    @property
    def is_open_to_all(self) -> bool:
        """True if anyone in the channel may play the next word, as they may not in a party or a member's own game."""
        return not self.is_party and self.challenger is None

    @property
    def is_established(self) -> bool:
        """True for a classic or endless chain of five words or more, in which most slips no longer cost anything."""
        return self.rules.traits.gets_established and self.length >= ESTABLISHED_FROM

    @property
    def is_lobby(self) -> bool:
        """True for a party or a word bomb that has not begun, so that players can still join it."""
        return self.is_party and self.turn is None

    @property
    def question(self) -> int:
        """A number that changes whenever another word is asked for: a chain's length, or a bomb's count of prompts."""
        return self.prompt.number if self.prompt else self.length

    @property
    def on_turn(self) -> int | None:
        """The id of the player who must answer now. None in a lobby, and in a game without turns."""
        return None if self.turn is None else self.seats[self.turn].player


class Attempt(NamedTuple):
    """A word that a player has typed, at the time `at` in seconds, with any signs that it may not be a move.

    `forgiven` says that it was typed while the bot was away. `in_passing` says that its message looks like chat, as a
    question does. `article` is one that was typed before it, as in `une usine`.
    """

    player: int
    typed: str
    at: float = 0.0
    forgiven: bool = False  # typed while no referee was there
    # It is a question, a correction, a caption or a reply to something else, or laughter follows it.
    in_passing: bool = False
    article: str = ""  # typed before it: une usine


class Answer(NamedTuple):
    """An accepted word as a `Chain` remembers it: who played it, when, and which starts were needed then."""

    player: int | None
    needed: tuple[str, ...]  # what it was an answer to
    at: float
    text: str


class Ruling(NamedTuple):
    """The verdict on one event, such as a word or a timeout, with the game `before` it and the `game` after it."""

    verdict: Verdict
    before: Game
    game: Game
    player: int | None
    typed: str = ""
    word: Word | None = None
    fault: Fault | None = None
    points: int = 0
    dead_end: tuple[str, ...] = ()  # what would have been needed, had any word been left
    reason: Reason | None = None  # for a message that the table of costs has judged
    homophones: tuple[Word, ...] = ()  # what accepted kana may mean, likeliest first
    links: bool = False  # a faulty word starts as the chain needs, so it was surely meant as a move
    is_skip: bool = False  # the computer played it because someone asked
    example: Word | None = None  # would have answered a prompt that has blown up for the last time

    @property
    def restarts_clock(self) -> bool:
        """True if the game's clock starts afresh: after an accepted word or a mistake.

        A resignation restarts it only if the turn has moved, so it does not disturb another player who is thinking.
        """
        if self.fault is Fault.LEFT:
            return self.before.turn != self.game.turn
        return self.verdict in (Verdict.ACCEPTED, Verdict.MISTAKE)


class Chain(Protocol):
    """The words that one game has accepted so far. `MemoryChain` keeps them in memory, and the bot in its database."""

    def position_of(self, text: str) -> int | None:
        """Return the position at which the word `text` was last played, counting from 1, or None if it has not been."""

    def positions(self, prefix: str) -> Mapping[str, int]:
        """Map each played word that starts with `prefix` to the position at which it was last played."""

    def latest(self) -> Iterable[Answer]:
        """Give the most recent accepted words, newest first. A long chain need not give them all."""

    def has_word_by(self, player: int) -> bool:
        """True if this player has played at least one of the chain's words."""

    def add(self, ruling: Ruling, at: float) -> None:
        """Append the word of an accepted ruling, which was played at the time `at`."""

    def used_up_until(self, search: str) -> int:
        """Return the chain length below which a search is known to find no playable word, or 0 if none is known.

        `search` is a hash of the starting letters, the rules and the word list, as given to `note_used_up`.
        """

    def note_used_up(self, search: str, until: int) -> None:
        """Record that `search` will find no playable word while the chain is shorter than `until`.

        `search` is a hash of the starting letters, the rules and the word list. The record holds only because of the
        words played so far, so keep it with them: if they are rolled back, it must be too.
        """


class MemoryChain:
    """A `Chain` that is held in memory, for the terminal, for programs that use the rules, and for trial games."""

    def __init__(self) -> None:
        self._positions: dict[str, int] = {}
        self._answers: list[Answer] = []
        self._used_up: dict[str, int] = {}

    def position_of(self, text: str) -> int | None:
        """Return the position at which the word `text` was last played, counting from 1, or None if it has not been."""
        return self._positions.get(text)

    def positions(self, prefix: str) -> Mapping[str, int]:
        """Map each played word that starts with `prefix` to the position at which it was last played."""
        return {text: position for text, position in self._positions.items() if text.startswith(prefix)}

    def latest(self) -> Iterable[Answer]:
        """Give every accepted word, newest first."""
        return reversed(self._answers)

    def has_word_by(self, player: int) -> bool:
        """True if this player has played at least one of the chain's words."""
        return any(answer.player == player for answer in self._answers)

    def add(self, ruling: Ruling, at: float) -> None:
        """Append the word of an accepted ruling, which was played at the time `at`."""
        assert ruling.word is not None
        self._positions[ruling.word.text] = ruling.game.length
        self._answers.append(Answer(ruling.player, ruling.before.needed, at, ruling.word.text))

    def used_up_until(self, search: str) -> int:
        """Return the chain length below which `search` is known to find no playable word, or 0 if none is known."""
        return self._used_up.get(search, 0)

    def note_used_up(self, search: str, until: int) -> None:
        """Record that `search` will find no playable word while the chain is shorter than `until`."""
        self._used_up[search] = until


class Conduct(Protocol):
    """What a game's players have done before, which the rules ask when they decide whether to excuse a mistake."""

    def has_had_second_try(self, player: int, length: int) -> bool:
        """True if the player has already had a typo excused while the chain had `length` words."""

    def has_warned(self) -> bool:
        """True if the last word's player has been told, since that word, to let someone else play."""

    def has_words(self, player: int, count: int) -> bool:
        """True if the player has at least `count` words in the chain."""

    def has_ended_today(self, player: int, length: int, at: float) -> bool:
        """True if the player's mistake has ended a chain of at least `length` words, on the day of the time `at`."""


class Leniency(NamedTuple):
    """What the rules need in order to go easy on players: a speller to recognise typos, and the players' history."""

    speller: Speller
    conduct: Conduct


class Context(NamedTuple):
    """All that a ruling consults besides the `Game`: the words that count, the chain so far, and how words score."""

    vocabulary: Vocabulary
    chain: Chain
    tileset: TileSet | None = None  # without one, each letter scores a point
    leniency: Leniency | None = None  # without it, every game is strict
    false_links: tuple[str, ...] = ()  # the starts that refused and ignored messages seem to hand on
