"""Remembering what Discord has refused: 10,000 refusals in ten minutes ban the host's address."""

from collections.abc import Hashable

from cachetools import TTLCache

from cogs.delivery.clock import now

STRIKES = 3  # refusals in a row, where our permissions said yes
SHUT_SECONDS = 600
KEPT = 10_000


class BackOff:
    """Counts refusals in a row. A key is what refused: a channel's reactions or posts, or a member."""

    def __init__(self) -> None:
        self._strikes = TTLCache[Hashable, int](KEPT, SHUT_SECONDS, now)

    def _count(self, key: Hashable) -> int:
        """This is asked for every word. `get` always reads the clock, and `in` only for a key that is there."""
        return self._strikes.get(key, 0) if key in self._strikes else 0

    def note(self, key: Hashable, strikes: int = 1) -> None:
        """Count a refusal."""
        self._strikes[key] = self._count(key) + strikes

    def shut(self, key: Hashable) -> None:
        """Count a refusal that is sure to be repeated."""
        self.note(key, STRIKES)

    def clear(self, key: Hashable) -> None:
        """Forget the refusals, after a success."""
        if self._count(key):
            self._strikes.pop(key, None)

    def recent(self) -> list[Hashable]:
        """All that have refused lately."""
        return list(self._strikes)

    def is_shut(self, *keys: Hashable) -> bool:
        """True if any of these should not be tried for now."""
        return any(self._count(key) >= STRIKES for key in keys)
