"""Removing data: of a deleted channel, of a server that has removed the bot, and of a member who asks for it."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from cogs.common.interactions import Interaction
from cogs.delivery.clock import DAY, HOUR, now
from cogs.delivery.permissions import Place
from cogs.lobby.game_module import Games, Piece
from cogs.runtime.services import Services
from core.errors import StorageError, WordplayError
from core.servers import members
from core.servers.members import Forgetting
from core.store import guilds, holdovers, hubs, owed, schema, traces
from core.store.database import Connection, Work

RETENTION_DAYS = 30
UPGRADE_COPY_DAYS = 7
CLEARING_TRIES = 30  # a second apart, while something such as a backup is reading the database


class Cleanup(commands.Cog):
    """Deletes the shared data of a channel, a server or a member that is gone, and has each game delete its own."""

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._settings = services.client, services.db, services.settings
        self._background, self._outbox = services.background, services.outbox
        self._scheduler, self._names, self._roles = services.scheduler, services.names, services.roles
        self._games = games

    async def forget(self, interaction: Interaction) -> None:
        """Remove the id of whoever sent an interaction from every server and game, for /forget-me.

        It also wipes the old copies of their rows from the database's files. Raises WordplayError if the data was
        removed but those copies could not be wiped.
        """
        request = Forgetting(interaction.user.id, now(), interaction.id)

        def forget_some(db: Connection) -> Piece:
            piece = self._games.ask_each(lambda game: game.forget_some(db, request))
            if piece.work is Work.DONE:  # the last piece also takes whatever they have done meanwhile
                members.forget(db, request)
            return piece

        await self._roles.release(request.user_id)
        for game in self._games.every:
            await game.prepare_to_forget(request)
        await self._games.work_through(forget_some)
        self._names.forget(interaction.user.id)
        with suppress(StorageError):
            for _ in range(CLEARING_TRIES):
                if await traces.clear(self._db, interaction.user.id):
                    return
                await asyncio.sleep(1)
        raise WordplayError(
            "I've removed your data, but some copies are left: my database is busy or full. Use /forget-me "
            "again later."
        )

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """End the games of a channel that has just been deleted."""
        await self.abandon(Place(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """End the games of a thread that has just been deleted."""
        await self.abandon(Place(event.guild_id, event.thread_id))

    @commands.Cog.listener("on_channel_gone")
    async def abandon(self, place: Place) -> None:
        """End every game in a channel that no longer exists.

        Its unsent posts, its deadlines and the record of its /setup message are dropped, and a weekly recap that went
        there is turned off.
        """
        at = now()

        def job(db: Connection) -> Piece:
            hubs.abandon(db, place.channel_id)
            return self._games.ask_each(lambda game: Piece(follow_ups=game.abandon(db, place.channel_id, at)))

        self._outbox.drop(place)
        self._scheduler.drop(*place)
        with suppress(StorageError):  # the next start finds the channel gone, if it still has a clock
            await self._games.work_through(job)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Record when a server removed the bot. `sweep` erases its data RETENTION_DAYS later."""
        await self._db.write(guilds.mark_removed, guild.id, now())

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Put off erasing a server that uses the commands without having the bot as a member.

        Such a server counts as removed, so each use restarts its RETENTION_DAYS.
        """
        is_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
        if interaction.guild_id and not self._client.get_guild(interaction.guild_id) and not is_own_install:
            await self._db.write(guilds.mark_removed, interaction.guild_id, now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Start the hourly `sweep`, now that Discord has listed every server that still has the bot."""
        self._background.chore("sweep", self.sweep)

    async def sweep(self) -> None:
        """Delete the data that has been kept long enough, and schedule the next sweep in an hour.

        That includes servers that removed the bot over RETENTION_DAYS ago, old games in DMs and unsent posts, cached
        names, and the copies of the database that upgrades made.
        """
        self._background.chore_later("sweep", HOUR, self.sweep)
        kept_since = now() - RETENTION_DAYS * DAY
        self._names.expire()
        schema.remove_upgrade_copies(self._settings.database, now(), UPGRADE_COPY_DAYS * DAY)
        await self._db.write(holdovers.expire, now())
        await self._db.write(owed.expire, kept_since)
        await self._games.work_through(
            lambda db: self._games.ask_each(lambda game: game.expire_some(db, kept_since))
        )
        for guild_id, removed_at in (await self._db.read(guilds.removals)).items():
            if not self._settings.serves(guild_id) or self._client.get_guild(guild_id):
                continue
            if not removed_at:  # it left while we were down
                await self._db.write(guilds.mark_removed, guild_id, now())
            elif removed_at <= kept_since:
                self._scheduler.drop(guild_id)
                await self._games.work_through(partial(self._erase_some, guild_id=guild_id))
        await traces.empty_wal(self._db)

    def _erase_some(self, db: Connection, guild_id: int) -> Piece:
        """Delete one batch of the data of a server that removed the bot, or nothing if it has been invited back.

        Returns whether more remains, and any callbacks to run after the commit.
        """
        if not guilds.is_removed(db, guild_id):
            return Piece()
        if guilds.erase_some(db, guild_id) is Work.REMAINS:
            return Piece(Work.REMAINS)
        piece = self._games.ask_each(lambda game: game.erase_some(db, guild_id))
        if piece.work is Work.DONE:
            guilds.delete(db, guild_id)
        return piece
