"""Choosing words for the computer to play, and for hints. Every choice follows from the game's seed."""

import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import chain, islice
from math import sqrt

from core.rules.players import Level
from core.rules.shiritori import prompts
from core.rules.shiritori.availability import is_dead_opening, playable
from core.rules.shiritori.chance import draw, rotated
from core.rules.shiritori.state import Context, Game
from core.rules.shiritori.validity import fault_of
from core.rules.vocabulary import Dictionary, Tier, Word

# In each game a level knows only a share of its tier, so it runs dry on thin letters as a person does.
KNOWLEDGE = {Level.EASY: (Tier.EVERYDAY, 0.15), Level.NORMAL: (Tier.COMMON, 0.5)}
SYLLABLE_SHARES = {Level.EASY: 0.4, Level.NORMAL: 0.8}  # a syllable begins tens of words, not thousands
SCAN_LIMIT = 4000  # words read to find traps, so that a huge dictionary costs no more
TRAPS_KEPT = 100
# In a word bomb, the chance of a miss is this over the square root of the number of words that hold the letters.
BLANKS = {Level.EASY: 4.0, Level.NORMAL: 2.2, Level.HARD: 1.1}
WORDS_IN_MIND = 8
INFLECTED_PASSED_OVER = 12  # in search of a base form


def _shuffled(words: Sequence[Word], game: Game) -> Iterator[Word]:
    """Yield all the words, starting from a place that the game's seed and length pick."""
    return rotated(words, draw(game.seed, game.length))


def _prefixes(game: Game) -> tuple[str, ...]:
    """Return the starts that the next word may have, or just "" if any word will do."""
    return game.needed or ("",)


@lru_cache(maxsize=4096)
def _supply(dictionary: Dictionary, prefix: str) -> int:
    """Return a rough measure, from a sample, of how many words start with `prefix`. It is 0 only if none does."""
    return len(dictionary.sample(prefix)) + any(dictionary.starting(prefix))


@lru_cache(maxsize=512)
def _traps(dictionary: Dictionary, prefix: str, link: int) -> Sequence[Word]:
    """Return the words starting with `prefix` whose last `link` letters leave the next player the fewest answers."""
    language = dictionary.language

    def answers(word: Word) -> int:
        count = sum(_supply(dictionary, start) for start in language.endings(word.key, link))
        return count or sys.maxsize  # an ending that begins nothing is a quirk of spelling, not a trap

    likely = chain(dictionary.familiar(prefix, Tier.COMMON), dictionary.sample(prefix))
    words = dict.fromkeys(chain(likely, islice(dictionary.starting(prefix), SCAN_LIMIT)))
    return nsmallest(min(TRAPS_KEPT, len(words) // 4 + 1), words, key=answers)


def _familiar(game: Game, context: Context, tier: Tier) -> Iterator[Word]:
    """Yield words that start as the chain needs and are at least as well known as `tier`, valid or not."""
    for prefix in _prefixes(game):
        yield from _shuffled(context.vocabulary.dictionary.familiar(prefix, tier), game)


def _fit(words: Iterator[Word], game: Game, context: Context) -> Iterator[Word]:
    """Yield those of `words` that the computer could play now: valid, and neither obscene nor blocked.

    On an empty chain, a word that nothing could follow is left out too.
    """
    valid = (w for w in words if not fault_of(w, game, context) and context.vocabulary.may_say(w))
    return (word for word in valid if not is_dead_opening(word, game, context))


def is_inflected(word: Word, dictionary: Dictionary) -> bool:
    """True if a word looks like another word with an ending, as eighths, puniest and running do.

    It goes by spelling, so it may take forest for one.
    """
    for ending, in_its_place in dictionary.language.inflections:
        stem = word.key.removesuffix(ending)
        if stem != word.key and len(stem) > 1:
            undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
            if dictionary.lookup(stem + in_its_place) or dictionary.lookup(undoubled + in_its_place):
                return True
    return False


def _first_worth_playing(words: Iterator[Word], dictionary: Dictionary) -> Word | None:
    """Return the first of `words` that a person might have chosen: a base form that leaves the next player an answer.

    More than half of familiar English words are inflected, and most of those end in S, G or D, so one is taken only if
    no base form comes soon. A word that nothing can follow is the last resort, since winning by it is no contest.
    """
    dead_end, inflected = None, list[Word]()
    for word in words:
        if not any(_supply(dictionary, start) for start in dictionary.language.endings(word.key)):
            dead_end = dead_end or word
        elif not is_inflected(word, dictionary):
            return word
        else:
            inflected.append(word)
            if len(inflected) == INFLECTED_PASSED_OVER:
                break
    return inflected[0] if inflected else dead_end


def word_for_a_prompt(level: Level, game: Game, context: Context) -> Word | None:
    """Return the computer's answer to a word bomb's prompt, or None if it fails to think of one.

    Like a person, it fails more often on letters that few words have. Of a few answers, easy takes the shortest, and
    hard the one that uses most of its remaining alphabet. Easy, normal and hard miss 13%, 7% and 3% of the time on
    letters that are in 1,000 words, and 63%, 35% and 17% on letters in 40.
    """
    prompt = game.prompt
    assert prompt is not None and game.turn is not None
    # The count is 0 if the word list has changed under the game.
    count = max(prompts.fragments_for(game, context).counts[prompt.letters], 1)
    if draw(game.seed, ("blank", game.length, prompt.letters)) < BLANKS[level] / sqrt(count):
        return None
    words = list(islice(prompts.some_answers(game, context), WORDS_IN_MIND))
    wanted = set(game.seats[game.turn].letters_to_use)
    match level:
        case Level.EASY:
            return min(words, key=lambda word: len(word.key), default=None)
        case Level.NORMAL:
            return next(iter(words), None)
        case Level.HARD:
            return max(words, key=lambda word: len(wanted.intersection(word.key)), default=None)


def word_for_a_chain(level: Level, game: Game, context: Context) -> Word | None:
    """Return the word with which the computer would continue a chain, or None if it knows none.

    Easy and normal know only a share of the familiar words. Hard knows them all, and prefers awkward endings.
    """
    dictionary = context.vocabulary.dictionary
    if level in KNOWLEDGE:
        tier, share = KNOWLEDGE[level]
        if dictionary.language.syllables:
            share = SYLLABLE_SHARES[level]
        words: Iterator[Word] = (w for w in _familiar(game, context, tier) if draw(game.seed, w.text) < share)
    else:
        traps = (_shuffled(_traps(dictionary, prefix, game.rules.link), game) for prefix in _prefixes(game))
        words = chain(*traps, _familiar(game, context, Tier.COMMON), playable(game, context))
    return _first_worth_playing(_fit(words, game, context), dictionary)


def familiar_words(game: Game, context: Context, tries: int) -> Iterator[Word]:
    """Yield the familiar words that the bot could play in a chain now, looking at no more than `tries` of them."""
    return _fit(islice(_familiar(game, context, Tier.COMMON), tries), game, context)


def words_by_familiarity(game: Game, context: Context) -> Iterator[Word]:
    """Yield the words that the bot could play in a chain now, the most familiar first, and some of them twice."""
    return _fit(
        chain(*(_familiar(game, context, tier) for tier in Tier), playable(game, context)), game, context
    )


def worth_as_a_hint(word: Word, dictionary: Dictionary) -> int:
    """Score a word as a hint, higher being better: more than three letters counts most, and then being a base form.

    In a language that links by syllables, the shortest words score best, since they are the best known.
    """
    if dictionary.language.syllables:
        return -len(word.key)
    return 2 * (len(word.key) > 3) + (not is_inflected(word, dictionary))
