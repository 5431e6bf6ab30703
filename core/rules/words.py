"""What the rules need to know of a dictionary, and a server's own additions to it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple, Protocol

from core.errors import WordplayError
from core.rules.languages import Language
from core.rules.talk import Talk


class Word(NamedTuple):
    """One word of a dictionary."""

    text: str  # what a repeat is judged by: été, or a Japanese reading
    key: str  # what it links by: ete
    shown: str  # as a dictionary prints it: Straße, 林檎
    meaning: str = ""
    is_name: bool = False  # or an abbreviation: Norway, NASA
    is_rare: bool = False  # where its dictionary says

    @property
    def reading(self) -> str:
        """A Japanese word's kana, where it is written otherwise. Only EDICT's words carry a meaning."""
        return self.text if self.meaning and self.text != self.shown else ""

    @property
    def is_for_tiles(self) -> bool:
        """False for isn't and rendez-vous. They link in a chain, but no tile has an apostrophe or a hyphen."""
        return self.shown.isalpha() or not any(mark in self.shown for mark in "'’- ")


class Shape(NamedTuple):
    """What the twists ask of a word's letters."""

    min_length: int = 0
    banned: str = ""
    required: str = ""


class Tier(IntEnum):
    """How familiar a word is."""

    EVERYDAY = 1
    COMMON = 2


class Dictionary(Protocol):
    """A word list. `core.lexicon` has the real ones."""

    language: Language
    talk: Talk  # what its speakers say in passing
    version: str  # changes whenever its words do

    def __hash__(self) -> int:
        """The rules cache what they work out about a dictionary."""

    @property
    def knows_obscenities(self) -> bool:
        """Whether `is_obscene` can be trusted in this language."""

    def lookup(self, typed: str) -> Sequence[Word]:
        """The words that a player may mean, likeliest first."""

    def starting(self, prefix: str, skipping: Container[str] = ()) -> Iterator[Word]:
        """Every word whose key begins so. It may leave out those whose text is in `skipping`, if that is quicker."""

    def names(self, typed: str) -> Sequence[Word]:
        """The names and abbreviations that a player may mean."""

    def names_starting(self, prefix: str) -> Iterator[Word]:
        """Every name whose key begins so."""

    def sample(self, prefix: str = "") -> Sequence[Word]:
        """Those that begin so, of a fixed sample: reading millions of words would hold up every game."""

    def familiar(self, prefix: str, tier: Tier) -> Sequence[Word]:
        """The clean words of that tier or a more familiar one."""

    def is_obscene(self, word: Word) -> bool:
        """True for a word that the bot must not volunteer."""


class Speller(Protocol):
    """What it takes to tell a misspelling from nonsense, and a hard letter from an easy one."""

    def __hash__(self) -> int:
        """The rules cache what they work out about it."""

    @property
    def alphabet(self) -> str:
        """The letters that a slip may have left out."""

    @property
    def knows_familiarity(self) -> bool:
        """False where a word that is not marked as familiar may be so all the same."""

    def __contains__(self, key: str) -> bool:
        """True if any word has this key."""

    def is_familiar(self, word: Word) -> bool:
        """True for a word of any tier."""

    def familiar_keys(self, prefix: str) -> Iterator[str]:
        """The key of every such word that begins so."""


@dataclass(frozen=True)
class Vocabulary:
    """The words that count in one server: a dictionary, and what its moderators allow and block."""

    dictionary: Dictionary
    allowed: Mapping[str, Word] = field(default_factory=dict)  # by key
    blocked: frozenset[str] = frozenset()  # by text
    tiles_only: bool = False

    def for_tiles(self) -> "Vocabulary":
        """The words that count on a board."""
        return replace(self, tiles_only=True)

    def lookup(self, typed: str) -> Sequence[Word]:
        """The words that a player may mean. Blocked ones are among them: they are words, but refused."""
        found = self.dictionary.lookup(typed)
        if self.tiles_only:
            found = [word for word in found if word.is_for_tiles]
        if found:
            return found
        own = self.allowed.get(self.dictionary.language.key(typed))
        return [own] if own else []

    def readings(self, typed: str) -> Sequence[Word]:
        """Like `lookup`, or else the names that the player may mean."""
        return self.lookup(typed) or self.dictionary.names(typed)

    def as_listed(self, typed: str) -> str:
        """A word in the list's own spelling, if it was typed in another: Muetze is mütze. Not for tiles."""
        language = self.dictionary.language
        if not language.respell or self.lookup(typed):
            return typed
        return next(filter(self.lookup, language.respell(language.key(typed))), typed)

    def is_blocked(self, typed: str) -> bool:
        """True if moderators have blocked the word, in the list or not."""
        if not self.blocked:
            return False
        texts = [word.text for word in self.lookup(typed)]
        if texts:
            return self.blocked.issuperset(texts)
        language = self.dictionary.language
        key = language.key(typed)
        return not self.blocked.isdisjoint((key, language.lower(typed), language.text_of(key, typed)))

    def is_valid(self, typed: str) -> bool:
        """True if the word counts here."""
        return bool(self.lookup(typed)) and not self.is_blocked(typed)

    def may_volunteer(self, word: Word) -> bool:
        """True if the bot may be the first to say the word."""
        return word.text not in self.blocked and not self.dictionary.is_obscene(word)


def check_may_volunteer(dictionary: Dictionary) -> None:
    """Refuse to offer words in a language whose obscenities we cannot tell."""
    if not dictionary.knows_obscenities:
        raise WordplayError(
            "I have no list of obscene words for {language}, so I do not offer words of my own in it.",
            language=dictionary.language.name,
        )
