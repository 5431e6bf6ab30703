"""What happens when the message that holds a chain's latest word is edited or deleted. The word stands."""

from core.shiritori.referee import Referee
from core.shiritori.reports import Said
from core.store.database import Connection
from core.store.shiritori import games
from core.store.shiritori.games import StoredGame


def _watching(db: Connection, channel_id: int, message_ids: frozenset[int]) -> StoredGame | None:
    """The channel's game, if one of these messages holds its latest word."""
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
    """The game, if its latest word was just deleted or changed and the channel has not been told."""
    stored = _watching(db, channel_id, message_ids)
    if not stored or (now_reads and _is_last_word(db, referee, stored, now_reads)):
        return None
    return games.save(db, stored._replace(watched_message=None))


def follow_copy(
    db: Connection, referee: Referee, channel_id: int, deleted: frozenset[int], copy: Said
) -> bool:
    """Watch a proxy bot's copy of the latest word in place of its deleted message. False if it is no such copy."""
    stored = _watching(db, channel_id, deleted)
    if not stored or copy.message_id < min(deleted):
        return False
    if not _is_last_word(db, referee, stored, copy.attempt.typed):
        return False
    games.save(db, stored._replace(watched_message=copy.message_id))
    return True
