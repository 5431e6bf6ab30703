"""Every game's deadline, behind one timer that sleeps until the nearest."""

from collections.abc import Callable

from cogs.common.feature import now
from cogs.delivery.background import Background

MARGIN = 0.25  # seconds, for a word that was sent in time and is still on its way


class Clocks:
    """Calls `ring` with a channel's id once its deadline has passed."""

    def __init__(self, background: Background, ring: Callable[[int], None]) -> None:
        self._background, self._ring = background, ring
        self._deadlines: dict[int, float] = {}
        self._nearest: int | None = None

    def set(self, channel_id: int, deadline: float | None) -> None:
        """Set a channel's deadline, in Unix seconds, or with None clear it."""
        if deadline is None:
            self._deadlines.pop(channel_id, None)
        else:
            self._deadlines[channel_id] = deadline
        is_sooner = deadline is not None and (
            self._nearest is None or deadline < self._deadlines[self._nearest]
        )
        if is_sooner or channel_id == self._nearest:
            self._wind()

    def _wind(self) -> None:
        self._nearest = min(self._deadlines, key=self._deadlines.__getitem__, default=None)
        if self._nearest is None:
            self._background.cancel(self)
        else:
            self._background.later(self, max(self._deadlines[self._nearest] + MARGIN - now(), 0), self._fire)

    def _fire(self) -> None:
        passed = now() - MARGIN / 2
        for channel_id in [each for each, deadline in self._deadlines.items() if deadline <= passed]:
            del self._deadlines[channel_id]
            self._ring(channel_id)
        self._wind()
