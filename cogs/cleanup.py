"""The one path for a deleted channel, a removed server and a forgotten member."""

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
from core.store import guilds, holdovers, hubs, owed, schema, threads, traces
from core.store.database import Connection, Work

RETENTION_DAYS = 30
UPGRADE_COPY_DAYS = 7
CLEARING_TRIES = 30  # a second apart, while something such as a backup is reading the database


class Cleanup(commands.Cog):
    """Drops what the runtime holds for them, and has each game do its own part."""

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._settings = services.client, services.db, services.settings
        self._background, self._outbox = services.background, services.outbox
        self._scheduler, self._names, self._roles = services.scheduler, services.names, services.roles
        self._games = games

    async def forget(self, interaction: Interaction) -> None:
        """Forget whoever is asking. When this returns, none of the database's files has a trace of them."""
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
            "I have removed your data, but could not wipe its last copies: my database is busy, or its disk is full. "
            "Use /forget-me again later."
        )

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """A deleted channel."""
        await self.abandon(Place(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A deleted thread."""
        await self.abandon(Place(event.guild_id, event.thread_id))

    @commands.Cog.listener("on_channel_gone")
    async def abandon(self, place: Place) -> None:
        """End every game in a channel that no longer exists, and forget its hub, its recap and its clocks."""
        at = now()

        def job(db: Connection) -> Piece:
            hubs.abandon(db, place.channel_id)
            threads.set_open(db, place.channel_id, False)
            return self._games.ask_each(lambda game: Piece(follow_ups=game.abandon(db, place.channel_id, at)))

        self._outbox.drop(place)
        self._scheduler.drop(*place)
        with suppress(StorageError):  # the next start finds the channel gone, if it still has a clock
            await self._games.work_through(job)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the count toward erasing a server."""
        await self._db.write(guilds.mark_removed, guild.id, now())

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """A server can use the commands without the bot. Its count then runs from its last use."""
        is_own_install = interaction.is_user_integration() and not interaction.is_guild_integration()
        if interaction.guild_id and not self._client.get_guild(interaction.guild_id) and not is_own_install:
            await self._db.write(guilds.mark_removed, interaction.guild_id, now())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Every server that still has the bot is known by now."""
        self._background.chore("sweep", self.sweep)

    async def sweep(self) -> None:
        """Erase what has been kept long enough: now, and then every hour."""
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
        """Delete a piece of what is stored for a server that removed the bot. It stops if the bot is invited back."""
        if not guilds.is_removed(db, guild_id):
            return Piece()
        if guilds.erase_some(db, guild_id) is Work.REMAINS:
            return Piece(Work.REMAINS)
        piece = self._games.ask_each(lambda game: game.erase_some(db, guild_id))
        if piece.work is Work.DONE:
            guilds.delete(db, guild_id)
        return piece
