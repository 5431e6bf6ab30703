"""Which words count for Scrabble in a server."""

from collections.abc import Iterable

from core.actor import Actor, require_moderator
from core.phrases import Phrase
from core.rules.tiles import TileSet
from core.rules.words import check_may_volunteer
from core.scrabble.search.solver import Scope
from core.servers.words import ServerWords
from core.store import audit, guilds
from core.store.audit import Deed
from core.store.database import Connection


def dictionary_of(db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet) -> str:
    """The code of the dictionary that checks a set's words here."""
    return tileset.language.code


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
