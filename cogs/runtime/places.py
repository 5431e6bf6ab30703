"""The one answer to "can this place play now?"."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import discord
from cachetools import TTLCache
from discord.ext import commands

from cogs.common.interactions import Interaction
from cogs.common.replies import reply
from cogs.delivery.back_off import BackOff
from cogs.delivery.clock import now
from cogs.delivery.outbox import Outbox
from cogs.delivery.permissions import REQUEST_ERRORS, Place, rights_in
from core.errors import WordplayError
from core.lexicon.library import Library
from core.phrases import Phrase
from core.settings import shard_of

KEPT, KEPT_SECONDS = 10_000, 600


class Readiness(Enum):
    """Whether a place can play, and if not how we will learn that it can."""

    OPEN = auto()
    SHUT = auto()  # until an event says otherwise
    FAILING = auto()  # no event will tell, so it has to be asked again
    UNKNOWN = auto()  # until `look_up` has asked Discord


class Places(commands.Cog):
    """Follows the events that open or shut a place, and tells `on_change` which servers they touch."""

    def __init__(
        self, client: discord.Client, outbox: Outbox, library: Library, on_change: Callable[[int], None]
    ) -> None:
        self._client, self._outbox, self._library = client, outbox, library
        self._on_change = on_change
        self._connected: set[int] = set()  # shards
        # discord.py's cache leaves out archived threads. None is a channel that we may not see.
        self._uncached = TTLCache[Place, discord.Thread | None](KEPT, KEPT_SECONDS, now)
        self._refusals = BackOff()
        self._closed_dms: set[int] = set()

    def readiness(self, place: Place, dictionary: str = "") -> Readiness:
        """Open if we can prompt the players, they can answer, and the dictionary is there to judge them."""
        if shard_of(place.guild_id, self._client.shard_count) not in self._connected:
            return Readiness.SHUT
        if place.channel_id in self._closed_dms:
            return Readiness.SHUT
        if place.guild_id and (readiness := self._of_channel(place)) is not Readiness.OPEN:
            return readiness
        with suppress(WordplayError):  # a damaged dictionary is as good as none
            if self._outbox.can_speak(place) and (not dictionary or self._library.find_lexicon(dictionary)):
                return Readiness.OPEN
        return Readiness.FAILING

    def _of_channel(self, place: Place) -> Readiness:
        """A thread that is only archived is open, since any message brings it back."""
        guild = self._client.get_guild(place.guild_id)
        if guild is None or guild.unavailable:
            return Readiness.SHUT
        if (channel := place.cached(self._client) or self._uncached.get(place)) is None:
            if place in self._uncached:
                return Readiness.SHUT
            return Readiness.FAILING if self._refusals.is_shut(place) else Readiness.UNKNOWN
        is_locked = isinstance(channel, discord.Thread) and channel.locked
        return Readiness.OPEN if rights_in(channel).speak and not is_locked else Readiness.SHUT

    async def look_up(self, place: Place) -> None:
        """Ask about a channel that is not in the cache: it is an archived thread, or hidden, or deleted."""
        try:
            channel = await self._client.fetch_channel(place.channel_id)
            self._uncached[place] = channel if isinstance(channel, discord.Thread) else None
        except (discord.Forbidden, discord.NotFound) as error:
            self._uncached[place] = None
            self._refusals.note(place)
            if isinstance(error, discord.NotFound):
                self._client.dispatch("channel_gone", place)

    async def notice_if_deleted(self, place: Place) -> None:
        """End the games of a channel that was deleted while we were away. It asks only about one that is missing."""
        if self.readiness(place) is Readiness.UNKNOWN:
            await self.look_up(place)

    def _changed(self, guild_id: int) -> None:
        for place in [each for each in self._uncached if each.guild_id == guild_id]:
            self._uncached.pop(place, None)
        self._on_change(guild_id)

    def _shard_changed(self, shard_id: int) -> None:
        for guild_id in (0, *(guild.id for guild in self._client.guilds)):  # DMs go by shard 0
            if shard_of(guild_id, self._client.shard_count) == shard_id:
                self._on_change(guild_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        """Its players can reach us."""
        self._connected.add(shard_id)
        self._shard_changed(shard_id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """They cannot."""
        self._connected.discard(shard_id)
        self._shard_changed(shard_id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_server_change(self, guild: discord.Guild) -> None:
        """An outage or a removal has begun or ended."""
        self._changed(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_join")
    @commands.Cog.listener("on_thread_remove")
    async def on_permissions_change(self, changed: discord.Role | discord.Thread, *_: object) -> None:
        """What we may see and do has perhaps changed."""
        self._outbox.try_afresh(changed.guild.id)
        self._changed(changed.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """A thread was locked, archived or opened again."""
        self._uncached.pop(Place(event.guild_id, event.thread_id), None)
        self._on_change(event.guild_id)

    @commands.Cog.listener()
    async def on_dm_refused(self, place: Place) -> None:
        """Shut a DM whose member takes no messages from us, until they next use a command or a button there."""
        self._closed_dms.add(place.channel_id)
        self._on_change(0)

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """Tell a member that Discord refused our DM, which only an answer can do, and then try it again."""
        if interaction.channel_id in self._closed_dms:
            self._closed_dms.discard(interaction.channel_id)
            text = Phrase(
                "⚠️ Discord would not let me message you, so your clock has stood still. To get your turns here, "
                "unblock me, or allow direct messages from a server that we share."
            )
            with suppress(*REQUEST_ERRORS):
                await reply(interaction, text, private=True)
            self._on_change(0)
