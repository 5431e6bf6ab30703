"""The referee's input and output: a message that was `Said`, and the `Report` of what it did."""

from collections.abc import Sequence
from typing import NamedTuple

from core.rules.shiritori.false_links import NearMove
from core.rules.shiritori.state import Attempt, Fault, Ruling, Verdict
from core.rules.vocabulary import Vocabulary, Word
from core.shiritori.daily_goal import GoalEffect
from core.shiritori.offers import HelpOffer
from core.store.shiritori.appeals import Appeal
from core.store.shiritori.chains import Played
from core.store.shiritori.games import StoredGame


class Said(NamedTuple):
    """A message in a game channel that may be a move."""

    message_id: int
    attempt: Attempt
    reply_to: int | None = None  # left out for a reply to our latest notice
    mark: Verdict | None = None  # the verdict that it already bears, as it may after a backup is restored
    undone_mistake: int | None = None  # the id of the mistake whose place it takes, after an appeal
    near_moves: Sequence[NearMove] = ()  # what we have ignored since the word before this one
    is_reply_to_a_bot: bool = False


class Report(NamedTuple):
    """What one event did: its rulings, the game as now stored, and all else that its announcement needs.

    The first ruling is on the event itself, and a second is the computer's reply. A lobby's events have none.
    """

    stored: StoredGame
    rulings: Sequence[Ruling] = ()
    message_id: int | None = None
    successor: StoredGame | None = None  # the game that opened when this one ended
    suggestions: Sequence[Word] = ()
    meaning: str = ""  # of the computer's word
    # Meanings are in English, and so no use to a Japanese server's Japanese chain.
    shows_meanings: bool = True
    explains: bool = True  # False for a fault that gets only its mark
    repeated: Played | None = None  # the move that a repeat repeats
    is_marked: bool = False  # its message bears a verdict already
    mistake: Appeal | None = None  # that ended the game
    offer: HelpOffer | None = None
    goal: GoalEffect = GoalEffect()
    vocabulary: Vocabulary | None = None  # that its rulings were made by

    @property
    def live(self) -> StoredGame | None:
        """The game now in play in the channel: this one, or if it has ended its successor, which may be None."""
        return self.successor if self.stored.game.outcome else self.stored

    @property
    def begins_a_turn(self) -> bool:
        """True if a party player's turn starts with this report, so that they must be asked for a word."""
        game = self.stored.game
        return (
            game.turn is not None
            and not game.outcome
            and (not self.rulings or self.rulings[0].restarts_clock)
        )

    @property
    def ended_by_mistake(self) -> bool:
        """True if a player's mistake or timeout has just ended the game."""
        first = self.rulings[0] if self.rulings else None
        return bool(first and first.game.outcome and first.fault not in (None, Fault.LEFT))
