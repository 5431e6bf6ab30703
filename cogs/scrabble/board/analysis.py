"""/board best and unseen."""

import zlib
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.common.buttons import custom_id, on_press, view_of
from cogs.common.declare import command, cooldown
from cogs.common.feature import Feature, Interaction, actor_of
from cogs.common.options import Text
from cogs.common.replies import defer, drawn, reply
from cogs.common.text import bold, counted, lines, plain, tile_text
from core.errors import WordplayError
from core.pictures import board_picture
from core.rules.scrabble.board import Board
from core.scrabble.notation import write_move
from core.scrabble.odds import chance_of_drawing
from core.scrabble.search import leaves
from core.scrabble.search.rack import without
from core.scrabble.search.solver import PLAYS_SHOWN, Choice, Solver


def _fingerprint(board: Board) -> str:
    return str(zlib.crc32("".join([board.tileset.name, *board.rows]).encode()))


def _figures(choice: Choice, board: Board) -> str:
    keeps = f"keeps {board.tileset.show(choice.move.leave)}" if choice.move.leave else "uses every tile"
    equity = f" · equity {choice.equity:.1f}" * leaves.has_values(board.tileset)
    return f"{counted(choice.move.score, 'point')} · {keeps}{equity}"


class Analysis(Feature):
    """Help with the position. It is private, since it shows a rack."""

    async def _board(self, interaction: Interaction) -> Board:
        return (await self.db.read(self.bot.scorekeeper.sheet, actor_of(interaction).channel_id)).board

    @command()
    @cooldown(10, 30)
    @app_commands.describe(
        rack="Your tiles, with ? for a blank", by="equity adds the value of the tiles kept"
    )
    async def best(
        self, interaction: Interaction, rack: Text, by: Literal["score", "equity"] = "score"
    ) -> None:
        """List the best plays for a rack, privately."""
        board = await self._board(interaction)
        tiles = board.tileset.read_rack(rack)
        board.check_supply(tiles)
        if by == "equity":
            leaves.require_values(board.tileset)
        await defer(interaction, private=True)
        await self._show_best(interaction, board, tiles, by, 0)

    @on_press("best")
    @cooldown(30, 30)
    async def pick(self, interaction: Interaction, rack: str, by: str, position: str, picked: str) -> None:
        """Draw the play that was picked from the menu."""
        board = await self._board(interaction)
        if position != _fingerprint(board):
            raise WordplayError("The board has changed since that list. Run /board best again.")
        await interaction.response.defer()
        await self._show_best(interaction, board, rack, by, int(picked))

    async def _show_best(
        self, interaction: Interaction, board: Board, rack: str, by: str, picked: int
    ) -> None:
        tileset = board.tileset
        scope = await self.db.read(self.referee.words.scope, interaction.guild_id, tileset)
        choices = await self.bot.search.ask(scope, Solver.best, board.rows, rack, PLAYS_SHOWN, by == "equity")
        if picked >= len(choices):
            raise WordplayError("That rack has no play here: pass.")
        rows = []
        menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(
            custom_id=custom_id("best", rack, by, _fingerprint(board))
        )
        for index, choice in enumerate(choices):
            name = write_move(choice.move.play, without(rack, choice.move.leave), tileset)
            figures = _figures(choice, board)
            rows.append(f"{index + 1}. {tile_text(name)} · {plain(figures)}")
            menu.add_option(label=name, value=str(index), description=figures, default=index == picked)
        placing = board.place(play) if (play := choices[picked].move.play) else None
        await interaction.edit_original_response(
            content=lines(f"The best for {bold(tileset.show(rack))}, by {by}:", *rows),
            attachments=[await drawn(board_picture.draw, placing.board if placing else board, placing)],
            view=view_of(menu),
        )

    @command()
    @app_commands.describe(
        rack="Your own tiles, which are not unseen",
        letters="Tiles that you hope to draw, such as S or QU",
        draws="How many tiles you will draw",
    )
    async def unseen(
        self,
        interaction: Interaction,
        rack: Text | None = None,
        letters: Text | None = None,
        draws: Range[int, 1, 9] | None = None,
    ) -> None:
        """List the tiles not yet seen, and the chance of drawing some, privately."""
        board = await self._board(interaction)
        tileset = board.tileset
        held = tileset.read_rack(rack) if rack else ""
        board.check_supply(held)
        unseen = board.unseen(held)
        tiles = " ".join(f"{tileset.show(tile)}×{count}" for tile, count in unseen.items())
        text = lines(f"{bold(counted(unseen.total(), 'tile'))} unseen:", plain(tiles))
        if letters:
            wanted = tileset.read_rack(letters)
            draws = draws or min(tileset.rack_size - len(held) or len(wanted), unseen.total())
            chance = chance_of_drawing(wanted, unseen, draws)
            text += (
                f"\nThe chance of {bold(tileset.show(wanted))} in {counted(draws, 'draw')} is "
                f"**{float(chance) * 100:.4g}%** (exactly {chance})."
            )
        await reply(interaction, text, private=True)
