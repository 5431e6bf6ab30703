"""The bot introduces itself: on joining a server, and when it is mentioned."""

import re
from collections.abc import Mapping
from functools import partial
from math import inf
from typing import Any

import discord
from cachetools import TTLCache
from discord.ext import commands

from cogs.common.buttons import view_of
from cogs.common.links import CommandLinks
from cogs.delivery.clock import DAY, now
from cogs.delivery.permissions import Place
from cogs.delivery.posts import Post
from cogs.lobby.buttons import setup_button
from cogs.runtime.courier import Debt
from cogs.runtime.services import Services
from core.phrases import tr
from core.store import guilds, meta
from core.store.database import Connection
from core.store.owed import OwedPost

POINTER_EVERY = 60  # seconds, in each channel
RECENT_SECONDS = 7 * DAY


class Welcome(commands.Cog):
    """Posts a greeting in a server that adds the bot, and points to /help when a message only mentions the bot."""

    def __init__(self, services: Services, links: CommandLinks) -> None:
        self._links, self._client, self._db = links, services.client, services.db
        self._background, self._outbox, self._courier = services.background, services.outbox, services.courier
        self._pointed = TTLCache[Place, bool](inf, POINTER_EVERY, now)
        self._awaited: set[int] = set()  # the servers that an identify has listed, until each arrives

    def expect(self, guild_ids: set[int]) -> None:
        """Note the servers listed in the gateway's READY. Only these can have added the bot while it was offline."""
        self._awaited |= guild_ids

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Greet a server that has just added the bot, and record that the bot is in it."""
        self._welcome(guild, now())
        await self._db.write(guilds.mark_present, guild.id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Record that the bot is in a server, and greet it if it added the bot while that was offline.

        Such a server is known by our having no record of it. On the very first start that is true of all, so then only
        an invitation within RECENT_SECONDS counts.
        """
        joined_at = guild.me.joined_at.timestamp() if guild.me and guild.me.joined_at else 0
        is_recent, was_awaited = now() - joined_at < RECENT_SECONDS, guild.id in self._awaited
        self._awaited.discard(guild.id)

        def is_new(db: Connection) -> bool:
            return guilds.mark_present(db, guild.id) and (
                is_recent or bool(meta.get(db, self._listed_key(guild.shard_id)))
            )

        if await self._db.write(is_new) and was_awaited:
            self._welcome(guild, min(joined_at, now()))

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """When a shard is first ready, record all its servers, even those in an outage, so none later seems new."""
        listed = [guild.id for guild in self._client.guilds if guild.shard_id == shard_id]

        def note(db: Connection) -> None:
            if not meta.get(db, key := self._listed_key(shard_id)):
                meta.put(db, key, "yes")
                for guild_id in listed:
                    guilds.add_guild(db, guild_id)

        await self._db.write(note)

    def _listed_key(self, shard_id: int) -> str:
        """The key in the `meta` table that is set once a shard's servers have all been recorded."""
        return f"listed shard {shard_id} of {self._client.shard_count}"

    def _welcome(self, guild: discord.Guild, since: float) -> None:
        """Post the greeting in a server's system channel, or else the first we can post in, preferring public ones."""
        open_to_all = [
            each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages
        ]
        places = (
            Place(guild.id, each.id)
            for each in [guild.system_channel, *open_to_all, *guild.text_channels]
            if each
        )
        if place := next(filter(self._outbox.can_speak, places), None):
            self._courier.owe(self._debt(place, since))

    async def take_up(self) -> None:
        """At start-up, resume posting the greetings that had not arrived when the bot last stopped."""

        async def owe_again(record: OwedPost) -> Debt:
            return self._debt(Place.of(record), record.since)

        await self._courier.take_up_stored("welcome", owe_again)

    def _debt(self, place: Place, since: float) -> Debt:
        """Describe the greeting for a channel as a post to be retried until it arrives, for up to RECENT_SECONDS.

        `since` is when it became due.
        """
        hello = partial(self._hello, until=now() + RECENT_SECONDS)
        return Debt("welcome", place, since, hello, about=place.guild_id, is_stored=True)

    async def _hello(self, until: float) -> Post | None:
        """Compose the greeting, with its Set up button, or return None if the time `until` has passed."""
        if now() > until:
            return None
        await self._links.load()
        text = tr(
            "Hello! I'm **Wordplay**, a bot for word games. Moderators: press **Set up** to play in this "
            "channel, or run `/setup` in another. Anyone can try `/score pizza` or `/help`."
        )
        return Post(self._links.linked(text), view=view_of(setup_button()))

    def on_raw_message(self, message: Mapping[str, Any]) -> None:
        """Point to /help if a member's message is just a mention of the bot, at most once a minute in a channel."""
        content, me = message["content"], self._client.user
        if (
            not content.startswith("<@")
            or not me
            or message["author"].get("bot")
            or "guild_id" not in message
        ):
            return
        place = Place(int(message["guild_id"]), int(message["channel_id"]))
        if re.fullmatch(rf"<@!?{me.id}>\W*", content) and place not in self._pointed:
            self._pointed[place] = True
            self._background.run(self._point_to_help(place, int(message["id"])))

    async def _point_to_help(self, place: Place, message_id: int) -> None:
        """Reply to a message with a line that links to /help."""
        await self._links.load()
        link = self._links.linked("`/help`")
        self._courier.post(
            place, lambda: Post(tr("I play word games. {help} shows how.", help=link), message_id)
        )
