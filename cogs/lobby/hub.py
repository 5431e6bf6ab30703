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
from cogs.lobby.buttons import leaderboard_button, play_buttons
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
    """Build the message that /setup leaves in a channel: any `summary` of its game, and buttons to play or get help."""
    text = summary.brief() if summary else tr("Press **Play** for a game.")
    play = play_buttons(games.offers(in_a_server=True))
    return Post(text, view=view_of(*play, leaderboard_button(), button(tr("How to play"), "how-to-play")))


def _as_stored(post: Post) -> str:
    """A post's text and button labels as one string, which is stored to tell later whether it needs an edit."""
    buttons = post.view.children if post.view else []
    return "\n".join([post.text, *(getattr(each, "label", "") for each in buttons)])


class Hubs(commands.Cog):
    """Posts and updates each channel's hub: the message that /setup leaves there, with the rules and a Play button.

    It is checked at the server's midnight, when the day's goal is met, and after a moderator has acted.
    """

    def __init__(self, services: Services, games: Games) -> None:
        self._client, self._db, self._games = services.client, services.db, games
        self._scheduler, self._courier = services.scheduler, services.courier
        self._busy = WeakValueDictionary[Place, asyncio.Lock]()  # or two at once could post two hubs

    async def take_up(self) -> None:
        """At start-up, schedule a check that each message which /setup has left in a channel is still up to date."""
        for hub in await self._db.read(hubs.every_hub):
            self._scheduler.take_up(self._deadline(Place.of(hub), AT_ONCE))

    def _deadline(self, place: Place, at: float) -> Deadline:
        """Make the low-priority timer that, at the time `at`, refreshes the message which /setup left in a channel."""
        return Deadline(f"hub {place.channel_id}", place, at, partial(self._refresh, place), is_chore=True)

    async def _as_it_should_be(self, place: Place) -> Post:
        """Build the message that /setup leaves in a channel afresh, from the game that is there now."""
        summary = await self._db.read(self._games.summary, place, now())
        return self._courier.worded(
            place, partial(_post, self._games, summary), summary.language if summary else ""
        )

    async def _wait_for_midnight(self, place: Place) -> None:
        """Schedule the next refresh of the message that /setup left in a channel, for its server's next midnight."""
        zone = await self._db.read(guilds.time_zone, place.guild_id)
        self._scheduler.set(self._deadline(place, zones.moment(zone, zones.day_in(zone, now()) + 1)))

    async def _edit(self, hub: Hub, post: Post) -> discord.Message | None:
        """Edit `hub`, the message that /setup left in a channel, to show `post`, and return the edited message.

        If someone has deleted it, drop its record and return None.
        """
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
        """Update the message that /setup left in a channel, or post one if there is none, and return it.

        With `may_pin`, try to pin it.
        """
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
        """Rewrite `old`, the message that /setup left in a channel, to say that its game has moved to `channel_id`.

        It is then unpinned. Both are done in the background.
        """

        async def compose() -> Post:
            return Post(
                tr("The game has moved to {channel}.", channel=f"<#{channel_id}>"), edits=old.message_id
            )

        async def unpin(_message_id: int) -> None:
            with suppress(*REQUEST_ERRORS):  # we may lack Pin Messages there
                await Place.of(old).messageable(self._client).get_partial_message(old.message_id).unpin()

        self._courier.owe(Debt(f"moved {old.channel_id}", Place.of(old), now(), compose, unpin))

    async def _refresh(self, place: Place, _lost: float) -> None:
        """Edit the message that /setup left in a channel if it is out of date, and check again at midnight.

        One in an archived thread is left as it is.
        """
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
        """Schedule an immediate check that each message which /setup has left in a server is up to date."""
        for hub in await self._db.read(hubs.hubs_in, guild_id):
            self._scheduler.set(self._deadline(Place.of(hub), AT_ONCE))

    @commands.Cog.listener()
    async def on_answered(self, interaction: Interaction) -> None:
        """After a moderator's command or press, refresh the messages that /setup has left in their server.

        They show the rules, which the moderator may have changed.
        """
        if interaction.guild_id and is_moderator(interaction):
            await self.refresh_server(interaction.guild_id)
