"""The time, and any number of deadlines behind one timer that sleeps until the nearest."""

from collections.abc import Callable

import discord

from cogs.delivery.background import Background

HOUR = 3600
MARGIN = 0.25  # seconds, for a move that was sent in time and is still on its way


def now() -> float:
    """The time in Unix seconds, by the clock that SimCord can drive."""
    return discord.utils.utcnow().timestamp()


class Clocks:
    """Calls `ring` with an id, such as a channel's, once its deadline has passed."""

    def __init__(self, background: Background, ring: Callable[[int], None]) -> None:
        self._background, self._ring = background, ring
        self._deadlines: dict[int, float] = {}
        self._nearest: int | None = None

    def set(self, key: int, deadline: float | None) -> None:
        """Set a deadline, in Unix seconds, or with None clear it."""
        if deadline is None:
            self._deadlines.pop(key, None)
        else:
            self._deadlines[key] = deadline
        is_sooner = deadline is not None and (
            self._nearest is None or deadline < self._deadlines[self._nearest]
        )
        if is_sooner or key == self._nearest:
            self._wind()

    def _wind(self) -> None:
        self._nearest = min(self._deadlines, key=self._deadlines.__getitem__, default=None)
        if self._nearest is None:
            self._background.cancel(self)
        else:
            self._background.later(self, max(self._deadlines[self._nearest] + MARGIN - now(), 0), self._fire)

    def _fire(self) -> None:
        passed = now() - MARGIN / 2
        due = [key for key, deadline in self._deadlines.items() if deadline <= passed]
        for key in due:
            del self._deadlines[key]
        self._wind()
        for key in due:
            self._ring(key)
