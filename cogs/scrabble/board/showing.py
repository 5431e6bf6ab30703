"""Answering with a channel's board."""

from cogs.common.interactions import Interaction
from cogs.common.names import Names
from cogs.common.replies import defer, drawn, reply
from cogs.common.text import lines
from cogs.scrabble.text import totals
from core.pictures import board_picture
from core.rules.scrabble.scoresheet import ScoreSheet


async def show_sheet(
    interaction: Interaction, names: Names, sheet: ScoreSheet, text: str, *, with_board: bool = True
) -> None:
    """Answer with the totals and the board."""
    await defer(interaction)
    text = await names.spelled_out(interaction.guild_id, lines(text, totals(sheet)))
    picture = await drawn(board_picture.draw, sheet.board, sheet.last_play) if with_board else None
    await reply(interaction, text, file=picture)
