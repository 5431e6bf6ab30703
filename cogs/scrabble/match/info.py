"""/match show and /match export, and the Download and Review buttons of a finished match."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.buttons import on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.interactions import Interaction
from cogs.common.next_steps import as_next_step
from cogs.common.replies import Message, defer, drawn, reply
from cogs.common.text import member
from cogs.delivery.messages import attachment
from cogs.scrabble.match import buttons, public
from cogs.scrabble.match.director import Director
from cogs.scrabble.match.panels import request_of
from cogs.scrabble.match.text import Scene
from cogs.scrabble.review.coach import Coach
from core.phrases import Phrase
from core.pictures import board_picture
from core.rules.players import COMPUTER
from core.scrabble.matches import records
from core.scrabble.matches.umpire import Umpire
from core.store.database import Database
from core.store.scrabble.matches import StoredMatch


def _board(scene: Scene) -> Message:
    """The text and buttons of /match show, which are those of the match's public board message.

    A finished match gets the buttons for a rematch, a review and a download instead.
    """
    post = public.board(scene)
    return Message(
        post.text, view_of(*buttons.after_the_end(scene.header)) if scene.match.finish else post.view
    )


class MatchInfo(commands.Cog):
    """The commands and buttons that show a match's board, and download or review a finished match."""

    def __init__(self, db: Database, umpire: Umpire, director: Director, coach: Coach) -> None:
        self._db, self._umpire, self._director, self._coach = db, umpire, director, coach

    @command()
    @as_next_step(Phrase("Show my match"))
    @app_commands.describe(player="Whose match to show; yours if left out")
    @app_commands.rename(player="member")
    async def show(self, interaction: Interaction, player: discord.User | None = None) -> None:
        """Show your match's board again, with its buttons."""
        request = request_of(interaction)
        if player and player != interaction.user:
            asked = request._replace(user_id=player.id)
            stored = await self._db.read(records.of_another, self._umpire, asked, player.display_name)
        else:
            stored, _ = await self._db.read(self._umpire.find, request)
        await defer(interaction)
        sheet, scene = stored.match.sheet, await self._director.scene_of(stored)
        await reply(
            interaction,
            lambda: _board(scene),
            file=drawn(board_picture.draw, sheet.board, sheet.last_play, scene.vocabulary.masked),
        )
        if stored.header.channel_id == interaction.channel_id:
            await self._director.move_board(stored.header, (await interaction.original_response()).id)

    async def _finished(self, interaction: Interaction, match_id: int | None) -> tuple[StoredMatch, int]:
        """Load a finished match and the asker's seat in it, and defer a private answer.

        With no `match_id`, it is their last match here. Raises WordplayError if there is none, or it is not over.
        """
        found = await self._db.read(records.finished, self._umpire, request_of(interaction, match_id))
        await defer(interaction, private=True)
        return found

    @command()
    async def export(self, interaction: Interaction) -> None:
        """Download your last match as a .gcg file, for other Scrabble programs."""
        await self.export_pressed(interaction, None)

    @on_press("match-export")
    @cooldown(5, 60)
    async def export_pressed(self, interaction: Interaction, match_id: int | None) -> None:
        """Send a player their finished match as a GCG file, privately. With no `match_id`, it is their last here."""
        stored, _ = await self._finished(interaction, match_id)
        known = (await self._director.scene_of(stored)).known
        called = {user_id: name.shown for user_id, name in known.items()}
        called |= {interaction.user.id: interaction.user.display_name, COMPUTER: member(COMPUTER)}
        file = attachment("match.gcg", records.as_gcg(stored, called).encode())
        await reply(
            interaction,
            Phrase("Here is the whole match as a .gcg file, which Scrabble programs can open."),
            file=file,
        )

    @on_press("match-review")
    @cooldown(3, 60)
    async def review(self, interaction: Interaction, match_id: int) -> None:
        """Handle Review my turns: privately compare each of the player's turns in a finished match with the best."""
        stored, seat = await self._finished(interaction, match_id)
        scope = await self._director.scope_of(stored)
        await self._coach.review(interaction, scope, stored.match.sheet, own_seat=str(seat))
