"""Sending and redrawing each player's panel: the private message that shows their rack and buttons in a match."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from cachetools import TTLCache

from cogs.common.interactions import Interaction
from cogs.delivery.clock import now
from cogs.delivery.permissions import REQUEST_ERRORS
from cogs.runtime.services import Services
from cogs.scrabble.match import screens
from cogs.scrabble.match.screens import SeatedPlayer
from cogs.scrabble.match.text import Scene
from cogs.scrabble.panel import RackOrders, Screen, draw_panel, is_from_a_panel, open_panel, refusal_notice
from core.errors import StorageError, WordplayError
from core.rules.scrabble import match as rules
from core.scrabble.matches.hints import hint_in
from core.scrabble.matches.umpire import Request, Umpire
from core.store.database import Connection
from core.store.scrabble import match_notes
from core.store.scrabble.match_notes import Notes
from core.store.scrabble.matches import Header, StoredMatch

EDITABLE_SECONDS = 14 * 60  # Discord lets us edit an answer for 15 minutes
PANELS_KEPT = 1000


def request_of(interaction: Interaction, match_id: int | None = None, step: int | None = None) -> Request:
    """Make the `Request` that says who is acting in a match, in which channel and when.

    `match_id` and `step`, the match's count of changes, come from a button's id, so that a stale press can be refused.
    Without them, it means the player's match in this channel.
    """
    return Request(
        interaction.user.id, interaction.channel_id or 0, now(), match_id, step, str(interaction.locale)
    )


@dataclass
class _OpenPanel:
    """A player's private panel that was used lately enough for the bot to edit it without another press."""

    interaction: Interaction  # the latest, through which it can be edited
    step: int = 0  # the match's step that it shows, or 0 until it is first drawn
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)  # or an old picture could overtake a new one


class Panels:
    """Draws the private message in which each player sees their rack and moves, and redraws it as the match goes on.

    What a panel shows is read from the database each time. Memory holds only the order of shuffled racks, and the
    recent interactions through which a panel can be edited unasked.
    """

    def __init__(self, services: Services, umpire: Umpire) -> None:
        self._db, self._names, self._background = services.db, services.names, services.background
        self._umpire, self._orders = umpire, RackOrders()
        self._open = TTLCache[tuple[int, int | None], _OpenPanel](PANELS_KEPT, EDITABLE_SECONDS, now)

    def _read(self, db: Connection, request: Request) -> tuple[StoredMatch, int, Notes]:
        """Load the match that a request means, the player's seat, and their typed word and hint of this turn."""
        stored, seat = self._umpire.find(db, request)
        return stored, seat, match_notes.of(db, stored.header.id, seat)

    async def _player(self, request: Request, *, with_names: bool = True) -> SeatedPlayer:
        """Load a match as one of its players sees it: the public state, their seat, rack, typed word and hint.

        Raises WordplayError if whoever asks is not one of its players.
        """
        stored, seat, notes = await self._db.read(self._read, request)
        rack = self._orders.arranged((stored.header.id, seat), stored.match.racks[seat])
        vocabulary = await self._db.read(self._umpire.for_speech, stored.header)
        scene = (
            await Scene.of(stored, self._names, vocabulary) if with_names else Scene(*stored, {}, vocabulary)
        )
        return SeatedPlayer(scene, seat, rack, hint_in(notes, stored.match.sheet.tileset), notes)

    async def player_on_turn(self, request: Request) -> SeatedPlayer:
        """Load a match for a form, as its player sees it. Raises WordplayError unless it is their turn.

        It looks no names up, since a form must open at once.
        """
        player = await self._player(request, with_names=False)
        rules.require_turn(player.scene.match, player.seat)
        return player

    async def shuffle(self, interaction: Interaction, match_id: int) -> None:
        """Put a player's rack in a new random order, which is used the next time it is shown. Nothing is sent."""
        (_, match), seat = await self._db.read(self._umpire.find, request_of(interaction, match_id))
        self._orders.shuffle((match_id, seat), match.racks[seat])

    async def show(
        self,
        interaction: Interaction,
        match_id: int | None,
        screen: Callable[[SeatedPlayer], Screen] = screens.turn,
        step: int | None = None,
    ) -> None:
        """Answer a player with their panel: the private message that has their rack, the board and buttons to move.

        A press on the panel rewrites it. `screen` builds what it shows, but the main screen is used instead if `step`
        is given and is no longer the match's count of changes. With no `match_id`, it is their match in this channel.
        Raises WordplayError if they have none.
        """
        (header, _), _ = await self._db.read(self._umpire.find, request_of(interaction, match_id))
        await open_panel(interaction)
        key = (header.id, interaction.user.id)
        panel = self._open[key] = self._open.get(key) or _OpenPanel(interaction)
        async with panel.drawing:
            player = await self._player(request_of(interaction, header.id))
            panel.interaction, panel.step = interaction, player.scene.header.step
            await draw_panel(
                interaction, screen(player) if step in (None, panel.step) else screens.turn(player)
            )

    @asynccontextmanager
    async def explaining(
        self, interaction: Interaction, match_id: int | None, *, is_a_word: bool = False
    ) -> AsyncIterator[None]:
        """Catch a WordplayError from the block, and show its reason in the player's private view of the match.

        That is done for a press on that view, or if `is_a_word` says that a typed word was refused, which adds a Try
        another button. Otherwise the error is raised as usual, as a StorageError always is.
        """
        try:
            yield
        except WordplayError as error:
            belongs_in_the_panel = is_a_word or is_from_a_panel(interaction)
            if isinstance(error, StorageError) or not belongs_in_the_panel:
                raise
            screen = partial(screens.turn, notice=refusal_notice(interaction, error), is_a_retry=is_a_word)
            await self.show(interaction, match_id, screen)

    def refresh(self, header: Header) -> None:
        """Redraw, in the background, each player's private view of a match that has just changed to `header`.

        Only a view that was used recently can be edited. One that is up to date is left alone.
        """
        for user_id in header.players:
            if panel := self._open.get((header.id, user_id)):
                self._background.run(self._redraw(panel, header))

    async def _redraw(self, panel: _OpenPanel, header: Header) -> None:
        """Redraw a player's private view of a match as its main screen, if it shows an earlier state than `header`.

        A failed edit is ignored.
        """
        async with panel.drawing:
            shows_an_earlier_step = 0 < panel.step < header.step
            if shows_an_earlier_step:
                # The panel may have been dismissed, and has a button to refresh it anyway.
                with suppress(WordplayError, *REQUEST_ERRORS):
                    player = await self._player(request_of(panel.interaction, header.id))
                    panel.step = player.scene.header.step
                    await draw_panel(panel.interaction, screens.turn(player))
