"""Which words count for Scrabble in a server."""

from collections.abc import Iterable

from core.actor import Actor, require_moderator
from core.rules.tiles import TileSet
from core.rules.words import check_may_volunteer
from core.scrabble.search.solver import Scope
from core.servers.words import ServerWords
from core.store import audit, guilds
from core.store.audit import Deed
from core.store.database import Connection


def unlisted(
    db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet, played: Iterable[str]
) -> list[str] | None:
    """Those of some tile words that do not count here. None if we have no dictionary for the set."""
    if words.library.find_lexicon(tileset.language.code) is None:
        return None
    vocabulary = words.vocabulary(db, guild_id, tileset.language.code)
    return [word for word in played if not vocabulary.is_valid(word)]


def scope(db: Connection, words: ServerWords, guild_id: int | None, tileset: TileSet) -> Scope:
    """The words that a search may offer here."""
    vocabulary = words.vocabulary(db, guild_id, tileset.language.code)
    check_may_volunteer(vocabulary.dictionary)
    return Scope(tileset.name, tuple(vocabulary.allowed), vocabulary.blocked)


def choose_tileset(db: Connection, actor: Actor, tileset: TileSet) -> None:
    """Make a set the server's own."""
    require_moderator(actor)
    guilds.set_tileset(db, actor.guild_id, tileset.name)
    audit.log_action(db, actor, Deed.SET_TILESET, tileset.name)
