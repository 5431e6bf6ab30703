"""/match play, exchange, pass and challenge, and their buttons and forms."""

from collections.abc import Awaitable
from functools import partial

from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press
from cogs.common.declare import command
from cogs.common.interactions import Interaction
from cogs.common.options import Text
from cogs.common.replies import show_form
from cogs.scrabble.match import screens
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.panels import Panels, request_of
from cogs.scrabble.option_kinds import PLAY, SOME_TILES
from cogs.scrabble.panel import exchange_form, refusal_of, ticked_tiles, word_form
from cogs.scrabble.previews import Preview, picked_from
from core.phrases import Phrase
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
    @app_commands.describe(move="Your word, such as WINDY. Add its first square to play it at once: 8D WINDY")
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
        """Open the form in which the player on turn types a word, with their last try of this turn filled in.

        If that word cannot be played, the form says why.
        """
        async with self._panels.explaining(interaction, match_id):
            player = await self._panels.player_on_turn(request := request_of(interaction, match_id))
            header, notes, refused = player.scene.header, player.notes, None
            if notes.draft:
                refused = await refusal_of(self._db.read(self._umpire.preview, request, notes.draft_number))
            route = ("match-word", header.id, header.step)
            await show_form(
                interaction, lambda: word_form(screens.reminder(player, refused), notes.draft, *route)
            )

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
    @app_commands.describe(tiles="The tiles to put back, with ? for a blank; leave it out to tick them")
    async def exchange(self, interaction: Interaction, tiles: Text | None = None) -> None:
        """Swap some of your tiles for new ones. It uses your turn."""
        if tiles is None:
            await self.open_exchange_form(interaction, None)
        else:
            await self._make(
                interaction, None, self._db.write(self._umpire.exchange_typed, request_of(interaction), tiles)
            )

    @on_press("match-exchange")
    async def open_exchange_form(self, interaction: Interaction, match_id: int | None) -> None:
        """Handle Exchange in a match: open the form in which the player on turn ticks the tiles to put back."""
        async with self._panels.explaining(interaction, match_id):
            player = await self._panels.player_on_turn(request_of(interaction, match_id))
            header, match, *_ = player.scene
            rules.require_exchange(match)
            route = ("match-ticked", header.id, header.step)
            await show_form(interaction, partial(exchange_form, player.rack, match.sheet.tileset, *route))

    @on_press("match-ticked")
    async def exchange_ticked(
        self, interaction: Interaction, match_id: int, step: int, ticked: list[str]
    ) -> None:
        """Exchange the tiles that a player has `ticked` in the form for new ones from the bag.

        `step` is the match's count of changes when the form was opened, so that a stale one is refused.
        """
        request, tiles = request_of(interaction, match_id, step), ticked_tiles(ticked)
        await self._make(interaction, match_id, self._db.write(self._umpire.exchange, request, tiles))

    @command(name="pass")
    async def pass_turn(self, interaction: Interaction) -> None:
        """Skip your turn, or accept the last word of the match."""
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
        """Challenge the last word, if you think it isn't real."""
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
        """Handle Give up in a player's panel by asking if they are sure."""
        asked, label = Phrase("Give up this match? It counts as a loss."), Phrase("Yes, give up")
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
