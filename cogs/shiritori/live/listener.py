"""The gateway events, besides new messages, that a game must know about."""

from contextlib import suppress

import discord

from cogs.common.feature import Feature
from cogs.delivery.permissions import Place
from cogs.shiritori.live.inbox import Tampering
from core.errors import StorageError
from core.lexicon.talk import shorthand
from core.rules.shiritori.chat import spoken_word
from core.store import boards


class Listener(Feature):
    """It uses the raw events, because the bot caches no messages."""

    @Feature.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """An edit. A pin or an unfurled link is an update too, but has no edit time."""
        if event.message.edited_at and not event.message.author.bot:
            spoken = spoken_word(event.message.content, shorthand())
            tampering = Tampering(frozenset([event.message_id]), spoken.word if spoken else None)
            self.bot.desk.submit(event.channel_id, tampering)

    @Feature.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        """A deletion."""
        self.bot.desk.submit(event.channel_id, Tampering(frozenset([event.message_id])))

    @Feature.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        """A purge."""
        self.bot.desk.submit(event.channel_id, Tampering(frozenset(event.message_ids)))

    @Feature.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """A deleted channel."""
        await self._gone(Place(channel.guild.id, channel.id))

    @Feature.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """A deleted thread."""
        await self._gone(Place(event.guild_id, event.thread_id))

    async def _gone(self, place: Place) -> None:
        self.bot.desk.outbox.drop(place)
        with suppress(StorageError):  # rows left behind for a channel that is gone do no harm
            await self.bot.desk.abandon(place)
            if await self.db.read(boards.header, place.channel_id):
                await self.db.write(boards.delete, place.channel_id)

    @Feature.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """discord.py drops the event of a server that arrives just as it stops waiting for them."""
        self.bot.desk.catch_up(self.bot.desk.places_on(shard_id))

    @Feature.listener("on_guild_unavailable")
    @Feature.listener("on_guild_remove")
    async def on_guild_lost(self, guild: discord.Guild) -> None:
        """An outage or a removal. The games wait, in case the server comes back."""
        places = self.bot.desk.places_in(guild.id)
        self.bot.desk.fall_behind(places, until_guild_create=True)
        for place in places:
            self.bot.desk.outbox.drop(place)

    @Feature.listener("on_guild_available")
    @Feature.listener("on_guild_join")
    async def on_guild_found(self, guild: discord.Guild) -> None:
        """A server's channels are known, so those that are behind can catch up."""
        self.bot.desk.catch_up(self.bot.desk.places_in(guild.id))

    @Feature.listener("on_guild_channel_update")
    @Feature.listener("on_guild_role_update")
    @Feature.listener("on_member_update")
    async def on_permissions_change(self, _: object, changed: discord.Role | discord.Member) -> None:
        """Discord sends nothing from a channel that we cannot view, so it has to be read when we can again."""
        places = self.bot.desk.places_in(changed.guild.id)
        self.bot.desk.catch_up(places)
        self.bot.desk.fall_behind(place for place in places if not place.rights(self.bot).see)
