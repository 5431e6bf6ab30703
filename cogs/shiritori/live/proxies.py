"""Words that come through a proxy bot, such as PluralKit or Tupperbox.

A member types `k:goat`. The proxy deletes that, and posts `goat` through a webhook, whose message does not say whose
it is. So a webhook's word counts for a member if a message of theirs held it, and was deleted, moments apart.
The copy and the deletion can come in either order.
"""

import re
from dataclasses import dataclass

from cachetools import TTLCache

from cogs.delivery.clock import now
from core.rules.typed import MAX_MESSAGE
from core.shiritori.reports import Said

WAIT_SECONDS = 10
MESSAGES_KEPT = 1000
MOST_TAGS = 2  # words that a proxy takes off: one before the text, and one after


def _fingerprint(text: str) -> frozenset[int]:
    """A hash of each word, which can match a copy without keeping anyone's chat."""
    return frozenset(map(hash, re.findall(r"[^\W\d_]+", text.lower())))


@dataclass(slots=True)
class _Original:
    """A member's message that may have had a proxy's tags, and what has happened to it since."""

    channel_id: int
    author_id: int
    words: frozenset[int]
    was_judged: bool  # as it stood, so a copy of the whole of it must not be judged again
    is_deleted: bool = False
    copy: Said | None = None


class Proxies:
    """Matches webhooks' words with the messages that they are copies of."""

    def __init__(self) -> None:
        self._recent = TTLCache[int, _Original](MESSAGES_KEPT, WAIT_SECONDS, timer=now)  # by message id

    def note_message(
        self, channel_id: int, message_id: int, author_id: int, text: str, *, was_judged: bool = False
    ) -> None:
        """Remember, for a moment, a member's message that may have a proxy's tags."""
        if len(text) <= MAX_MESSAGE:
            self._recent[message_id] = _Original(channel_id, author_id, _fingerprint(text), was_judged)

    def _originals_of(self, channel_id: int, text: str) -> list[tuple[int, _Original]]:
        """The recent messages, by id and newest first, that are a webhook's text with a proxy's tags."""
        words = _fingerprint(text)
        return [
            (message_id, original)
            for message_id, original in sorted(self._recent.items(), reverse=True)
            if original.channel_id == channel_id
            and (words < original.words if original.was_judged else words <= original.words)
            and len(original.words - words) <= MOST_TAGS
        ]

    def note_copied_chat(self, channel_id: int, text: str) -> None:
        """Take in a webhook's message that is no move. Its original is spoken for, and can match no later word."""
        for message_id, _ in self._originals_of(channel_id, text)[:1]:
            self._recent.pop(message_id, None)

    def note_copy(self, channel_id: int, copy: Said) -> Said | None:
        """Take in a webhook's word. Returns it as a member's, if their message has been deleted already."""
        for message_id, original in self._originals_of(channel_id, copy.attempt.typed):
            original.copy = copy
            if said := self._matched(message_id, original):
                return said
        return None

    def note_deletion(self, message_id: int) -> Said | None:
        """Take in a deletion. Returns its author's word, if a webhook has posted that already."""
        if not (original := self._recent.get(message_id)):
            return None
        original.is_deleted = True
        return self._matched(message_id, original)

    def _matched(self, message_id: int, original: _Original) -> Said | None:
        if not (original.is_deleted and original.copy):
            return None
        self._recent.pop(message_id, None)
        return original.copy._replace(attempt=original.copy.attempt._replace(player=original.author_id))
