"""What a server's dictionary says of a word."""

from dataclasses import replace
from typing import NamedTuple

from core.errors import WordplayError, quoted
from core.lexicon.lexicon import Lexicon
from core.lexicon.suggest import near_spellings
from core.rules.tiles import TileSet
from core.rules.typed import lone_word
from core.rules.vocabulary import Vocabulary, Word
from core.servers.words import ServerWords
from core.store.database import Connection


class Check(NamedTuple):
    """The result of looking a word up in a server. `is_own` means that the server allows it and no list has it."""

    typed: str
    lexicon: Lexicon
    word: Word | None
    is_own: bool
    is_blocked: bool
    is_unclean: bool  # it is blocked by the clean words setting, and not by name
    suggestions: list[Word]
    is_for_tiles: bool

    @property
    def is_valid(self) -> bool:
        """True if the word counts in this server: it is known, and is neither a name nor blocked."""
        return self.word is not None and not self.word.is_name and not self.is_blocked


class Relatives(NamedTuple):
    """The letters that make another word when put at a word's `front` or `back`, and the word's anagrams."""

    front: list[str]
    back: list[str]
    anagrams: list[str]


def look_up(vocabulary: Vocabulary, lexicon: Lexicon, typed: str) -> Check:
    """Look a word up in a server's vocabulary and its dictionary. Unlike `check`, it suggests no spellings."""
    is_blocked = vocabulary.is_blocked(typed)
    return Check(
        typed=typed,
        lexicon=lexicon,
        word=next(iter(vocabulary.readings(typed)), None),
        is_own=bool(vocabulary.lookup(typed)) and not lexicon.lookup(typed),
        is_blocked=is_blocked,
        is_unclean=is_blocked and not replace(vocabulary, clean=False).is_blocked(typed),
        suggestions=[],
        is_for_tiles=vocabulary.for_tiles().is_valid(typed),
    )


def check(db: Connection, words: ServerWords, guild_id: int | None, text: str, code: str) -> Check:
    """Look up `text` in a server's words of the language `code`, with near spellings if it is unknown.

    Raises WordplayError if it is not one word.
    """
    lexicon, vocabulary = words.library.lexicon(code), words.vocabulary(db, guild_id, code)
    if (typed := lone_word(text, lexicon.language)) is None:
        raise WordplayError(
            "{text} is not one word. Check one word at a time, like /check quiz.", text=quoted(text)
        )
    found = look_up(vocabulary, lexicon, typed := vocabulary.as_listed(typed))
    if found.word or found.is_blocked:
        return found
    return found._replace(suggestions=near_spellings(typed, lexicon, vocabulary))


def relatives(vocabulary: Vocabulary, lexicon: Lexicon, tileset: TileSet, typed: str) -> Relatives:
    """Find a word's anagrams, and the letters that make another word when put at its front or its back.

    Only words that can be laid in tiles, and are neither obscene nor blocked, count. The lists are empty if the
    language has no list of obscenities, or the word is longer than the board.
    """
    key = lexicon.language.key(typed)
    if not lexicon.knows_obscenities or len(key) > len(tileset.layout):
        return Relatives([], [], [])

    tile_words = vocabulary.for_tiles()

    def may_offer(other: str) -> bool:
        return any(map(tile_words.may_say, tile_words.lookup(other)))

    letters = sorted(tileset.values)
    own = (other for other in vocabulary.allowed if other != key and sorted(other) == sorted(key))
    return Relatives(
        [letter for letter in letters if may_offer(letter + key)],
        [letter for letter in letters if may_offer(key + letter)],
        sorted(filter(may_offer, {*lexicon.anagrams(key), *own})),
    )
