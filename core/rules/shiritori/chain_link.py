"""The link of an ordinary chain: how the next word must begin, and what happens when no word does."""

from collections.abc import Iterator
from itertools import islice

from core.errors import WordplayError
from core.rules.players import COMPUTER, Level
from core.rules.shiritori import availability, false_links, opponent, party
from core.rules.shiritori.availability import can_go_on, playable, starts_after
from core.rules.shiritori.link import Link
from core.rules.shiritori.state import Attempt, Context, Game, MemoryChain, Outcome, Ruling
from core.rules.vocabulary import Vocabulary, Word

_OPENINGS_TRIED = 200


def _relinked(game: Game, context: Context) -> Game | None:
    """Return the game with the start that its next word needs worked out afresh, or None if no word at all is left.

    If nothing follows the last word's ending, its earlier letters are tried. That is so in every mode, since nobody
    should win because a moderator has blocked the answers.
    """
    language, last = context.vocabulary.dictionary.language, next(iter(context.chain.latest()), None)
    starts = (
        starts_after(language.key(last.text), game, language, falls_back=True) if last else (game.needed, ())
    )
    linked = (game._replace(needed=needed) for needed in starts)
    return next((each for each in linked if can_go_on(each, context)), None)


class ChainLink(Link):
    """Each word must begin as the word before it ended: apple, egg, goat. `Game.needed` holds those letters."""

    watches_last_word = True
    gives_meanings = True

    def check_playable(self, game: Game, vocabulary: Vocabulary) -> None:
        """Raise `WordplayError` if the game's rules on length and letters seem to allow no chain of even two words."""
        if not game.rules.narrows_words:
            return
        for word in islice(playable(game, Context(vocabulary, MemoryChain())), _OPENINGS_TRIED):
            ruling = self.accept(word, Attempt(COMPUTER, word.text), game, Context(vocabulary, MemoryChain()))
            if not ruling.game.outcome:
                return
        raise WordplayError("No chain is possible with all those extra rules. Remove one, and try again.")

    def links_before_talk(self, attempt: Attempt, game: Game, context: Context) -> tuple[str, ...]:
        """Return the earlier starting letters that players may think are still needed once `attempt` is accepted.

        They may miss that a word such as `sorry` was a move, and answer the word before it. Empty after a person's word
        that does not look like chat.
        """
        return false_links.links_before_talk(attempt, game, context)

    def after_word(self, word: Word, ruling: Ruling, context: Context) -> Ruling:
        """Return the ruling on an accepted word, with its ending as the next word's start and any turn passed on.

        If no playable word starts so, some modes ask for one of the word's earlier letters instead. In the others the
        game ends, and the word's player wins.
        """
        game, language = ruling.game, context.vocabulary.dictionary.language
        dead_end: tuple[str, ...] = ()
        # The terminal and the library, which have no `leniency`, go by the list to the letter.
        is_a_gap = bool(language.syllables and language.syllables.has_gaps and context.leniency)
        for needed in starts_after(
            word.key, game, language, falls_back=game.rules.traits.falls_back or is_a_gap
        ):
            if can_go_on(linked := game._replace(needed=needed), context):
                return ruling._replace(game=party.pass_turn(linked), dead_end=dead_end)
            dead_end = dead_end or needed
        return ruling._replace(
            game=game._replace(needed=dead_end, outcome=Outcome.EXHAUSTED, winner=ruling.player)
        )

    def is_dead_opening(self, word: Word, game: Game, context: Context) -> bool:
        """True if `word` would be the chain's first, and no other word starts with its ending."""
        return availability.is_dead_opening(word, game, context)

    def unstuck(self, game: Game, context: Context) -> Game | None:
        """Return the game asking for another starting letter, if no playable word has the one that it needs.

        None if the game is not stuck, or if no word is left at all.
        """
        return None if can_go_on(game, context) else _relinked(game, context)

    def resumed(self, game: Game, context: Context, *, keeps_prompt: bool) -> Game:
        """Return the game with the start that its next word needs worked out afresh, after a restore or new rules.

        Raises `WordplayError` if no word is left to play. `keeps_prompt` is ignored.
        """
        if linked := _relinked(game, context):
            return linked
        raise WordplayError(
            "No word would be left to play in that chain. Start a new one with /shiritori reset."
        )

    def computer_word(self, level: Level, game: Game, context: Context) -> Word | None:
        """Return the word with which the computer would continue the chain, or None if it knows none."""
        return opponent.word_for_a_chain(level, game, context)

    def hint_words(self, game: Game, context: Context) -> Iterator[Word]:
        """Yield the words that would continue the chain and that the bot may say, the most familiar first."""
        return opponent.words_by_familiarity(game, context)
