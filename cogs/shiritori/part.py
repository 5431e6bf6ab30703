"""What Shiritori does when a member is barred or forgotten, or a channel or a server goes."""

from collections.abc import Sequence
from functools import partial

from cogs.delivery.permissions import Place
from cogs.shiritori.live.announcer import Announcer
from cogs.shiritori.live.channels import GameChannels
from cogs.shiritori.live.roles import Roles
from core.servers.members import FollowUp, Forgetting, Piece
from core.shiritori import departures
from core.shiritori.lifecycle import Lifecycle
from core.shiritori.reports import Report
from core.store.database import Connection, Database
from core.store.shiritori import erasure


class ShiritoriPart:
    """A `GamePart`."""

    def __init__(
        self, db: Database, lifecycle: Lifecycle, channels: GameChannels, announcer: Announcer, roles: Roles
    ) -> None:
        self._db, self._lifecycle, self._channels = db, lifecycle, channels
        self._announcer, self._roles = announcer, roles

    def _published(self, reports: Sequence[Report]) -> list[FollowUp]:
        return [partial(self._announcer.publish, report) for report in reports]

    def unseat(self, db: Connection, guild_id: int, user_id: int, now: float) -> Sequence[FollowUp]:
        """Take a barred member out of a server's games."""
        return self._published(departures.unseat(db, self._lifecycle, guild_id, user_id, now))

    async def prepare_to_forget(self, request: Forgetting) -> None:
        """Take back their roles, and blur the ids of judged messages."""
        await self._roles.release(request.user_id)
        await departures.blur_message_ids(self._db, request)

    def forget_some(self, db: Connection, request: Forgetting) -> Piece:
        """Remove their id from some games, leaving the chains whole."""
        reports, work = departures.forget_some(db, self._lifecycle, request)
        return Piece(work, self._published(reports))

    def erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Delete some of a server's games."""
        return Piece(erasure.erase_some(db, guild_id), [partial(self._channels.drop_server, guild_id)])

    def abandon(self, db: Connection, channel_id: int, now: float) -> Sequence[FollowUp]:
        """End the game of a deleted channel. Its chain stays as history."""
        stored = self._lifecycle.abandon(db, channel_id, now)
        return [partial(self._channels.track, Place.of(stored), None)] if stored else []

    def expire_some(self, db: Connection, before: float) -> Piece:
        """Delete some old runs in DMs."""
        still_open, work = departures.expire_some(db, before)
        return Piece(work, [partial(self._channels.track, Place.of(each), None) for each in still_open])
