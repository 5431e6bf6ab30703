"""Whether a game can be played in a channel right now: the bot is connected, can post there, and has the words."""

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
    """Whether a game can be played in a channel now, and if not how we will learn that it can."""

    OPEN = auto()
    SHUT = auto()  # until an event says otherwise
    FAILING = auto()  # no event will tell, so it has to be asked again
    UNKNOWN = auto()  # until `look_up` has asked Discord


class Places(commands.Cog):
    """Tracks whether the bot can run a game in each channel: whether it is connected, may post there, and so on.

    It calls `on_change` with a server's id whenever that may have changed for one of the server's channels.
    """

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
        """Whether a game can be played in a channel now.

        It is OPEN if the shard is connected, we can post there, and the dictionary with the code `dictionary`, if one
        is given, is available.
        """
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
        """The readiness of a server's channel, by our permissions and any lock on it.

        A thread that is only archived is OPEN, since any message brings it back.
        """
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
        """Fetch a channel that is not in the cache, and remember whether it is an archived thread or out of reach.

        If it has been deleted, this dispatches `on_channel_gone`.
        """
        try:
            channel = await self._client.fetch_channel(place.channel_id)
            self._uncached[place] = channel if isinstance(channel, discord.Thread) else None
        except (discord.Forbidden, discord.NotFound) as error:
            self._uncached[place] = None
            self._refusals.note(place)
            if isinstance(error, discord.NotFound):
                self._client.dispatch("channel_gone", place)

    async def notice_if_deleted(self, place: Place) -> None:
        """Ask Discord about a channel that is missing from the cache, so that its games end if it was deleted."""
        if self.readiness(place) is Readiness.UNKNOWN:
            await self.look_up(place)

    def _changed(self, guild_id: int) -> None:
        """Forget what was fetched about a server's uncached channels, and report the server to `on_change`."""
        for place in [each for each in self._uncached if each.guild_id == guild_id]:
            self._uncached.pop(place, None)
        self._on_change(guild_id)

    def _shard_changed(self, shard_id: int) -> None:
        """Call `on_change` for each server of a shard, since whether games can be played there may have changed."""
        for guild_id in (0, *(guild.id for guild in self._client.guilds)):  # DMs go by shard 0
            if shard_of(guild_id, self._client.shard_count) == shard_id:
                self._on_change(guild_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        """Note that a shard is connected, so that the clocks in its servers can run again."""
        self._connected.add(shard_id)
        self._shard_changed(shard_id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Note that a shard has lost its connection, so that the clocks in its servers stand still."""
        self._connected.discard(shard_id)
        self._shard_changed(shard_id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_server_change(self, guild: discord.Guild) -> None:
        """Check a server's channels again when its outage begins or ends, or it adds or removes the bot."""
        self._changed(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_join")
    @commands.Cog.listener("on_thread_remove")
    async def on_permissions_change(self, changed: discord.Role | discord.Thread, *_: object) -> None:
        """Check a server's channels again, and forget its refused posts, since our permissions may have changed."""
        self._outbox.try_afresh(changed.guild.id)
        self._changed(changed.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Check a server's channels again after one of its threads has changed, as by being locked or archived."""
        self._uncached.pop(Place(event.guild_id, event.thread_id), None)
        self._on_change(event.guild_id)

    @commands.Cog.listener()
    async def on_dm_refused(self, place: Place) -> None:
        """Mark a DM as unplayable after Discord refused our message, until its member next uses a command or button."""
        self._closed_dms.add(place.channel_id)
        self._on_change(0)

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """After an interaction in a DM that refused our messages, tell its member why, and try that DM again."""
        if interaction.channel_id in self._closed_dms:
            self._closed_dms.discard(interaction.channel_id)
            text = Phrase(
                "⚠️ Discord wouldn't let me message you, so I paused your game. To go on, unblock me, or allow "
                "direct messages from a server that we share."
            )
            with suppress(*REQUEST_ERRORS):
                await reply(interaction, text, private=True)
            self._on_change(0)
