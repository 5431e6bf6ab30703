"""Near spellings of a word that is not in the list."""

from core.lexicon.lexicon import Lexicon
from core.rules.typed import slips_of
from core.rules.words import Vocabulary, Word

SUGGESTIONS = 3
_LONGEST = 30


def near_spellings(typed: str, lexicon: Lexicon, vocabulary: Vocabulary) -> list[Word]:
    """A few words that the player may have meant: familiar ones first, then those that start alike."""
    key = lexicon.language.key(typed)
    if len(key) > _LONGEST or not lexicon.knows_obscenities:
        return []
    slips = dict.fromkeys(slip for slip in slips_of(key, lexicon.alphabet) if slip and slip != key)
    known = (slip for slip in slips if slip in lexicon or slip in vocabulary.allowed)
    words = [word for slip in known for word in vocabulary.lookup(slip)[:1] if vocabulary.may_volunteer(word)]
    words.sort(key=lambda word: (not lexicon.is_familiar(word), word.key[0] != key[:1]))
    return words[:SUGGESTIONS]
