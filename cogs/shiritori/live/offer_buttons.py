"""Taking Hint and Skip away once they are out of date."""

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
    """A channel has at most one open offer. It is stored, so that it loses its buttons even after a restart."""

    def __init__(self, services: Services) -> None:
        self._client, self._db, self._outbox = services.client, services.db, services.outbox
        self._open: dict[int, OpenOffer] = {}  # by channel

    async def take_up(self) -> None:
        """Load the offers from before this start."""
        self._open = {offer.channel_id: offer for offer in await self._db.read(tries.open_offers)}

    async def note_posted(self, place: Place, offer: OpenOffer) -> None:
        """Make a message its channel's open offer, in place of any other."""
        self.withdraw(place)
        self._open[place.channel_id] = offer
        await self._db.write(tries.open_offer, offer)

    def follow(self, place: Place, stored: StoredGame | None) -> None:
        """Withdraw a channel's offer, unless it is still good for the game that is now in play there."""
        if not (offer := self._open.get(place.channel_id)):
            return
        link = stored and stored.game.rules.may_skip and (stored.id, stored.game.length)
        if link != (offer.game_id, offer.length):
            self.withdraw(place)

    def withdraw(self, place: Place) -> None:
        """Have a channel's open offer, if it has one, lose its buttons."""
        if offer := self._open.pop(place.channel_id, None):
            self._outbox.when_idle(place, partial(self._remove_buttons, place, offer))

    async def _remove_buttons(self, place: Place, offer: OpenOffer) -> None:
        """It is tried once, since a stale button only says that the chain has moved on. Ask for this word stays."""
        try:
            if place.rights(self._client).read:
                message = await place.messageable(self._client).fetch_message(offer.message_id)
                buttons = discord.ui.View.from_message(message).children
                kept = [each for each in buttons if not getattr(each, "custom_id", "").startswith(_OFFERED)]
                if len(kept) < len(buttons):
                    await message.edit(content=_SMALL_PRINT.sub("", message.content), view=view_of(*kept))
        finally:
            await self._db.write(tries.close_offer, offer)
