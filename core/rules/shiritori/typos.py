"""Telling a misspelling of a valid move from a token that is just not a word."""

from collections.abc import Iterator

from core.rules.languages import fold
from core.rules.shiritori.state import Attempt, Context, Game
from core.rules.shiritori.validity import fault_of
from core.rules.typed import is_slip_in_a_syllable, is_two_slips, slips_of
from core.rules.vocabulary import Speller, Vocabulary

SHORTEST_MISSPELLING = 4  # letters; nearly anything shorter is one slip from a word
LONGEST_MISSPELLING = 30
TWO_SLIPS_FROM = 7  # letters


def _may_have_meant(key: str, game: Game, speller: Speller) -> Iterator[str]:
    """Yield the dictionary's words that `key` may be a typo for, and that start as the chain needs.

    All are in their look-up form, as `key` is. Those one typo away come first. For a `key` of seven letters or more,
    well-known words two typos away follow.
    """
    slips = (each for each in slips_of(key, speller.alphabet) if each.startswith(game.needed or ""))
    yield from (each for each in slips if each in speller)
    if len(key) < TWO_SLIPS_FROM:
        return
    letters = set(key)
    for start in game.needed or key[:1]:
        for other in speller.familiar_keys(start):
            # The first two tests only save time.
            if (
                abs(len(other) - len(key)) <= 2
                and len(letters - set(other)) <= 2
                and is_two_slips(key, other)
            ):
                yield other


def _near_in_syllables(key: str, game: Game, speller: Speller) -> Iterator[str]:
    """Yield the familiar answers that `key` may be a typo for, in a language that links by whole syllables.

    Such words are short, and most chat is one slip from some word. So a `key` that does not start as the chain needs
    may differ only in its accents.
    """
    answers = (other for start in game.needed for other in speller.familiar_keys(start))
    if key.startswith(game.needed):
        return (other for other in answers if is_slip_in_a_syllable(key, other))
    bare = fold(key)
    return (other for other in answers if fold(other) == bare)


def _is_two_words(key: str, vocabulary: Vocabulary, speller: Speller) -> bool:
    """True if `key` is two familiar words run together, as `minecraft` is."""

    def is_familiar(part: str) -> bool:
        return any(map(speller.is_familiar, vocabulary.lookup(part)))

    return any(is_familiar(key[:cut]) and is_familiar(key[cut:]) for cut in range(1, len(key)))


def earns_second_try(attempt: Attempt, game: Game, context: Context) -> bool:
    """True if a word that the dictionary lacks should be excused as a typo: `tabel`, where table would be valid.

    The word meant must be well known. Two words run together count too if they start rightly, except in a classic or
    endless chain of five words or more. In other modes, a player is excused only once for each word of the chain.
    """
    if not context.leniency:
        return False
    (speller, conduct), vocabulary = context.leniency, context.vocabulary
    key = vocabulary.dictionary.language.key(attempt.typed)
    by_syllables = vocabulary.dictionary.language.syllables is not None
    if len(key) > LONGEST_MISSPELLING or (len(key) < SHORTEST_MISSPELLING and not by_syllables):
        return False
    has_one_try_each = not game.rules.traits.gets_established
    if has_one_try_each and conduct.has_had_second_try(attempt.player, game.length):
        return False
    # Slang is often made so (minecraft), and once an unlisted word is free, that is the more useful verdict.
    if not game.is_established and key.startswith(game.needed) and _is_two_words(key, vocabulary, speller):
        return True
    keys = (_near_in_syllables if by_syllables else _may_have_meant)(key, game, speller)
    words = (word for near in keys for word in vocabulary.lookup(near))
    familiar = (word for word in words if speller.is_familiar(word) or not speller.knows_familiarity)
    return any(not fault_of(word, game, context) for word in familiar)
