"""What the weekly recap tells of Shiritori."""

from core.servers.stars import span_of
from core.servers.words import ServerWords
from core.store.database import Connection
from core.store.shiritori import weeks
from core.store.shiritori.weeks import Scored

WORDS_WEIGHED = 500


def _may_be_best(db: Connection, words: ServerWords, guild_id: int, played: Scored) -> bool:
    """True if a played word can be the week's best: one that people know, and that the bot may say in this server.

    Otherwise a word copied from a solver, such as oxyphenbutazone, would win every week. Where the dictionary does not
    say which words are common, any can be best. None can if the dictionary has been removed.
    """
    if (lexicon := words.library.find_lexicon(played.language)) is None:
        return False
    if lexicon.knows_familiarity and not any(map(lexicon.is_familiar, lexicon.lookup(played.word))):
        return False
    return words.vocabulary(db, guild_id, played.language).may_say(played.word)


def best_of(db: Connection, words: ServerWords, guild_id: int, days: range) -> tuple[int, Scored | None]:
    """Return the length of a server's longest chain over `days`, and its best-scoring common word that we may say.

    `days` are date ordinals, by the server's own time zone. The word is None if there is none.
    """
    span = span_of(db, guild_id, days)
    best = (
        each
        for each in weeks.best_words(db, guild_id, *span, WORDS_WEIGHED)
        if _may_be_best(db, words, guild_id, each)
    )
    return weeks.longest_chain(db, guild_id, *span), next(best, None)
