"""Which words count for Scrabble in a server."""

from collections.abc import Iterable
from typing import NamedTuple

from core.actor import Actor, require_moderator
from core.errors import WordplayError, quoted
from core.lexicon.lexicon import Lexicon
from core.lexicon.library import Library
from core.phrases import Phrase
from core.rules.languages import Language, as_variant
from core.rules.tiles import TileSet
from core.rules.words import check_may_volunteer
from core.scrabble.notation import read_word_list
from core.scrabble.search.solver import Scope
from core.servers import checking
from core.servers.checking import Check
from core.servers.words import ServerWords
from core.store import audit, guilds
from core.store.audit import Deed
from core.store.database import Connection


def dictionary_of(db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet) -> str:
    """The code of the dictionary that checks a set's words here: the server's variant, if it suits the set."""
    variant = as_variant(guilds.dictionary(db, guild_id) or "")
    is_usable = (
        variant and variant.variant_of == tileset.language.code and words.library.find_lexicon(variant.code)
    )
    return variant.code if variant and is_usable else tileset.language.code


def check(
    db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet, word: str
) -> Check | None:
    """What the server's dictionary says of a tile word. None if we have no dictionary for the set."""
    if words.library.find_lexicon(code := dictionary_of(db, words, guild_id, tileset)) is None:
        return None
    return checking.look_up(words.vocabulary(db, guild_id, code), words.library.lexicon(code), word)


class Ruling(NamedTuple):
    """The verdict on a play's words, taken together."""

    words: list[str]
    is_valid: bool
    lexicon: Lexicon


def judge(db: Connection, words: ServerWords, guild_id: int | None, text: str) -> Ruling:
    """Rule on a play, by the server's dictionary."""
    tileset = words.tileset(db, guild_id)
    played = read_word_list(text, tileset)
    code = dictionary_of(db, words, guild_id, tileset)
    return Ruling(
        played, all(map(words.vocabulary(db, guild_id, code).is_valid, played)), words.library.lexicon(code)
    )


def unlisted(
    db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet, played: Iterable[str]
) -> list[str] | None:
    """Those of some tile words that do not count here. None if we have no dictionary for the set."""
    if words.library.find_lexicon(code := dictionary_of(db, words, guild_id, tileset)) is None:
        return None
    vocabulary = words.vocabulary(db, guild_id, code)
    return [word for word in played if not vocabulary.is_valid(word)]


def scope(
    db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet, code: str = ""
) -> Scope:
    """The words that a search may offer here, from the server's dictionary unless a `code` is given."""
    vocabulary = words.vocabulary(db, guild_id, code := code or dictionary_of(db, words, guild_id, tileset))
    check_may_volunteer(vocabulary.dictionary)
    return Scope(tileset.name, tuple(vocabulary.allowed), vocabulary.blocked, dictionary=code)


def choose_tileset(db: Connection, actor: Actor, tileset: TileSet) -> None:
    """Make a set the server's own."""
    require_moderator(actor, Phrase("You can still pick a set for one command, with its tileset option."))
    guilds.set_tileset(db, actor.guild_id, tileset.name)
    audit.log_action(db, actor, Deed.SET_TILESET, tileset.name)


def choose_dictionary(db: Connection, words: ServerWords, actor: Actor, name: str) -> None:
    """Make a variant the server's dictionary for tile games, or with its language's code go back to the usual one."""
    require_moderator(actor)
    tileset = words.tileset(db, actor.guild_id)
    language = dictionary_named(words.library, tileset, name)
    guilds.set_dictionary(db, actor.guild_id, language.code if language.variant_of else None)
    audit.log_action(db, actor, Deed.SET_DICTIONARY, language.code)


def dictionary_named(library: Library, tileset: TileSet, name: str) -> Language:
    """A set's own language, or one of its variants."""
    choices = [
        tileset.language,
        *(each for each in library.variants() if each.variant_of == tileset.language.code),
    ]
    for each in choices:
        if name.strip().lower() in (each.code, each.name.lower()):
            return each
    raise WordplayError(
        "{name} is not a dictionary for {tileset}. Choose from {choices}.",
        name=quoted(name),
        tileset=tileset.title,
        choices=", ".join(each.code for each in choices),
    )
