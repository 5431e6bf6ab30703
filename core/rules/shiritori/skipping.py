"""A chain that is stuck: telling that it is, and having the computer play it past the letter."""

from functools import lru_cache
from itertools import islice

from core.errors import WordplayError
from core.rules.languages import Language
from core.rules.players import COMPUTER
from core.rules.shiritori.false_links import with_present_link
from core.rules.shiritori.judging import link_of
from core.rules.shiritori.opponent import familiar_words, is_inflected, words_by_familiarity
from core.rules.shiritori.state import Attempt, Context, Game, Ruling
from core.rules.shiritori.validity import shape_fault
from core.rules.vocabulary import Shape, Speller, Word, check_may_volunteer

SKIP_EVERY = 10  # words
FEW_WORDS = 8
SMALL_LIST = 1000  # familiar words
FAMILIAR_TRIED = 200  # so that a letter with thousands of used words costs no more
FAMILIAR_COUNTED = 5000
SKIPS_WEIGHED = 40
EASY_ENDING = 300  # familiar words that can follow; more make it no easier


@lru_cache(maxsize=2048)
def _familiar_count(speller: Speller, language: Language, prefix: str, shape: Shape) -> int:
    """Count the familiar words, used or not, that start with `prefix` and fit `shape`, among the first 5,000."""
    keys = islice(speller.familiar_keys(prefix), FAMILIAR_COUNTED)
    if not any(shape) and not language.losing_final:
        return sum(1 for _ in keys)
    return sum(not shape_fault(Word(key, key, key), shape, language) for key in keys)


def _supply(starts: tuple[str, ...], game: Game, context: Context) -> int:
    """Count the well-known words, played or not, that begin with one of `starts` and suit the game's rules.

    Those are its minimum length, and its banned and required letters.
    """
    assert context.leniency is not None
    shape, language = game.rules.shape(game.length), context.vocabulary.dictionary.language
    return sum(_familiar_count(context.leniency.speller, language, start, shape) for start in starts)


def is_always_thin(game: Game, context: Context) -> bool:
    """True if the chain needs a letter such as X, which starts few familiar words even before any are used."""
    if not context.leniency or any(len(start) > 1 for start in game.needed):
        return False
    speller, language = context.leniency.speller, context.vocabulary.dictionary.language
    if language.syllables:  # most are thin, and an offer at each would fill the channel
        return False
    return sum(_familiar_count(speller, language, start, Shape()) for start in game.needed) <= FEW_WORDS


def has_few_words_left(game: Game, context: Context) -> bool:
    """True if eight well-known words or fewer could be played next.

    False if any start will do, if the context has no `leniency` to say which words are well known, or if the dictionary
    is so small that every letter would be hard.
    """
    if not game.needed or not context.leniency:
        return False
    # Nearly always there are too many for the chain to have used them, and none need be looked up.
    if _supply(game.needed, game, context) - game.length - len(context.vocabulary.blocked) > FEW_WORDS:
        return False
    left = list(islice(familiar_words(game, context, FAMILIAR_TRIED), FEW_WORDS + 1))
    if len(left) > FEW_WORDS:
        return False
    beyond_a_small_list = islice(context.leniency.speller.familiar_keys(""), SMALL_LIST, None)
    return any(beyond_a_small_list)


def words_until_skip(context: Context) -> int:
    """Return how many more words the chain needs before a skip is allowed again; 0 if one is allowed now."""
    latest = islice(context.chain.latest(), SKIP_EVERY)
    return next((SKIP_EVERY - age for age, answer in enumerate(latest) if answer.player == COMPUTER), 0)


def _easiest(game: Game, context: Context) -> Word | None:
    """Return the word for the computer to play when players skip a hard letter, or None if it has none.

    It prefers a well-known word whose ending is the easiest to follow, and then one that is not inflected.
    """
    dictionary, rules = context.vocabulary.dictionary, game.rules

    def ease(word: Word) -> int:
        endings = dictionary.language.endings(word.key, rules.link, rules.lenient_dakuten)
        if endings == game.needed:  # the players are stuck on that, however many words it has
            return 1
        return min(_supply(endings, game, context), EASY_ENDING)

    has_familiar = any(familiar_words(game, context, FAMILIAR_TRIED))
    words = (
        familiar_words(game, context, FAMILIAR_TRIED) if has_familiar else words_by_familiarity(game, context)
    )
    return max(
        islice(words, SKIPS_WEIGHED),
        key=lambda word: (ease(word), not is_inflected(word, dictionary)),
        default=None,
    )


def skip(game: Game, context: Context, at: float) -> Ruling:
    """Have the computer play the next word, for no points, and return its ruling.

    A late answer to the skipped letter then costs nothing. Raises `WordplayError` if the game allows no skip now, or if
    no word would keep the chain going.
    """
    if not game.rules.may_skip or not context.leniency:
        raise WordplayError("You can't skip in this kind of game. Try /shiritori hint.")
    if not game.needed:
        raise WordplayError("There is nothing to skip: you can type any word now.")
    if wait := words_until_skip(context):
        raise WordplayError(
            "You can only skip once every {count} words. Words until the next skip: {wait}. Try /shiritori "
            "hint.",
            count=SKIP_EVERY,
            wait=wait,
        )
    check_may_volunteer(context.vocabulary.dictionary)
    word = _easiest(game, context)
    ruling = word and link_of(game.rules).accept(
        word, Attempt(COMPUTER, word.shown, at), game, context, is_free=True
    )
    if not ruling or ruling.game.outcome:
        raise WordplayError(
            "I can't think of a word either. Try one of your own, or ask a moderator for /shiritori reset."
        )
    return ruling._replace(game=ruling.game._replace(links_before_talk=with_present_link(game)), is_skip=True)
