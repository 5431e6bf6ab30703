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
    """The hashes of the words in a text, by which a copy can be matched without keeping anyone's chat."""
    return frozenset(map(hash, re.findall(r"[^\W\d_]+", text.lower())))


@dataclass(slots=True)
class _Original:
    """A member's recent message that a bot such as PluralKit may repost, and whether it is deleted or copied yet."""

    channel_id: int
    author_id: int
    words: frozenset[int]
    was_judged: bool  # as it stood, so a copy of the whole of it must not be judged again
    is_deleted: bool = False
    copy: Said | None = None


class Proxies:
    """Works out which member is behind a word that a proxy bot, such as PluralKit, has posted.

    Such a bot deletes a member's message and reposts it through a webhook, so the two are matched by their words.
    """

    def __init__(self) -> None:
        self._recent = TTLCache[int, _Original](MESSAGES_KEPT, WAIT_SECONDS, timer=now)  # by message id

    def note_message(
        self, channel_id: int, message_id: int, author_id: int, text: str, *, was_judged: bool = False
    ) -> None:
        """Remember a member's message for WAIT_SECONDS, in case a bot such as PluralKit reposts it by webhook.

        The repost lacks the prefix or suffix that triggered it. `was_judged` means that the message has been judged as
        a word already, so that only a copy of a part of it can count. A long message is ignored.
        """
        if len(text) <= MAX_MESSAGE:
            self._recent[message_id] = _Original(channel_id, author_id, _fingerprint(text), was_judged)

    def _originals_of(self, channel_id: int, text: str) -> list[tuple[int, _Original]]:
        """The members' recent messages, with their ids and newest first, of which a webhook's `text` may be a copy."""
        words = _fingerprint(text)
        return [
            (message_id, original)
            for message_id, original in sorted(self._recent.items(), reverse=True)
            if original.channel_id == channel_id
            and (words < original.words if original.was_judged else words <= original.words)
            and len(original.words - words) <= MOST_TAGS
        ]

    def note_copied_chat(self, channel_id: int, text: str) -> None:
        """Forget the member's message that a webhook has reposted as chat, so that no later word is matched with it."""
        for message_id, _ in self._originals_of(channel_id, text)[:1]:
            self._recent.pop(message_id, None)

    def note_copy(self, channel_id: int, copy: Said) -> Said | None:
        """Note a word that a webhook has posted, which may be a repost of a member's recent message.

        If that message has been deleted already, returns the word as played by that member. Otherwise None.
        """
        for message_id, original in self._originals_of(channel_id, copy.attempt.typed):
            original.copy = copy
            if said := self._matched(message_id, original):
                return said
        return None

    def note_deletion(self, message_id: int) -> Said | None:
        """Note a deleted message. If a webhook has reposted its word already, return that as the member's word."""
        if not (original := self._recent.get(message_id)):
            return None
        original.is_deleted = True
        return self._matched(message_id, original)

    def _matched(self, message_id: int, original: _Original) -> Said | None:
        """Once a message is both deleted and copied, forget it and return the copy as its author's word. Else None."""
        if not (original.is_deleted and original.copy):
            return None
        self._recent.pop(message_id, None)
        return original.copy._replace(attempt=original.copy.attempt._replace(player=original.author_id))
