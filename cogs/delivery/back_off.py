"""Remembering what Discord has refused: 10,000 refusals in ten minutes ban the host's address."""

from collections.abc import Hashable

from cachetools import TTLCache

from cogs.delivery.clock import now

STRIKES = 3  # refusals in a row, where our permissions said yes
SHUT_SECONDS = 600
KEPT = 10_000


class BackOff:
    """Counts the requests that Discord has refused in a row, so that the bot can stop making them for a while.

    A key names what was refused, such as a channel's reactions or a member's id. After STRIKES refusals it is shut,
    until SHUT_SECONDS have passed since the last.
    """

    def __init__(self) -> None:
        self._strikes = TTLCache[Hashable, int](KEPT, SHUT_SECONDS, now)

    def _count(self, key: Hashable) -> int:
        """The number of refusals in a row for `key`.

        This runs for every word, so it tests with `in` first: `get` always reads the clock, and `in` only for a key
        that is there.
        """
        return self._strikes.get(key, 0) if key in self._strikes else 0

    def note(self, key: Hashable, strikes: int = 1) -> None:
        """Add `strikes` to the count of refusals for `key`, which then lasts for another SHUT_SECONDS."""
        self._strikes[key] = self._count(key) + strikes

    def shut(self, key: Hashable) -> None:
        """Count `key` as refused enough times that `is_shut` says not to try it for the next SHUT_SECONDS.

        This is for a refusal that is sure to be repeated, as from a member who has blocked the bot.
        """
        self.note(key, STRIKES)

    def clear(self, key: Hashable) -> None:
        """Forget the refusals counted for `key`, as after a request that succeeds."""
        if self._count(key):
            self._strikes.pop(key, None)

    def recent(self) -> list[Hashable]:
        """The keys that have had a refusal in the last SHUT_SECONDS."""
        return list(self._strikes)

    def is_shut(self, *keys: Hashable) -> bool:
        """True if any of `keys` has been refused STRIKES times in a row, and so should not be tried for now."""
        return any(self._count(key) >= STRIKES for key in keys)
