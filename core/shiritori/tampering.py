"""What happens when the message that holds a chain's latest word is edited or deleted. The word stands."""

from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store.database import Connection
from core.store.shiritori import games
from core.store.shiritori.games import StoredGame


def _watching(db: Connection, channel_id: int, message_ids: frozenset[int]) -> StoredGame | None:
    """Return the channel's live game if the message that it watches for edits is among `message_ids`, or else None.

    It watches the message with a chain's latest word, if a member played it, until a change to it has been reported.
    """
    stored = games.live(db, channel_id)
    return stored if stored and stored.watched_message in message_ids else None


def _is_last_word(db: Connection, referee: Referee, stored: StoredGame, typed: str) -> bool:
    """True if `typed` is a way of writing the game's latest word."""
    vocabulary = referee.context(db, stored).vocabulary
    return any(
        word.shown == stored.game.last_word for word in vocabulary.readings(vocabulary.as_listed(typed))
    )


def note_change(
    db: Connection, referee: Referee, channel_id: int, message_ids: frozenset[int], now_reads: str | None
) -> StoredGame | None:
    """Handle edited or deleted messages. If one held the chain's latest word, return the game, or else None.

    The caller then tells the channel that the word still counts, which happens only once for a word. `now_reads` is the
    word that an edited message now holds, if any, and if it is the same word the result is None.
    """
    stored = _watching(db, channel_id, message_ids)
    if not stored or (now_reads and _is_last_word(db, referee, stored, now_reads)):
        return None
    return games.save(db, stored._replace(watched_message=None))


def follow_copy(
    db: Connection, referee: Referee, channel_id: int, deleted: frozenset[int], copy: Said
) -> bool:
    """Watch `copy` for edits in place of the latest word's deleted message, if it is a repost of that word.

    A proxy bot such as PluralKit deletes a message and posts it again. Returns False if `copy` is no such repost.
    """
    stored = _watching(db, channel_id, deleted)
    if not stored or copy.message_id < min(deleted):
        return False
    if not _is_last_word(db, referee, stored, copy.attempt.typed):
        return False
    games.save(db, stored._replace(watched_message=copy.message_id))
    return True
