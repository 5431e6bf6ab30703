"""`Link`: all that differs between a chain and a word bomb.

`chain_link.py` and `bomb.py` each have one subclass, and `judging.link_of` picks the one for a game's mode.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from core.errors import WordplayError
from core.rules.players import COMPUTER, Level
from core.rules.scoring import word_value
from core.rules.shiritori.costs import Case
from core.rules.shiritori.options import Rules
from core.rules.shiritori.state import Attempt, Context, Game, Ruling, Verdict
from core.rules.shiritori.twists import Twist
from core.rules.vocabulary import Vocabulary, Word


class Link(ABC):
    """The base class for how a game decides what its next word must be. It holds no state.

    `ChainLink` asks for a word that starts as the last one ended, and writes that in `Game.needed`. `BombLink` asks for
    one that contains some letters, and writes them in `Game.prompt`. `validity.fault_of` checks words against those.
    """

    # Whether players go by the latest word's message, so that they must be told if it is edited or deleted.
    watches_last_word: bool
    # Whether the computer's word is posted with its meaning.
    gives_meanings: bool

    def objection(self, twist: Twist, rules: Rules) -> WordplayError | None:
        """Return an error if `twist` is an optional rule that `rules` turn on and this kind of game cannot have.

        None, the default, means that there is no objection.
        """
        return None

    @abstractmethod
    def check_playable(self, game: Game, vocabulary: Vocabulary) -> None:
        """Raise `WordplayError` if a new game could not be played with these words and its twists."""

    def begun(self, game: Game, context: Context) -> Game:
        """Return a party whose lobby has just closed, ready for its first word. By default it is unchanged."""
        return game

    def accept(
        self, word: Word, attempt: Attempt, game: Game, context: Context, *, is_free: bool = False
    ) -> Ruling:
        """Add a valid word to `context.chain`, and return its ruling, whose game asks for the next word.

        A word that `is_free`, such as a skip, scores no points.
        """
        after = game._replace(
            length=game.length + 1,
            last_word=word.shown,
            last_player=game.last_player if attempt.player == COMPUTER else attempt.player,
            links_before_talk=self.links_before_talk(attempt, game, context),
        )
        points = 0 if is_free else word_value(word.text, context.tileset)
        ruling = Ruling(Verdict.ACCEPTED, game, after, attempt.player, attempt.typed, word, points=points)
        context.chain.add(ruling, attempt.at)
        return self.after_word(word, ruling, context)

    def links_before_talk(self, attempt: Attempt, game: Game, context: Context) -> tuple[str, ...]:
        """Return the earlier starting letters that players may think are still needed once `attempt` is accepted.

        They may miss that a word such as `sorry` was a move. By default there are none.
        """
        return ()

    @abstractmethod
    def after_word(self, word: Word, ruling: Ruling, context: Context) -> Ruling:
        """Finish the ruling on an accepted word: ask for the next word and pass the turn, or else end the game."""

    def rule_on_wrong_word(self, case: Case) -> Ruling | None:
        """Return the ruling on a word that breaks a rule, if this kind of game has its own way with those.

        None, the default, leaves it to the usual rules in `judging.judge`.
        """
        return None

    def explains_fault(self, ruling: Ruling) -> bool | None:
        """Say whether the bot should explain a wrong word. By default None, which leaves it to the referee."""
        return None

    def before_miss(self, game: Game, context: Context) -> Game:
        """Return a party as it is just before the player on turn pays for giving no word. By default, unchanged."""
        return game

    def after_miss(self, ruling: Ruling, context: Context) -> Ruling:
        """Finish the ruling on a party's turn that brought no word. By default the next player is asked the same."""
        return ruling

    def is_dead_opening(self, word: Word, game: Game, context: Context) -> bool:
        """True if `word` may not be a game's first, because no word could follow it. By default, False."""
        return False

    def unstuck(self, game: Game, context: Context) -> Game | None:
        """Return the game asking for something else, if a change of word list has left it with no answer.

        None, the default, means that the game stays as it is.
        """
        return None

    @abstractmethod
    def resumed(self, game: Game, context: Context, *, keeps_prompt: bool) -> Game:
        """Return a game that is restored or has new rules, asking for a word that can be played now.

        Without `keeps_prompt`, a word bomb always gets a new prompt. Raises `WordplayError` if no word is left.
        """

    def ended(self, game: Game, played: Iterable[tuple[int | None, str]], vocabulary: Vocabulary) -> Game:
        """Return a game that is over, with whatever its result needs from its words. By default it is unchanged.

        `played` gives each word's player and its spelling, in order.
        """
        return game

    @abstractmethod
    def computer_word(self, level: Level, game: Game, context: Context) -> Word | None:
        """Return the word that the computer would play now at this level, or None if it knows none."""

    @abstractmethod
    def hint_words(self, game: Game, context: Context) -> Iterator[Word]:
        """Yield words that could be played now and that the bot may say, for a hint to choose from."""
