"""What Scrabble does when a member, a channel or a server goes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from cogs.delivery.permissions import Place
from cogs.scrabble.match.director import Director
from core.errors import StorageError
from core.scrabble.matches import lobbies
from core.scrabble.matches.lobbies import Lobbies
from core.servers.members import FollowUp, Forgetting, Piece
from core.store import boards, matches, puzzles
from core.store.database import Connection, Database
from core.store.matches import StoredMatch

MATCHES_AT_ONCE = 100


class ScrabblePart:
    """A `GamePart`."""

    def __init__(self, lobbies: Lobbies, director: Director) -> None:
        self._lobbies, self._director = lobbies, director

    def _followed(self, changed: Iterable[StoredMatch | None]) -> list[FollowUp]:
        return [partial(self._director.after_change, stored) for stored in changed if stored]

    def unseat(self, db: Connection, guild_id: int, user_id: int, now: float) -> Sequence[FollowUp]:
        """Resign a barred member's matches in a server."""
        return self._followed(
            self._lobbies.withdraw(db, user_id, now, lambda each: each.guild_id == guild_id)
        )

    async def prepare_to_forget(self, request: Forgetting) -> None:
        """Nothing of theirs is outside the database."""

    def forget_some(self, db: Connection, request: Forgetting) -> Piece:
        """Resign their matches in servers, remove their id from boards and matches, and delete their puzzles."""
        resigned = self._lobbies.withdraw(db, request.user_id, request.at, lambda each: bool(each.guild_id))
        boards.forget_member(db, request.user_id)
        puzzles.forget_member(db, request.user_id)
        return Piece(matches.forget_some(db, request.user_id, MATCHES_AT_ONCE), self._followed(resigned))

    def erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Delete some of a server's matches. All else is small, and goes with the server's row."""
        return Piece(matches.erase_some(db, guild_id, MATCHES_AT_ONCE))


class Cleanup(commands.Cog):
    """Removes what a deleted channel held."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """A deleted channel."""
        await self.clear(Place(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A deleted thread."""
        await self.clear(Place(event.guild_id, event.thread_id))

    async def clear(self, place: Place) -> None:
        """Delete its board, and end its matches and its daily post."""
        with suppress(StorageError):  # rows left behind for a channel that is gone do no harm
            await self._db.write(boards.delete, place.channel_id)
            await self._db.write(lobbies.abandon, place.channel_id)
            await self._db.write(puzzles.stop_posting, place.channel_id)
