"""What happens when the message that holds a chain's latest word is edited or deleted. The word stands."""

from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store.database import Connection
from core.store.shiritori import games
from core.store.shiritori.games import StoredGame


def _watching(db: Connection, channel_id: int, message_ids: frozenset[int]) -> StoredGame | None:
    """Return the channel's game if one of `message_ids` is the message that holds its latest word, or else None."""
    stored = games.live(db, channel_id)
    return stored if stored and stored.watched_message in message_ids else None


def _is_last_word(db: Connection, referee: Referee, stored: StoredGame, typed: str) -> bool:
    vocabulary = referee.context(db, stored).vocabulary
    return any(
        word.shown == stored.game.last_word for word in vocabulary.readings(vocabulary.as_listed(typed))
    )


def note_change(
    db: Connection, referee: Referee, channel_id: int, message_ids: frozenset[int], now_reads: str | None
) -> StoredGame | None:
    """Note that messages were edited or deleted. Returns the game if its channel must be told that its word stands.

    `now_reads` is the word that an edited message now holds, if any. An edit that keeps the word needs no notice, and
    no word gets more than one.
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
