"""`Wording`: the sentences that differ between a chain and a word bomb.

`chain.py` and `bomb.py` each have one subclass, and `status.wording_of` picks the one for a game's mode.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from core.phrases import Phrase
from core.rules.languages import Language
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Game, Ruling, Seat
from core.shiritori.reports import Report
from core.store.shiritori.games import StoredGame


class Wording(ABC):
    """The base class for the bot's sentences about one kind of game: a word chain, or a word bomb.

    A method returns "" where its game has nothing to say.
    """

    other_name: str = ""  # follows the title where the game is introduced
    stopped: Phrase  # the news that /shiritori stop gives
    restored: Phrase  # the news that a restore gives
    has_recap: bool  # whether a long game ends with a picture of its words
    # Whether a reaction that the bot may not add is posted as a sentence instead.
    spells_out_reactions: bool
    offers_bot_a_seat: bool  # whether its lobby has the button that adds the computer

    @abstractmethod
    def title(self, rules: Rules, name: str) -> str:
        """Name a game for a heading, with its language unless that is English. `name` is its plain name."""

    @abstractmethod
    def basic_rules(self, rules: Rules, language: Language) -> Iterator[str]:
        """Yield the sentences that say how to play and what a mistake costs. The caller adds the optional rules."""

    @abstractmethod
    def standing(self, game: Game) -> str:
        """Say in one line how far a game has come."""

    def next_word(self, game: Game) -> str:
        """Say what the next word must be, for the end of a notice. By default, nothing."""
        return ""

    def record(self, stored: StoredGame) -> str:
        """Give the record to beat, among the figures of /shiritori status. By default, nothing."""
        return ""

    def caught_up(self, accepted: int) -> str:
        """Say that `accepted` words counted while the bot was away. By default, nothing."""
        return ""

    @abstractmethod
    def turn(self, stored: StoredGame, seat: Seat, when: str) -> str:
        """Ask the party player in `seat` for a word. `when` is their deadline, as a Discord timestamp."""

    @abstractmethod
    def ruling_lines(self, ruling: Ruling, report: Report, is_late: bool) -> Iterator[str]:
        """Yield the lines to post about `ruling`, the verdict on one word or timeout in `report`.

        With `is_late`, leave out what to play next, since the game may have moved on.
        """

    @abstractmethod
    def result(self, report: Report) -> str:
        """Announce that a report's game is over, with its winner and its final figures."""

    @abstractmethod
    def final_figures(self, stored: StoredGame) -> str:
        """Sum up a finished game in figures, such as how many words it had."""
