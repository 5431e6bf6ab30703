"""Removing the Hint and Skip buttons from a notice once its chain has moved on."""

import re
from functools import partial

import discord

from cogs.common.buttons import SEPARATOR, view_of
from cogs.delivery.permissions import Place
from cogs.runtime.services import Services
from core.store.shiritori import tries
from core.store.shiritori.games import StoredGame
from core.store.shiritori.tries import OpenOffer

_OFFERED = tuple(name + SEPARATOR for name in ("hint", "skip"))
_SMALL_PRINT = re.compile(r"\n-# .*\Z")  # the last line, which says what the buttons do


class OfferButtons:
    """Tracks the one message in each channel that has Hint and Skip buttons, and removes them when out of date.

    That message is stored, so that it loses its buttons even after a restart.
    """

    def __init__(self, services: Services) -> None:
        self._client, self._db, self._outbox = services.client, services.db, services.outbox
        self._open: dict[int, OpenOffer] = {}  # by channel

    async def take_up(self) -> None:
        """At start-up, load which messages still have Hint and Skip buttons."""
        self._open = {offer.channel_id: offer for offer in await self._db.read(tries.open_offers)}

    async def note_posted(self, place: Place, offer: OpenOffer) -> None:
        """Record a newly posted message with Hint and Skip buttons, and remove them from the channel's previous one."""
        self.withdraw(place)
        self._open[place.channel_id] = offer
        await self._db.write(tries.open_offer, offer)

    def follow(self, place: Place, stored: StoredGame | None) -> None:
        """Remove a channel's Hint and Skip buttons, unless they still fit `stored`, the game now in play there."""
        if not (offer := self._open.get(place.channel_id)):
            return
        link = stored and stored.game.rules.may_skip and (stored.id, stored.game.length)
        if link != (offer.game_id, offer.length):
            self.withdraw(place)

    def withdraw(self, place: Place) -> None:
        """Queue the removal of the Hint and Skip buttons from the message in a channel that has them, if any does."""
        if offer := self._open.pop(place.channel_id, None):
            self._outbox.when_idle(place, partial(self._remove_buttons, place, offer))

    async def _remove_buttons(self, place: Place, offer: OpenOffer) -> None:
        """Edit a message to remove Hint, Skip and the small print about them, and delete its record.

        Other buttons stay. It is tried only once, since a stale button just says that the chain has moved on.
        """
        try:
            if place.rights(self._client).read:
                message = await place.messageable(self._client).fetch_message(offer.message_id)
                buttons = discord.ui.View.from_message(message).children
                kept = [each for each in buttons if not getattr(each, "custom_id", "").startswith(_OFFERED)]
                if len(kept) < len(buttons):
                    await message.edit(content=_SMALL_PRINT.sub("", message.content), view=view_of(*kept))
        finally:
            await self._db.write(tries.close_offer, offer)
