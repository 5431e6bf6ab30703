"""Near spellings of a word that is not in the list."""

from collections.abc import Iterator
from functools import lru_cache

from core.lexicon.lexicon import Lexicon
from core.rules.words import Vocabulary, Word

SUGGESTIONS = 3
_LONGEST = 30


@lru_cache(maxsize=16)
def _alphabet(lexicon: Lexicon) -> frozenset[str]:
    return frozenset("".join(word.key for word in lexicon.sample()))


def _slips(key: str, alphabet: frozenset[str]) -> Iterator[str]:
    """Everything one slip of the fingers away, the likeliest kinds of slip first."""
    cuts = [(key[:at], key[at:]) for at in range(len(key) + 1)]
    letters = sorted(alphabet)
    yield from (head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1)
    yield from (head + head[-1] + tail for head, tail in cuts if head)
    yield from (head + tail[1:] for head, tail in cuts if tail)
    yield from (head + letter + tail[1:] for head, tail in cuts if tail for letter in letters)
    yield from (head + letter + tail for head, tail in cuts for letter in letters)


def near_spellings(typed: str, lexicon: Lexicon, vocabulary: Vocabulary) -> list[Word]:
    """A few words that the player may have meant: familiar ones first, then those that start alike."""
    key = lexicon.language.key(typed)
    if len(key) > _LONGEST or not lexicon.knows_obscenities:
        return []
    slips = dict.fromkeys(slip for slip in _slips(key, _alphabet(lexicon)) if slip and slip != key)
    known = (slip for slip in slips if slip in lexicon or slip in vocabulary.allowed)
    words = [word for slip in known for word in vocabulary.lookup(slip)[:1] if vocabulary.may_volunteer(word)]
    words.sort(key=lambda word: (not lexicon.is_familiar(word), word.key[0] != key[:1]))
    return words[:SUGGESTIONS]
