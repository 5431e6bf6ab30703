"""The one path for a deleted channel, a removed server and a forgotten member."""

import asyncio
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.common.interactions import Interaction
from cogs.delivery.clock import DAY, HOUR, now
from cogs.delivery.permissions import Place
from cogs.runtime.services import Services
from core.errors import StorageError, WordplayError
from core.servers.members import Forgetting, Members
from core.store import guilds, holdovers, owed, schema, traces

RETENTION_DAYS = 30
UPGRADE_COPY_DAYS = 7
CLEARING_TRIES = 30  # a second apart, while something such as a backup is reading the database


class Cleanup(commands.Cog):
    """Drops what the runtime holds for them, and has each game do its own part."""

    def __init__(self, services: Services, members: Members) -> None:
        self._client, self._serves, self._db = services.client, services.settings.serves, services.db
        self._background, self._outbox, self._scheduler = (
            services.background,
            services.outbox,
            services.scheduler,
        )
        self._members, self._names, self._path = members, services.names, services.settings.database
        self._outbox.on_gone.append(self._abandon)

    async def forget(self, interaction: Interaction) -> None:
        """Forget whoever is asking. When this returns, none of the database's files has a trace of them."""
        await self._members.forget(Forgetting(interaction.user.id, now(), interaction.id))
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
        await self._abandon(Place(channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A deleted thread."""
        await self._abandon(Place(event.guild_id, event.thread_id))

    async def _abandon(self, place: Place) -> None:
        self._outbox.drop(place)
        self._scheduler.drop(*place)
        with suppress(StorageError):  # the next start finds the channel gone, if it still has a clock
            await self._members.abandon(place.channel_id, now())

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
        schema.remove_upgrade_copies(self._path, now(), UPGRADE_COPY_DAYS * DAY)
        await self._db.write(holdovers.expire, now())
        await self._db.write(owed.expire, kept_since)
        await self._members.expire(kept_since)
        for guild_id, removed_at in (await self._db.read(guilds.removals)).items():
            if not self._serves(guild_id) or self._client.get_guild(guild_id):
                continue
            if not removed_at:  # it left while we were down
                await self._db.write(guilds.mark_removed, guild_id, now())
            elif removed_at <= kept_since:
                self._scheduler.drop(guild_id)
                await self._members.erase(guild_id)
        await traces.empty_wal(self._db)
