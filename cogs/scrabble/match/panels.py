"""Each player's panel in a match. One that was used lately is redrawn when the match moves on."""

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
from cogs.scrabble.match.screens import Seat
from cogs.scrabble.match.text import Scene
from cogs.scrabble.panel import RackOrders, Screen, draw_panel, is_from_a_panel, open_panel, refusal_notice
from core.errors import StorageError, WordplayError
from core.scrabble.matches.hints import hint_in
from core.scrabble.matches.umpire import Request, Umpire
from core.store.database import Connection
from core.store.scrabble import match_notes
from core.store.scrabble.match_notes import Notes
from core.store.scrabble.matches import Header, StoredMatch

EDITABLE_SECONDS = 14 * 60  # Discord lets us edit an answer for 15 minutes
PANELS_KEPT = 1000


def request_of(interaction: Interaction, match_id: int | None = None, step: int | None = None) -> Request:
    """A player's request: from a command, or with a button's id and perhaps its step."""
    return Request(
        interaction.user.id, interaction.channel_id or 0, now(), match_id, step, str(interaction.locale)
    )


@dataclass
class _OpenPanel:
    interaction: Interaction  # the latest, through which it can be edited
    step: int = 0  # that it shows
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)  # or an old picture could overtake a new one


class Panels:
    """What a panel shows is always read from the database. Memory holds only the means to edit it unasked."""

    def __init__(self, services: Services, umpire: Umpire) -> None:
        self._db, self._names, self._background = services.db, services.names, services.background
        self._umpire, self._orders = umpire, RackOrders()
        self._open = TTLCache[tuple[int, int | None], _OpenPanel](PANELS_KEPT, EDITABLE_SECONDS, now)

    def _read(self, db: Connection, request: Request) -> tuple[StoredMatch, int, Notes]:
        stored, seat = self._umpire.find(db, request)
        return stored, seat, match_notes.of(db, stored.header.id, seat)

    async def rack_and_draft(self, request: Request) -> tuple[StoredMatch, int, str, str]:
        """For a form, which must open at once: a player's match, seat, tiles in their order, and last typed word."""
        stored, seat, notes = await self._db.read(self._read, request)
        return (
            stored,
            seat,
            self._orders.arranged((stored.header.id, seat), stored.match.racks[seat]),
            notes.draft,
        )

    async def _seat(self, interaction: Interaction, match_id: int) -> Seat:
        stored, seat, notes = await self._db.read(self._read, request_of(interaction, match_id))
        rack = self._orders.arranged((match_id, seat), stored.match.racks[seat])
        vocabulary = await self._db.read(self._umpire.for_speech, stored.header)
        return Seat(
            await Scene.of(stored, self._names, vocabulary),
            seat,
            rack,
            hint_in(notes, stored.match.sheet.tileset),
        )

    async def shuffle(self, interaction: Interaction, match_id: int) -> None:
        """Put a player's tiles in another order."""
        (_, match), seat = await self._db.read(self._umpire.find, request_of(interaction, match_id))
        self._orders.shuffle((match_id, seat), match.racks[seat])

    async def show(
        self,
        interaction: Interaction,
        match_id: int | None,
        screen: Callable[[Seat], Screen] = screens.turn,
        step: int | None = None,
    ) -> None:
        """Draw a player's panel. A screen that is for one step gives way to the first screen at any other."""
        (header, _), _ = await self._db.read(self._umpire.find, request_of(interaction, match_id))
        await open_panel(interaction)
        key = (header.id, interaction.user.id)
        panel = self._open[key] = self._open.get(key) or _OpenPanel(interaction)
        async with panel.drawing:
            seat = await self._seat(interaction, header.id)
            panel.interaction, panel.step = interaction, seat.scene.header.step
            await draw_panel(interaction, screen(seat) if step in (None, panel.step) else screens.turn(seat))

    @asynccontextmanager
    async def explaining(
        self, interaction: Interaction, match_id: int | None, *, is_a_word: bool = False
    ) -> AsyncIterator[None]:
        """Give a refusal's reason in the panel, if that is what was pressed, or if a word must be typed again."""
        try:
            yield
        except WordplayError as error:
            if isinstance(error, StorageError) or not (is_a_word or is_from_a_panel(interaction)):
                raise
            screen = partial(screens.turn, notice=refusal_notice(interaction, error), is_a_retry=is_a_word)
            await self.show(interaction, match_id, screen)

    def refresh(self, header: Header) -> None:
        """Redraw the panels that show an earlier step."""
        for user_id in header.players:
            if panel := self._open.get((header.id, user_id)):
                self._background.run(self._redraw(panel, header))

    async def _redraw(self, panel: _OpenPanel, header: Header) -> None:
        async with panel.drawing:
            if 0 < panel.step < header.step:
                with suppress(
                    WordplayError, *REQUEST_ERRORS
                ):  # it may have been dismissed, and has a button anyway
                    seat = await self._seat(panel.interaction, header.id)
                    panel.step = seat.scene.header.step
                    await draw_panel(panel.interaction, screens.turn(seat))
