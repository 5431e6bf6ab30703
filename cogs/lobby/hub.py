"""The hub: the message that /setup posts and pins in a channel, with its game's rules and buttons to play."""

import asyncio
import logging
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
from cogs.lobby.buttons import play_buttons, table_button
from cogs.lobby.game_module import Games, Summary
from cogs.runtime.courier import Debt
from cogs.runtime.scheduler import AT_ONCE, Deadline
from cogs.runtime.services import Services
from core.phrases import tr
from core.servers import zones
from core.store import guilds, hubs
from core.store.hubs import Hub

log = logging.getLogger(__name__)


def _post(games: Games, summary: Summary | None) -> Post:
    """Word a channel's hub message: the `summary` of its game if it has one, and buttons to play and for help."""
    text = summary.brief() if summary else tr("Press **Play** for a game.")
    play = play_buttons(games.offers(in_a_server=True))
    return Post(text, view=view_of(*play, table_button(), button(tr("How to play"), "how-to-play")))


def _as_stored(post: Post) -> str:
    """A hub message's text and button labels as one string, which is stored to tell later if it needs an edit."""
    buttons = post.view.children if post.view else []
    return "\n".join([post.text, *(getattr(each, "label", "") for each in buttons)])


class Hubs(commands.Cog):
    """Posts each channel's hub, the message of /setup, and keeps it up to date.

    It is checked at the server's midnight, when the day's goal is met, and after a moderator has acted.
    """

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._games = services.client, services.db, games
        self._scheduler, self._courier = services.scheduler, services.courier
        self._busy = WeakValueDictionary[Place, asyncio.Lock]()  # or two at once could post two hubs

    async def take_up(self) -> None:
        """At start-up, schedule a check that each stored hub message is still up to date."""
        for hub in await self._db.read(hubs.every_hub):
            self._scheduler.take_up(self._deadline(Place.of(hub), AT_ONCE))

    def _deadline(self, place: Place, at: float) -> Deadline:
        """The low-priority `Deadline` that refreshes a channel's hub message at the time `at`."""
        return Deadline(f"hub {place.channel_id}", place, at, partial(self._refresh, place), is_chore=True)

    async def _as_it_should_be(self, place: Place) -> Post:
        """Word a channel's hub message afresh, from the game that stands there now."""
        summary = await self._db.read(self._games.summary, place, now())
        return self._courier.worded(
            place, partial(_post, self._games, summary), summary.language if summary else ""
        )

    async def _wait_for_midnight(self, place: Place) -> None:
        """Schedule the next refresh of a channel's hub message, for midnight in its server's time zone."""
        zone = await self._db.read(guilds.time_zone, place.guild_id)
        self._scheduler.set(self._deadline(place, zones.moment(zone, zones.day_in(zone, now()) + 1)))

    async def _edit(self, hub: Hub, post: Post) -> discord.Message | None:
        """Edit a hub message to show `post`, and return it. If someone has deleted it, forget it and return None."""
        message = Place.of(hub).messageable(self._client).get_partial_message(hub.message_id)
        try:
            edited = await message.edit(content=post.text, view=post.view)
        except discord.NotFound as error:
            log.info("The hub of channel %d is gone: %s", hub.channel_id, error.text)
            await self._db.write(hubs.drop_hub, hub.channel_id)
            return None
        await self._db.write(hubs.save_hub, hub._replace(text=_as_stored(post)))
        return edited

    async def show(self, place: Place, *, may_pin: bool) -> discord.Message:
        """Update a channel's hub message, or post one if it has none, and return it. With `may_pin`, try to pin it."""
        async with self._busy.setdefault(place, asyncio.Lock()):
            hub, post = await self._db.read(hubs.hub, place.channel_id), await self._as_it_should_be(place)
            if hub is None or (message := await self._edit(hub, post)) is None:
                message = await place.messageable(self._client).send(post.text, view=post.view or MISSING)
                await self._db.write(
                    hubs.save_hub, Hub(place.channel_id, place.guild_id, message.id, _as_stored(post))
                )
        await self._wait_for_midnight(place)
        if may_pin and not message.pinned:
            with suppress(*REQUEST_ERRORS):  # the channel may hold all the pins that it can
                await message.pin()
        return message

    def point_to(self, old: Hub, channel_id: int) -> None:
        """Replace the `old` hub message with a line that says its game has moved to `channel_id`, and unpin it."""

        async def compose() -> Post:
            return Post(
                tr("The game has moved to {channel}.", channel=f"<#{channel_id}>"), edits=old.message_id
            )

        async def unpin(_message_id: int) -> None:
            with suppress(*REQUEST_ERRORS):  # we may lack Pin Messages there
                await Place.of(old).messageable(self._client).get_partial_message(old.message_id).unpin()

        self._courier.owe(Debt(f"moved {old.channel_id}", Place.of(old), now(), compose, unpin))

    async def _refresh(self, place: Place, _lost: float) -> None:
        """Edit a channel's hub message if it is out of date, and schedule the next check for midnight."""
        await self._wait_for_midnight(place)
        async with self._busy.setdefault(place, asyncio.Lock()):
            if (hub := await self._db.read(hubs.hub, place.channel_id)) is None:
                self._scheduler.clear(place, f"hub {place.channel_id}")
                return
            post = await self._as_it_should_be(place)
            # A message in an archived thread cannot be edited, and such a thread may have left the cache.
            channel = place.cached(self._client)
            is_archived = channel is None or getattr(channel, "archived", False)
            if _as_stored(post) != hub.text and not is_archived:
                try:
                    await self._edit(hub, post)
                except discord.Forbidden as error:  # it can wait for the next midnight
                    log_failure(log, f"Gave up on hub {place.channel_id}", error)

    @commands.Cog.listener("on_summary_changed")
    async def refresh_server(self, guild_id: int) -> None:
        """Schedule an immediate check that each of a server's hub messages is up to date."""
        for hub in await self._db.read(hubs.hubs_in, guild_id):
            self._scheduler.set(self._deadline(Place.of(hub), AT_ONCE))

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """Refresh a server's hub messages after a moderator's command or press, which may have changed the rules."""
        if interaction.guild_id and is_moderator(interaction):
            await self.refresh_server(interaction.guild_id)
