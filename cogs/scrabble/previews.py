"""Entering a word with no notation: a form, then a private list of where it fits, with a preview."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import discord

from cogs.common.buttons import button, custom_id, form, view_of
from cogs.common.interactions import Interaction
from cogs.common.replies import Message, drawn, update
from cogs.common.text import bold, lines, points, small
from cogs.scrabble.text import working
from core.errors import WordplayError
from core.phrases import tr
from core.pictures import board_picture
from core.rules.scrabble.board import Placing, square_name
from core.rules.tiles import TileSet

PLACES_SHOWN = 25  # all that a menu holds


def rack_text(rack: str, tileset: TileSet) -> str:
    """A E I N R T ?."""
    return " ".join(map(tileset.show, rack))


def word_form(rack: str, tileset: TileSet, name: str, *args: object) -> discord.ui.Modal:
    """The form that asks for a word."""
    label = tr("Your tiles: {tiles}", tiles=rack_text(rack, tileset))
    return form(
        tr("Play a word"),
        label,
        tr("Type the whole word, with any letters from the board. ? is a blank."),
        name,
        *args,
    )


def _where(placing: Placing) -> str:
    square = square_name((placing.play.row, placing.play.column))
    return (
        tr("down from {square}", square=square)
        if placing.play.down
        else tr("across from {square}", square=square)
    )


def picked_from(placings: Sequence[Placing], picked: int) -> Placing:
    """The placing that a button or menu means."""
    if picked >= len(placings):
        raise WordplayError("That place is no longer open. Enter the word again.")
    return placings[picked]


async def show_placings(
    interaction: Interaction,
    placings: Sequence[Placing],
    picked: int,
    pick: str,
    confirm: str,
    *state: object,
) -> None:
    """Preview one placing, in an interaction that is deferred. The handlers get `state`, then a placing's index."""
    placing = picked_from(placings, picked)
    message = partial(_preview, placings, placing, custom_id(pick, *state), (confirm, *state, picked))
    await update(interaction, message, file=drawn(board_picture.draw, placing.board, placing))


def _preview(
    placings: Sequence[Placing], placing: Placing, menu_id: str, confirm: tuple[Any, ...]
) -> Message:
    tileset = placing.board.tileset
    word = bold(tileset.show(placing.play.word))
    text = lines(
        tr(
            "{word}, {where}: {points}.", word=word, where=_where(placing), points=bold(points(placing.score))
        ),
        *(working(each, tileset) for each in placing.words),
    )
    items: list[discord.ui.Item[discord.ui.View]] = []
    if len(placings) > 1:
        menu: discord.ui.Select[discord.ui.View] = discord.ui.Select(custom_id=menu_id)
        for index, each in enumerate(placings[:PLACES_SHOWN]):
            made = ", ".join(tileset.language.upper(scored.word) for scored in each.words)
            menu.add_option(
                label=f"{points(each.score)} · {_where(each)}",
                value=str(index),
                description=made[:100],
                default=each is placing,
            )
        items.append(menu)
        text = lines(
            text, small(tr("Places where it fits: {count}. The menu has the best.", count=len(placings)))
        )
    if len(placings) > PLACES_SHOWN:
        text = lines(text, small(tr("For another, add its square: 8D WORD goes across, and D8 WORD down.")))
    go_ahead = button(tr("Confirm"), *confirm, style=discord.ButtonStyle.success)
    return Message(text, view_of(*items, go_ahead, button(tr("Cancel"), "cancel")))
