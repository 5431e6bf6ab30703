"""What the weekly recap tells of Shiritori."""

from core.servers import zones
from core.servers.words import ServerWords
from core.store import guilds
from core.store.database import Connection
from core.store.shiritori import weeks
from core.store.shiritori.weeks import Scored

WORDS_WEIGHED = 50


def _may_repeat(db: Connection, words: ServerWords, guild_id: int, played: Scored) -> bool:
    """True if the bot may say a played word in this server. False too if the word's dictionary has been removed."""
    if words.library.find_lexicon(played.language) is None:
        return False
    return words.vocabulary(db, guild_id, played.language).may_say(played.word)


def best_of(db: Connection, words: ServerWords, guild_id: int, days: range) -> tuple[int, Scored | None]:
    """Return the length of a server's longest chain over `days`, and its best-scoring word that the bot may say.

    `days` are date ordinals, by the server's own time zone. The word is None if there is none.
    """
    zone = guilds.time_zone(db, guild_id)
    span = zones.moment(zone, days.start), zones.moment(zone, days.stop)
    best = (
        each
        for each in weeks.best_words(db, guild_id, *span, WORDS_WEIGHED)
        if _may_repeat(db, words, guild_id, each)
    )
    return weeks.longest_chain(db, guild_id, *span), next(best, None)
