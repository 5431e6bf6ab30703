"""The clock by which a chain that has stopped moving is offered help."""

from functools import partial

from cogs.delivery.clock import now
from cogs.delivery.permissions import Place
from cogs.runtime.scheduler import AT_ONCE, Deadline
from cogs.runtime.services import Services
from cogs.shiritori.live.announcer import Announcer
from core.rules.shiritori.skipping import LULL_SECONDS
from core.shiritori import hints
from core.shiritori.referee import Referee
from core.shiritori.reports import Report
from core.store import games


class Lulls:
    """A word does not move a clock that is set, which would cost every move. The clock moves itself when it rings."""

    def __init__(self, services: Services, referee: Referee, announcer: Announcer) -> None:
        self._db, self._scheduler = services.db, services.scheduler
        self._referee, self._announcer = referee, announcer
        self._set: dict[Place, Deadline] = {}

    async def take_up(self) -> None:
        """Watch the chains that were moving just before this start. Older ones would all speak at once."""
        for stored in await self._db.read(games.moved_since, now() - 2 * LULL_SECONDS):
            if stored.game.rules.may_skip:
                self._scheduler.take_up(self._deadline(Place.of(stored), AT_ONCE, stored.language))

    def on_report(self, report: Report) -> None:
        """Watch a chain in which something was said."""
        if not report.message_id or not report.stored.game.rules.may_skip:
            return
        deadline = self._set.get(place := Place.of(report.stored))
        if deadline is None or not self._scheduler.is_set(deadline):
            self._scheduler.set(self._deadline(place, now() + LULL_SECONDS, report.stored.language))

    def _deadline(self, place: Place, at: float, language: str) -> Deadline:
        self._set[place] = Deadline(
            f"lull {place.channel_id}", place, at, partial(self._check, place, language), language
        )
        return self._set[place]

    async def _check(self, place: Place, language: str, _lost: float) -> None:
        self._set.pop(place, None)
        found = await self._db.write(hints.check_lull, self._referee, place.channel_id, now())
        if isinstance(found, Report):
            self._announcer.publish(found)
        elif found is not None:
            self._scheduler.set(self._deadline(place, found, language))
