"""Near spellings of a word that is not in the list."""

from collections.abc import Iterator

from core.lexicon.lexicon import Lexicon
from core.rules.typed import is_slip_in_a_syllable, slips_of
from core.rules.vocabulary import Vocabulary, Word

SUGGESTIONS = 3
_LONGEST = 30


def _slips(key: str, lexicon: Lexicon) -> Iterator[str]:
    """Strings that are one typo away from `key`, a word's look-up form. The caller checks which of them are words.

    In a language that links by syllables, they are only well-known words with the same first character.
    """
    if not lexicon.language.syllables:
        return slips_of(key, lexicon.alphabet)
    # There are thousands of syllables to try in each place, and far fewer words that begin alike.
    return (other for other in lexicon.familiar_keys(key[:1]) if is_slip_in_a_syllable(key, other))


def near_spellings(typed: str, lexicon: Lexicon, vocabulary: Vocabulary) -> list[Word]:
    """Up to three words to suggest for a misspelling, each one typo away from what was typed.

    Well-known words come first, then those with the same first letter. Obscene and blocked words are left out, and
    there are none at all in a language whose obscenities we do not know.
    """
    key = lexicon.language.key(typed)
    if len(key) > _LONGEST or not lexicon.knows_obscenities:
        return []
    slips = dict.fromkeys(slip for slip in _slips(key, lexicon) if slip and slip != key)
    known = (slip for slip in slips if slip in lexicon or slip in vocabulary.allowed)
    words = [word for slip in known for word in vocabulary.lookup(slip)[:1] if vocabulary.may_say(word)]
    words.sort(key=lambda word: (not lexicon.is_familiar(word), word.key[0] != key[:1]))
    return words[:SUGGESTIONS]
