"""The hub: one message in a channel, with the buttons that a member needs."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord.ext import commands
from discord.utils import MISSING

from cogs.common.buttons import button, view_of
from cogs.common.interactions import Interaction, is_moderator
from cogs.delivery.clock import now
from cogs.delivery.failures import log_failure
from cogs.delivery.permissions import REQUEST_ERRORS, Place
from cogs.delivery.posts import Post
from cogs.lobby.buttons import daily_button, play_button, table_button
from cogs.lobby.protocol import Host, Summary, summary_of
from cogs.runtime.scheduler import AT_ONCE, Deadline
from cogs.runtime.services import Services
from core.phrases import tr
from core.servers import zones
from core.store import guilds, hubs
from core.store.hubs import Hub

log = logging.getLogger(__name__)


def _post(summary: Summary | None) -> Post:
    text = summary.brief() if summary else tr("No word chain is running here. Press **Play** for a game.")
    buttons = (play_button(), daily_button(), table_button(), button(tr("How to play"), "how-to-play"))
    return Post(text, view=view_of(*buttons))


class Hubs(commands.Cog):
    """Keeps each hub true. It is looked at each midnight, when the goal is met, and after a moderator has acted."""

    def __init__(self, services: Services, hosts: Sequence[Host]) -> None:
        self._client, self._db, self._hosts = services.client, services.db, hosts
        self._scheduler, self._courier = services.scheduler, services.courier
        self._busy = WeakValueDictionary[Place, asyncio.Lock]()  # or two at once could post two hubs

    async def take_up(self) -> None:
        """Look at every hub, at the start."""
        for hub in await self._db.read(hubs.every_hub):
            self._scheduler.take_up(self._deadline(Place.of(hub), AT_ONCE))

    def _deadline(self, place: Place, at: float) -> Deadline:
        return Deadline(f"hub {place.channel_id}", place, at, partial(self._refresh, place), is_chore=True)

    async def _as_it_should_be(self, place: Place) -> Post:
        summary = await self._db.read(summary_of, self._hosts, place, now())
        return self._courier.worded(place, partial(_post, summary), summary.language if summary else "")

    async def _wait_for_midnight(self, place: Place) -> None:
        zone = await self._db.read(guilds.time_zone, place.guild_id)
        self._scheduler.set(self._deadline(place, zones.moment(zone, zones.day_in(zone, now()) + 1)))

    async def _edit(self, hub: Hub, post: Post) -> discord.Message | None:
        """Rewrite a hub. None if someone has deleted it."""
        message = Place.of(hub).messageable(self._client).get_partial_message(hub.message_id)
        try:
            edited = await message.edit(content=post.text, view=post.view)
        except discord.NotFound as error:
            log.info("The hub of channel %d is gone: %s", hub.channel_id, error.text)
            await self._db.write(hubs.drop_hub, hub.channel_id)
            return None
        await self._db.write(hubs.save_hub, hub._replace(text=post.text))
        return edited

    async def show(self, place: Place, *, may_pin: bool) -> discord.Message:
        """Bring a channel's hub up to date, or post one if it has none."""
        async with self._busy.setdefault(place, asyncio.Lock()):
            hub, post = await self._db.read(hubs.hub, place.channel_id), await self._as_it_should_be(place)
            if hub is None or (message := await self._edit(hub, post)) is None:
                message = await place.messageable(self._client).send(post.text, view=post.view or MISSING)
                await self._db.write(
                    hubs.save_hub, Hub(place.channel_id, place.guild_id, message.id, post.text)
                )
        await self._wait_for_midnight(place)
        if may_pin and not message.pinned:
            with suppress(*REQUEST_ERRORS):  # the channel may hold all the pins that it can
                await message.pin()
        return message

    async def _refresh(self, place: Place, _lost: float) -> None:
        await self._wait_for_midnight(place)
        async with self._busy.setdefault(place, asyncio.Lock()):
            if (hub := await self._db.read(hubs.hub, place.channel_id)) is None:
                self._scheduler.clear(place, f"hub {place.channel_id}")
                return
            post = await self._as_it_should_be(place)
            # A message in an archived thread cannot be edited, and such a thread may have left the cache.
            channel = place.cached(self._client)
            is_archived = channel is None or getattr(channel, "archived", False)
            if post.text != hub.text and not is_archived:
                try:
                    await self._edit(hub, post)
                except discord.Forbidden as error:  # it can wait for the next midnight
                    log_failure(log, f"Gave up on hub {place.channel_id}", error)

    @commands.Cog.listener("on_goal_met")
    async def refresh_server(self, guild_id: int) -> None:
        """Look at a server's hubs now."""
        for hub in await self._db.read(hubs.hubs_in, guild_id):
            self._scheduler.set(self._deadline(Place.of(hub), AT_ONCE))

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """A moderator may have changed a chain's rules, the language or the time zone."""
        if interaction.guild_id and is_moderator(interaction):
            await self.refresh_server(interaction.guild_id)
