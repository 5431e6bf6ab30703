"""Choosing a word bomb's prompts: the two or three letters that a word must hold. They start easy, and harden."""

from collections.abc import Iterator
from itertools import islice

from core.rules.shiritori.chance import draw, rotated
from core.rules.shiritori.fragments import BANDS, Fragments, fragments_of
from core.rules.shiritori.state import Context, Game, Prompt
from core.rules.shiritori.validity import fault_of
from core.rules.vocabulary import Word

FEWEST_ANSWERS = 10
WORDS_PER_BAND = 8  # or a whole round of a larger crowd, so that everyone's first prompt is easy
HARDEST_BAND = len(BANDS) - 2  # the last is only for when the others fail
TRIES_PER_BAND = 40
MOST_ARE_LONGER = 7  # letters
NOT_AGAIN_FOR = 40  # prompts


def fragments_for(game: Game, context: Context) -> Fragments:
    """Return the runs of letters, such as ING, that this word bomb can ask for, and how many known words have each.

    The count is of well-known words that fit the game's banned and required letters, and its minimum length if that is
    over seven.
    """
    shape = game.rules.shape(game.length)
    # A rising length should not have them all counted again at each step.
    if shape.min_length <= MOST_ARE_LONGER:
        shape = shape._replace(min_length=0)
    return fragments_of(context.vocabulary.dictionary, shape)


def answers(game: Game, context: Context, luck: float = 0.0) -> Iterator[Word]:
    """Yield the familiar words that would answer the game's prompt now, less any that the bot must not say.

    `luck`, from 0 to 1, is how far into the list to start. At 0, everyday words come first.
    """
    assert game.prompt is not None
    vocabulary = context.vocabulary
    for key in fragments_for(game, context).keys_with(game.prompt.letters, luck):
        for word in vocabulary.dictionary.lookup(key):  # spellings that share a key count as one answer
            if not fault_of(word, game, context) and vocabulary.may_say(word):
                yield word
                break


def some_answers(game: Game, context: Context) -> Iterator[Word]:
    """Yield the well-known words that would answer a word bomb now, leaving out obscene and blocked ones.

    They start from a place in the list that the game's seed picks. From the top, hints and the computer's words would
    nearly all begin alike.
    """
    assert game.prompt is not None
    return answers(game, context, draw(game.seed, game.prompt.letters))


def is_fair(game: Game, context: Context) -> bool:
    """True if a word bomb may ask for the letters in `game.prompt`.

    They must not be obscene or blocked, and at least ten well-known words that contain them must still be playable.
    """
    assert game.prompt is not None
    letters, vocabulary, fragments = game.prompt.letters, context.vocabulary, fragments_for(game, context)
    if letters in fragments.unclean or not vocabulary.may_say(letters):
        return False
    # Nearly always there are too many for the game to have used them, and none need be looked up.
    surely_left = fragments.counts[letters] - game.length - len(vocabulary.blocked)
    if surely_left > FEWEST_ANSWERS and not game.rules.shape(game.length).min_length:
        return True
    return any(islice(answers(game, context), FEWEST_ANSWERS - 1, None))


def _candidates(game: Game, context: Context, earlier: tuple[str, ...]) -> Iterator[str]:
    """Yield letters to try as the next prompt: at the game's present difficulty, then easier, then harder.

    The first eight words get letters that are in 500 common words or more. Each further eight, or each round of a
    larger crowd, go one step down `BANDS`, as far as letters in 30 words. The recent prompts in `earlier` come last of
    all.
    """
    bands, luck = fragments_for(game, context).bands, draw(game.seed, (game.length, earlier[-1:]))
    reached = min(game.length // max(WORDS_PER_BAND, len(game.seats)), HARDEST_BAND)
    for band in (*bands[reached::-1], *bands[reached + 1 :]):
        yield from islice((each for each in rotated(band, luck) if each not in earlier), TRIES_PER_BAND)
    yield from earlier


def with_new_prompt(game: Game, context: Context) -> Game | None:
    """Return the game with a new prompt that has enough unused answers, or None if there is no such prompt."""
    earlier = (*game.prompt.earlier, game.prompt.letters)[-NOT_AGAIN_FOR:] if game.prompt else ()
    number = game.prompt.number + 1 if game.prompt else 0
    candidates = (Prompt(each, earlier, number=number) for each in _candidates(game, context, earlier))
    prompted = (game._replace(prompt=each) for each in candidates)
    return next((each for each in prompted if is_fair(each, context)), None)
