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

    def note(self, key: Hashable, strikes: int = 1) -> None:
        """Count a refusal."""
        self._strikes[key] = self._strikes.get(key, 0) + strikes

    def shut(self, key: Hashable) -> None:
        """Count a refusal that is sure to be repeated."""
        self.note(key, STRIKES)

    def clear(self, key: Hashable) -> None:
        """Forget the refusals, after a success."""
        if key in self._strikes:  # far quicker than a pop, and it is asked after every request
            self._strikes.pop(key, None)

    def recent(self) -> list[Hashable]:
        """All that have refused lately."""
        return list(self._strikes)

    def is_shut(self, *keys: Hashable) -> bool:
        """True if any of these should not be tried for now."""
        return any(self._strikes.get(key, 0) >= STRIKES for key in keys)
