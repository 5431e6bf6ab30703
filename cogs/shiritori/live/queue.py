"""What can happen in a game channel, and one channel's events as they wait to be judged."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from cogs.delivery.permissions import Place
from cogs.shiritori.live import history
from core.shiritori.reports import Said

BATCH = 6  # words in one job, so that a flood in one channel cannot hold up the others


class Seen(NamedTuple):
    """A chat message, up to which nothing was missed."""

    message_id: int


class Tampering(NamedTuple):
    """Messages were deleted, or one was edited and may still hold a word."""

    message_ids: frozenset[int]
    now_reads: str | None = None
    copy: Said | None = None  # a webhook's word, which may have taken a deleted message's place


@dataclass
class TimeUp:
    """The game's clock has run out, or has started again."""

    due: float
    lost: float  # seconds that must cost no one
    has_looked: bool = False  # in the history, for a word that the gateway did not bring


Event: TypeAlias = Said | Seen | Tampering | TimeUp


def forgiven(said: Said) -> Said:
    """The same word, at no risk to its player."""
    return said._replace(attempt=said.attempt._replace(forgiven=True))


class Queue:
    """One channel's events, in order. An event leaves only once it is on disk."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.events: deque[Event] = deque()
        self.is_busy = False  # a step is under way or about to be
        self.is_stalled = False  # the database failed, and the channel has been told

    @property
    def is_full(self) -> bool:
        """True once the channel's history has to stand in for the queue."""
        return len(self.events) >= history.CAP

    def words(self) -> list[Said]:
        """Every word that is waiting."""
        return [event for event in self.events if isinstance(event, Said)]

    def leading_words(self) -> list[Said]:
        """The next words that can be judged together."""
        batch: list[Said] = []
        for event in self.events:
            if not isinstance(event, Said) or len(batch) == BATCH:
                break
            batch.append(event)
        return batch

    def forgive_waiting(self) -> None:
        """Let no waiting word cost anything: its player had no verdicts to go by."""
        self.events = deque(forgiven(each) if isinstance(each, Said) else each for each in self.events)
