"""Barring a member, forgetting one, and erasing a server. Each game is asked to do its own part."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from core.actor import Actor, require_moderator
from core.errors import WordplayError
from core.phrases import Phrase
from core.servers.threads import forget_member as forget_threads
from core.store import audit, bars, guilds, hubs, stars, threads, word_requests
from core.store.audit import Deed
from core.store.database import Connection, Database, Work

FollowUp = Callable[[], None]  # what a game must tell Discord, once the change is on disk


class Piece(NamedTuple):
    """One step of a long job, which goes in pieces so that moves can be judged between them."""

    work: Work = Work.DONE
    follow_ups: Sequence[FollowUp] = ()


class Forgetting(NamedTuple):
    """A member's request to be forgotten. `event_id` sorts among message ids."""

    user_id: int
    at: float
    event_id: int


class GamePart(Protocol):
    """What a game does about a member, a channel or a server that is going."""

    def unseat(self, db: Connection, guild_id: int, user_id: int, now: float) -> Sequence[FollowUp]:
        """Take a barred member out of a server's open games."""

    async def prepare_to_forget(self, request: Forgetting) -> None:
        """Do what cannot be done in a transaction, or once the member's id is gone."""

    def forget_some(self, db: Connection, request: Forgetting) -> Piece:
        """Remove the member's id from some of what is stored."""

    def erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Delete some of a server's games."""

    def abandon(self, db: Connection, channel_id: int, now: float) -> Sequence[FollowUp]:
        """End what a deleted channel held."""

    def expire_some(self, db: Connection, before: float) -> Piece:
        """Delete some of what belongs to no server, and has lain idle since this time."""


def require_unbarred(db: Connection, actor: Actor) -> None:
    """Refuse a barred member."""
    if bars.is_barred(db, actor.guild_id, actor.user_id):
        raise WordplayError("A moderator has barred you from games in this server.")


def _together(pieces: Sequence[Piece]) -> Piece:
    work = Work.DONE if all(each.work is Work.DONE for each in pieces) else Work.REMAINS
    return Piece(work, [then for each in pieces for then in each.follow_ups])


class Members:
    """The jobs that reach into every game."""

    def __init__(self, database: Database, games: Sequence[GamePart]) -> None:
        self._database, self._games = database, games

    async def _work_through(self, job: Callable[[Connection], Piece]) -> None:
        work = Work.REMAINS
        while work is Work.REMAINS:
            work, follow_ups = await self._database.write(job)
            for follow_up in follow_ups:
                follow_up()

    async def set_barred(self, actor: Actor, user_id: int, barred: bool) -> None:
        """Bar a member from games, or let them back."""

        def job(db: Connection) -> Piece:
            if bars.is_barred(db, actor.guild_id, user_id) == barred:
                raise WordplayError(
                    Phrase("That member is already barred.")
                    if barred
                    else Phrase("That member is not barred.")
                )
            bars.set_barred(db, actor.guild_id, user_id, barred)
            # The bar is all that is left of a member who has been forgotten since, so lifting it names no one.
            is_known = barred or audit.was_done_to(db, actor.guild_id, Deed.BARRED, user_id)
            deed = Deed.BARRED if barred else Deed.UNBARRED
            audit.log_action(db, actor, deed, target_id=user_id if is_known else None)
            if not barred:
                return Piece()
            word_requests.withdraw(db, user_id, actor.guild_id)
            return _together(
                [Piece(Work.DONE, game.unseat(db, actor.guild_id, user_id, actor.at)) for game in self._games]
            )

        require_moderator(actor)
        await self._work_through(job)

    async def forget(self, request: Forgetting) -> None:
        """Remove a member's identity everywhere. The last piece takes whatever they have done meanwhile."""

        def piece(db: Connection) -> Piece:
            done = _together([game.forget_some(db, request) for game in self._games])
            if done.work is Work.DONE:
                audit.forget_member(db, request.user_id)
                stars.forget_member(db, request.user_id)
                forget_threads(db, request.user_id, request.at)
                word_requests.withdraw(db, request.user_id)
            return done

        for game in self._games:
            await game.prepare_to_forget(request)
        await self._work_through(piece)

    async def erase(self, guild_id: int) -> None:
        """Delete all that is stored for a server that removed the bot, stopping if it comes back."""

        def piece(db: Connection) -> Piece:
            if not guilds.is_removed(db, guild_id):
                return Piece()
            if guilds.erase_some(db, guild_id) is Work.REMAINS:
                return Piece(Work.REMAINS)
            done = _together([game.erase_some(db, guild_id) for game in self._games])
            if done.work is Work.DONE:
                guilds.delete(db, guild_id)
            return done

        await self._work_through(piece)

    async def abandon(self, channel_id: int, now: float) -> None:
        """End every game in a channel that no longer exists, and its hub and recap."""

        def piece(db: Connection) -> Piece:
            hubs.abandon(db, channel_id)
            threads.set_open(db, channel_id, False)
            return _together([Piece(Work.DONE, game.abandon(db, channel_id, now)) for game in self._games])

        await self._work_through(piece)

    async def expire(self, before: float) -> None:
        """Delete what was played in DMs before this time."""
        await self._work_through(lambda db: _together([game.expire_some(db, before) for game in self._games]))
