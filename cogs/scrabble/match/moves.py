"""/match play, exchange, pass and challenge, and their buttons and forms."""

from collections.abc import Awaitable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import form, on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction
from cogs.common.options import Text
from cogs.common.replies import show_form
from cogs.scrabble.match import screens
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.panels import Panels, request_of
from cogs.scrabble.option_kinds import PLAY, SOME_TILES
from cogs.scrabble.panel import rack_text, word_form
from cogs.scrabble.previews import Preview, picked_from
from core.phrases import Phrase, tr
from core.rules.scrabble import match as rules
from core.scrabble.matches.umpire import Umpire
from core.store.database import Database
from core.store.scrabble.matches import StoredMatch


class MatchMoves(commands.Cog):
    """The commands, buttons and forms with which a player moves in a match. A move is stored before anyone is told.

    A handler's `match_id` and `step` come from its button. `step` counts the match's changes, and a press is refused if
    it is out of date. A command passes None for both, which means the player's match in this channel as it now is.
    """

    def __init__(self, db: Database, umpire: Umpire, director: Director, panels: Panels) -> None:
        self._db, self._umpire, self._director, self._panels = db, umpire, director, panels

    async def _make(
        self, interaction: Interaction, match_id: int | None, move: Awaitable[StoredMatch]
    ) -> None:
        """Await `move`, which stores a player's move; then have it announced, and privately show them the result.

        If the move is refused and came from a button on their private message, the reason is shown there. Otherwise the
        WordplayError is raised.
        """
        async with self._panels.explaining(interaction, match_id):
            header, _ = await move
            self._director.after_change(header)
            await self._panels.show(interaction, header.id)

    @command(reads={"move": PLAY})
    @app_commands.describe(move="A word, to see where it fits; or 8D WINDY, to play it at once")
    async def play(self, interaction: Interaction, move: Text | None = None) -> None:
        """Play a word in your match."""
        if move is None:
            await self.open_form(interaction, None)
        elif len(move.split()) > 1:
            await self._make(
                interaction, None, self._db.write(self._umpire.play, request_of(interaction), move)
            )
        else:
            await self.preview(interaction, None, None, move)

    @on_press("match-play")
    async def open_form(self, interaction: Interaction, match_id: int | None) -> None:
        """Open the form in which the player on turn types a word, with their last try of this turn filled in."""
        async with self._panels.explaining(interaction, match_id):
            (header, match), seat, rack, draft = await self._panels.rack_and_draft(
                request_of(interaction, match_id)
            )
            rules.require_turn(match, seat)
            ask = partial(word_form, rack, match.sheet.tileset, draft, "match-word", header.id, header.step)
            await show_form(interaction, ask)

    @on_press("match-word")
    async def preview(
        self, interaction: Interaction, match_id: int | None, step: int | None, typed: str
    ) -> None:
        """Store the word that a player has typed, and preview it in its best place, or say why it fits nowhere.

        Nothing is played until they confirm. `match_id` and `step` are None when it comes from /match play.
        """
        async with self._panels.explaining(interaction, match_id):
            header, draft = await self._db.write(
                self._umpire.draft, request_of(interaction, match_id, step), typed
            )
            async with self._panels.explaining(interaction, header.id, is_a_word=True):
                await self._show_place(interaction, header.id, header.step, draft, 0)

    async def _show_place(
        self, interaction: Interaction, match_id: int, step: int, draft: int, picked: int
    ) -> None:
        """Privately show a player their typed word on the board, in one of the places where it fits.

        `picked` is that place's index, with 0 for the best. `draft` is the number under which the word was stored, and
        `step` the match's count of changes at that time.
        """
        placings = await self._db.read(self._umpire.preview, request_of(interaction, match_id, step), draft)
        screen = partial(screens.preview, shown=Preview(placings, picked, shows_scores=True), draft=draft)
        await self._panels.show(interaction, match_id, screen, step)

    @on_press("match-pick")
    async def pick(self, interaction: Interaction, match_id: int, step: int, draft: int, picked: int) -> None:
        """Preview the player's typed word in the place that they have picked from the menu, or stepped to.

        `draft` is the number of the stored word, and `picked` an index among the places where it fits.
        """
        async with self._panels.explaining(interaction, match_id):
            await self._show_place(interaction, match_id, step, draft, picked)

    @on_press("match-confirm")
    async def confirm(
        self, interaction: Interaction, match_id: int, step: int, draft: int, picked: int
    ) -> None:
        """Handle Confirm in a match: play the previewed word in the place that is shown.

        `draft` is the number of the stored word, and `picked` an index among the places where it fits.
        """

        async def move() -> StoredMatch:
            request = request_of(interaction, match_id, step)
            placings = await self._db.read(self._umpire.preview, request, draft)
            return await self._db.write(self._umpire.confirm, request, picked_from(placings, picked).play)

        await self._make(interaction, match_id, move())

    @command(reads={"tiles": SOME_TILES})
    @app_commands.describe(tiles="The tiles to put back, with ? for a blank")
    async def exchange(self, interaction: Interaction, tiles: Text) -> None:
        """Change some of your tiles, in place of a play."""
        await self.exchange_typed(interaction, None, None, tiles)

    @on_press("match-exchange")
    async def open_exchange_form(self, interaction: Interaction, match_id: int) -> None:
        """Handle Exchange in a match: open the form in which the player on turn types the tiles to put back."""
        async with self._panels.explaining(interaction, match_id):
            (header, match), seat, rack, _ = await self._panels.rack_and_draft(
                request_of(interaction, match_id)
            )
            rules.require_turn(match, seat)

            def ask() -> discord.ui.Modal:
                label = tr("Your tiles: {tiles}", tiles=rack_text(rack, match.sheet.tileset))
                hint = tr("Type those to put back. It uses your turn.")
                return form(tr("Exchange"), label, hint, "match-tiles", header.id, header.step)

            await show_form(interaction, ask)

    @on_press("match-tiles")
    async def exchange_typed(
        self, interaction: Interaction, match_id: int | None, step: int | None, tiles: str
    ) -> None:
        """Exchange the tiles that a player has typed, in the form or in /match exchange, for new ones from the bag.

        `step` is the match's count of changes when the form was opened, so that a stale one is refused. The command
        passes None for it and `match_id`.
        """
        request = request_of(interaction, match_id, step)
        await self._make(interaction, match_id, self._db.write(self._umpire.exchange, request, tiles))

    @command(name="pass")
    async def pass_turn(self, interaction: Interaction) -> None:
        """Pass your turn, or accept the play that went out."""
        await self.pass_pressed(interaction, None, None)

    @on_press("match-ask-pass")
    async def ask_before_passing(self, interaction: Interaction, match_id: int, step: int) -> None:
        """Handle Pass in a player's panel by asking if they are sure, since a thumb can slip from the next button."""
        asked, label = Phrase("Pass your turn? You score nothing, and keep your tiles."), Phrase("Yes, pass")
        await self._panels.show(
            interaction,
            match_id,
            lambda player: screens.question(player, asked, label, "match-pass", match_id, step),
            step,
        )

    @on_press("match-pass")
    async def pass_pressed(self, interaction: Interaction, match_id: int | None, step: int | None) -> None:
        """Pass the player's turn in a match, or accept the play that used the last tile.

        `step` is the match's count of changes when the button was made, so that a stale press is refused. A command
        passes None for it and `match_id`.
        """
        request = request_of(interaction, match_id, step)
        await self._make(interaction, match_id, self._db.write(self._umpire.pass_turn, request))

    @command()
    async def challenge(self, interaction: Interaction) -> None:
        """Challenge the last play."""
        await self.challenge_pressed(interaction, None, None)

    @on_press("match-challenge")
    async def challenge_pressed(
        self, interaction: Interaction, match_id: int | None, step: int | None
    ) -> None:
        """Challenge the last play of a match, for the player who pressed Challenge or ran /match challenge.

        `step` is the match's count of changes when the button was made, so that a stale press is refused. The command
        passes None for it and `match_id`.
        """
        request = request_of(interaction, match_id, step)
        await self._make(interaction, match_id, self._db.write(self._umpire.challenge, request))

    @on_press("match-ask-resign")
    async def ask_before_resigning(self, interaction: Interaction, match_id: int) -> None:
        """Handle Resign in a player's panel by asking if they are sure."""
        asked, label = Phrase("Give up this match? It counts as a loss."), Phrase("Yes, resign")
        await self._panels.show(
            interaction,
            match_id,
            lambda player: screens.question(player, asked, label, "match-resign", match_id),
        )

    @on_press("match-resign")
    async def resign_pressed(self, interaction: Interaction, match_id: int) -> None:
        """Resign a player from their match, once they have answered that they are sure."""
        await self._make(
            interaction, match_id, self._db.write(self._umpire.resign, request_of(interaction, match_id))
        )
