"""Remembering what Discord has refused: 10,000 refusals in ten minutes ban the host's address."""

import asyncio
from collections.abc import Hashable

STRIKES = 3  # refusals in a row, where our permissions said yes
SHUT_SECONDS = 600
KEPT = 10_000


class BackOff:
    """Counts refusals in a row. A key is what refused: a channel's reactions or posts, or a member."""

    def __init__(self) -> None:
        self._strikes: dict[Hashable, tuple[int, float]] = {}

    def note(self, key: Hashable, strikes: int = 1) -> None:
        """Count a refusal."""
        before, _ = self._strikes.pop(key, (0, 0))
        self._strikes[key] = before + strikes, asyncio.get_running_loop().time() + SHUT_SECONDS
        if len(self._strikes) > KEPT:
            del self._strikes[next(iter(self._strikes))]

    def shut(self, key: Hashable) -> None:
        """Count a refusal that is sure to be repeated."""
        self.note(key, STRIKES)

    def clear(self, key: Hashable) -> None:
        """Forget the refusals, after a success."""
        self._strikes.pop(key, None)

    def is_shut(self, *keys: Hashable) -> bool:
        """True if any of these should not be tried for now."""
        counts = (self._strikes[key] for key in keys if key in self._strikes)
        return any(count >= STRIKES and asyncio.get_running_loop().time() < until for count, until in counts)
