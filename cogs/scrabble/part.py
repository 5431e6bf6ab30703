"""What Scrabble does when a member, a channel or a server goes."""

from collections.abc import Sequence
from contextlib import suppress

import discord
from discord.ext import commands

from core.errors import StorageError
from core.servers.members import FollowUp, Forgetting, Piece
from core.store import boards
from core.store.database import Connection, Database


class ScrabblePart:
    """A `GamePart`."""

    def unseat(self, db: Connection, guild_id: int, user_id: int, now: float) -> Sequence[FollowUp]:
        """A board has no seats."""
        return ()

    async def prepare_to_forget(self, request: Forgetting) -> None:
        """Nothing of theirs is outside the database."""

    def forget_some(self, db: Connection, request: Forgetting) -> Piece:
        """Remove their id from every board."""
        boards.forget_member(db, request.user_id)
        return Piece()

    def erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Boards are small, and go with their server's row."""
        return Piece()


class Cleanup(commands.Cog):
    """Removes what a deleted channel held."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """A deleted channel."""
        await self._clear(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A deleted thread."""
        await self._clear(event.thread_id)

    async def _clear(self, channel_id: int) -> None:
        with suppress(StorageError):  # rows left behind for a channel that is gone do no harm
            if await self._db.read(boards.header, channel_id):
                await self._db.write(boards.delete, channel_id)
