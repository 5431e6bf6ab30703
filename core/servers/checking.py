"""What a server's dictionary says of a word."""

from typing import NamedTuple

from core.errors import WordplayError, quoted
from core.lexicon.lexicon import Lexicon
from core.lexicon.suggest import near_spellings
from core.rules.typed import lone_word
from core.rules.words import Word
from core.servers.words import ServerWords
from core.store.database import Connection


class Check(NamedTuple):
    """All that is known of a word here, apart from any game."""

    typed: str
    lexicon: Lexicon
    word: Word | None
    is_own: bool
    is_blocked: bool
    suggestions: list[Word]


def check(db: Connection, words: ServerWords, guild_id: int | None, text: str, code: str) -> Check:
    """Look a word up."""
    if (typed := lone_word(text)) is None:
        raise WordplayError("{text} is not one word.", text=quoted(text))
    lexicon, vocabulary = words.library.lexicon(code), words.vocabulary(db, guild_id, code)
    return Check(
        typed=typed,
        lexicon=lexicon,
        word=next(iter(vocabulary.readings(typed)), None),
        is_own=bool(vocabulary.lookup(typed)) and not lexicon.lookup(typed),
        is_blocked=vocabulary.is_blocked(typed),
        suggestions=near_spellings(typed, lexicon, vocabulary),
    )
