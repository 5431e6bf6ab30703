"""/match play, exchange, pass and challenge, and their buttons and forms."""

from collections.abc import Awaitable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import form, on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction
from cogs.common.options import Text
from cogs.common.replies import conclude, defer, show_form
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.requests import acknowledge, request_of, with_rack
from cogs.scrabble.option_kinds import PLAY, SOME_TILES
from cogs.scrabble.previews import picked_from, rack_text, show_placings, word_form
from core.phrases import Phrase, tr
from core.rules.scrabble import match as rules
from core.rules.tiles import TileSet
from core.scrabble.matches.umpire import Request, Umpire
from core.store import matches
from core.store.database import Database
from core.store.matches import Header, StoredMatch


class MatchMoves(commands.Cog):
    """A player's moves. Each is on disk before anyone is told."""

    def __init__(self, db: Database, umpire: Umpire, director: Director) -> None:
        self._db, self._umpire, self._director = db, umpire, director

    async def _make(self, interaction: Interaction, move: Awaitable[StoredMatch], news: Phrase) -> None:
        stored = await move
        self._director.after_change(stored.header)
        await acknowledge(interaction, stored, news)

    async def _on_turn(self, request: Request) -> tuple[Header, str, TileSet]:
        """A match, and the rack of the player whose turn it must be."""
        (header, match), seat = await self._db.read(self._umpire.find, request)
        rules.require_turn(match, seat)
        return header, match.racks[seat], match.sheet.tileset

    @command(reads={"move": PLAY})
    @app_commands.describe(move="A word, to see where it fits; or 8D WINDY, to play it at once")
    async def play(self, interaction: Interaction, move: Text | None = None) -> None:
        """Play a word in your match."""
        if move is None:
            await self.open_form(interaction, None)
        elif len(move.split()) > 1:
            await self._make(
                interaction,
                self._db.write(self._umpire.play, request_of(interaction), move),
                Phrase("Played."),
            )
        else:
            await self.preview(interaction, None, None, move)

    @on_press("match-play")
    async def open_form(self, interaction: Interaction, match_id: int | None) -> None:
        """Ask for a word."""
        header, rack, tileset = await self._on_turn(request_of(interaction, match_id))
        await show_form(interaction, lambda: word_form(rack, tileset, "match-word", header.id, header.step))

    @on_press("match-word")
    async def preview(
        self, interaction: Interaction, match_id: int | None, step: int | None, typed: str
    ) -> None:
        """Show where a word fits."""
        await defer(interaction, private=True)
        (header, match), placings = await self._db.read(
            self._umpire.preview, request_of(interaction, match_id, step), typed
        )
        draft = await self._db.write(matches.save_draft, header.id, match.turn, typed)
        await show_placings(
            interaction, placings, 0, "match-pick", "match-confirm", header.id, header.step, draft
        )

    @on_press("match-pick")
    async def pick(self, interaction: Interaction, match_id: int, step: int, draft: int, picked: int) -> None:
        """Preview another of those places."""
        _, placings = await self._db.read(
            self._umpire.preview_again, request_of(interaction, match_id, step), draft
        )
        await interaction.response.defer()
        await show_placings(
            interaction, placings, picked, "match-pick", "match-confirm", match_id, step, draft
        )

    @on_press("match-confirm")
    async def confirm(
        self, interaction: Interaction, match_id: int, step: int, draft: int, picked: int
    ) -> None:
        """Play what is previewed."""
        request = request_of(interaction, match_id, step)
        _, placings = await self._db.read(self._umpire.preview_again, request, draft)
        stored = await self._db.write(self._umpire.confirm, request, picked_from(placings, picked).play)
        self._director.after_change(stored.header)
        await conclude(interaction, lambda: with_rack(interaction, stored, Phrase("Played.")))

    @command(reads={"tiles": SOME_TILES})
    @app_commands.describe(tiles="The tiles to put back, with ? for a blank")
    async def exchange(self, interaction: Interaction, tiles: Text) -> None:
        """Change some of your tiles, in place of a play."""
        await self.exchange_typed(interaction, None, None, tiles)

    @on_press("match-exchange")
    async def open_exchange_form(self, interaction: Interaction, match_id: int) -> None:
        """Ask which tiles."""
        header, rack, tileset = await self._on_turn(request_of(interaction, match_id))

        def ask() -> discord.ui.Modal:
            label = tr("Your tiles: {tiles}", tiles=rack_text(rack, tileset))
            hint = tr("Type those to put back. It uses your turn.")
            return form(tr("Exchange"), label, hint, "match-tiles", header.id, header.step)

        await show_form(interaction, ask)

    @on_press("match-tiles")
    async def exchange_typed(
        self, interaction: Interaction, match_id: int | None, step: int | None, tiles: str
    ) -> None:
        """Change them."""
        move = self._db.write(self._umpire.exchange, request_of(interaction, match_id, step), tiles)
        await self._make(interaction, move, Phrase("Exchanged."))

    @command(name="pass")
    async def pass_turn(self, interaction: Interaction) -> None:
        """Pass your turn, or accept the play that went out."""
        await self.pass_pressed(interaction, None, None)

    @on_press("match-pass")
    async def pass_pressed(self, interaction: Interaction, match_id: int | None, step: int | None) -> None:
        """Pass, or accept."""
        await self._make(
            interaction,
            self._db.write(self._umpire.pass_turn, request_of(interaction, match_id, step)),
            Phrase("Done."),
        )

    @command()
    async def challenge(self, interaction: Interaction) -> None:
        """Challenge the last play."""
        await self.challenge_pressed(interaction, None, None)

    @on_press("match-challenge")
    async def challenge_pressed(
        self, interaction: Interaction, match_id: int | None, step: int | None
    ) -> None:
        """Challenge."""
        await self._make(
            interaction,
            self._db.write(self._umpire.challenge, request_of(interaction, match_id, step)),
            Phrase("Done."),
        )
