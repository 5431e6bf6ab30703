"""A dictionary made of any words, for programs that use the rules by themselves."""

from collections.abc import Container, Iterable, Iterator, Sequence

from core.rules.languages import language_for
from core.rules.talk import Talk
from core.rules.vocabulary import Tier, Word


class WordSet:
    """A `Dictionary` of any words, held in memory: `WordSet(["apple", "egg"])`.

    It has no names, chat or obscenities.
    """

    version = ""
    knows_obscenities = False

    def __init__(self, words: Iterable[str], language: str = "en") -> None:
        self.language = language_for(language)
        self.talk = Talk(())
        self._by_key: dict[str, list[Word]] = {}
        for word in words:
            if key := self.language.key(word):
                text = self.language.text_of(key, word)
                self._by_key.setdefault(key, []).append(Word(text, key, word))

    def lookup(self, typed: str) -> Sequence[Word]:
        """The words that have the same key as the typed text, whatever its case."""
        return self._by_key.get(self.language.key(typed), ())

    def starting(self, prefix: str, skipping: Container[str] = ()) -> Iterator[Word]:
        """Every word whose key begins with `prefix`. `skipping` is ignored."""
        return (word for key, words in self._by_key.items() if key.startswith(prefix) for word in words)

    def sample(self, prefix: str = "") -> Sequence[Word]:
        """Every word whose key begins with `prefix`: the set is small enough to be its own sample."""
        return list(self.starting(prefix))

    def familiar(self, prefix: str, tier: Tier) -> Sequence[Word]:
        """Every word whose key begins with `prefix`, since all count as familiar in any tier."""
        return self.sample(prefix)

    def names(self, typed: str) -> Sequence[Word]:
        """Always empty: a word set has no names or abbreviations."""
        return ()

    def names_starting(self, prefix: str) -> Iterator[Word]:
        """Always empty: a word set has no names or abbreviations."""
        return iter(())

    def is_obscene(self, word: Word) -> bool:
        """Always False: a word set has no list of obscene words."""
        return False
